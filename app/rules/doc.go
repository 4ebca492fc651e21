// Package rules compiles a shop's rules for the use cases that evaluate them, and declares the Rulebook that has their language.
package rules
