// Package process turns signals into events and events into messages: it fetches an entity's detail, finds what
// happened to it, and has the rules evaluate that. It also runs what rules do later: reminders, digests and summaries.
package process
