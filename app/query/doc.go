// Package query reads the log for people: lists of what happened, traces and timelines. It changes nothing.
package query
