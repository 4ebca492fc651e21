// Package health finds what needs attention in a shop or in the installation, and notifies whoever can fix it.
package health
