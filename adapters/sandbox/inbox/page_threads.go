package inbox

import (
	"cmp"
	"html/template"
	"maps"
	"slices"
	"strings"
	"time"
)

// entry is a message on the page, as it now reads, with the replies to it.
type entry struct {
	Received
	Open, Deleted bool
	// Edited is when it last changed, and Edits how often.
	Edited  time.Time
	Edits   int
	Replies []entry
	// Latest is the Number of the thread's newest message.
	Latest int
}

func (e entry) Headline() string {
	line, _, _ := strings.Cut(strings.TrimSpace(e.Text), "\n")
	return cmp.Or(e.Subject, line)
}

func (e entry) Card() (template.HTML, error) { return e.card.HTML() }

// changes counts what has happened to the thread since its first message arrived.
func (e entry) changes() int {
	count := e.Edits + len(e.Replies)
	if e.Deleted {
		count++
	}
	for _, reply := range e.Replies {
		count += reply.changes()
	}
	return count
}

// threads returns the latest of each kind, the one with the newest message first, and a channel that closes at the next change.
func (in *Inbox) threads() ([]entry, <-chan struct{}) {
	in.mu.Lock()
	messages, edits, deleted, changed := slices.Clip(in.messages), slices.Clip(in.conversations.edits), maps.Clone(in.conversations.deleted), in.changed
	in.mu.Unlock()

	editsOf := map[int][]Received{}
	for _, edit := range edits {
		editsOf[edit.Replaces] = append(editsOf[edit.Replaces], edit)
	}
	var all []*entry
	threadOf := map[int]*entry{}
	for _, message := range messages {
		shown := entry{Received: message, Latest: message.Number, Deleted: deleted[message.Number], Edits: len(editsOf[message.Number])}
		shown.At = shown.At.In(in.config.Zone)
		for _, edit := range editsOf[message.Number] {
			shown.Body, shown.Text, shown.card, shown.Edited = edit.Body, edit.Text, edit.card, edit.At.In(in.config.Zone)
		}
		thread := threadOf[message.ReplyTo]
		if thread == nil {
			thread = &shown
			all = append(all, thread)
		} else {
			thread.Replies, thread.Latest = append(thread.Replies, shown), message.Number
		}
		threadOf[message.Number] = thread
	}
	slices.SortFunc(all, func(a, b *entry) int { return b.Latest - a.Latest })
	var latest []entry
	perKind := map[Kind]int{}
	for _, thread := range all {
		perKind[thread.Kind]++
		if perKind[thread.Kind] <= shownPerKind {
			thread.Open = perKind[thread.Kind] <= openPerKind
			latest = append(latest, *thread)
		}
	}
	return latest, changed
}
