package inbox

import (
	"slices"
	"strings"
)

// conversations is what became of messages after they arrived. Inbox.mu guards it.
type conversations struct {
	edits   []Received
	deleted map[int]bool
}

// Edits returns the edits that were accepted, oldest first. They are not among the Messages.
func (in *Inbox) Edits() []Received {
	in.mu.Lock()
	defer in.mu.Unlock()
	return slices.Clone(in.conversations.edits)
}

// Current returns a message as it now reads: its latest edit, or else itself. It is not found once it is deleted.
func (in *Inbox) Current(number int) (message Received, found bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.conversations.deleted[number] {
		return Received{}, false
	}
	for _, edit := range slices.Backward(in.conversations.edits) {
		if edit.Replaces == number {
			return edit, true
		}
	}
	if i, found := slices.BinarySearchFunc(in.messages, number, func(m Received, n int) int { return m.Number - n }); found {
		return in.messages[i], true
	}
	return Received{}, false
}

// Delete plays a person who deletes a message in its chat. It stays among the Messages, and can no longer be edited or replied to.
func (in *Inbox) Delete(number int) {
	in.change(func() {
		if in.conversations.deleted == nil {
			in.conversations.deleted = map[int]bool{}
		}
		in.conversations.deleted[number] = true
	})
}

// acceptEdit keeps a message's new content, which has the same Number.
func (in *Inbox) acceptEdit(number int, edit Received) {
	edit.Number, edit.Replaces, edit.At = number, number, in.config.Clock()
	in.change(func() {
		kept := &in.conversations
		kept.edits = append(kept.edits[max(0, len(kept.edits)+1-in.config.Keep):], edit)
	})
}

// mailThread returns the Number of the mail that began this one's thread, or 0. As in Gmail,
// that takes the same subject, and References that begin with an id which the earlier mail has or refers to.
func (in *Inbox) mailThread(mail Received) int {
	root, _, _ := strings.Cut(mail.Header.Get("References"), " ")
	if root == "" {
		return 0
	}
	for _, earlier := range in.messages {
		if earlier.Name == mail.Name && earlier.Subject == strings.TrimPrefix(mail.Subject, "Re: ") &&
			(earlier.Header.Get("Message-Id") == root || strings.HasPrefix(earlier.Header.Get("References"), root)) {
			return earlier.Number
		}
	}
	return 0
}
