// Package shops configures shops: it checks and saves what an operator or owner wants, and shows what a rule would do before it is saved.
package shops
