package inbox

import "context"

// Stage is a point in an SMTP conversation.
type Stage int

// The stages at which mail can be made to fail.
const (
	AtRecipient Stage = iota
	AfterBody
	// AtQuit comes after the mail was accepted. It takes Drop or Hang.
	AtQuit
)

// Behaviour is how a webhook or mailbox misbehaves.
type Behaviour struct {
	// Status is the HTTP or SMTP status to answer with.
	Status int
	// Code is the vendor's: "channel_is_archived", "10015" or "5.1.1".
	Code string
	// RetryAfter is the header's value: seconds or an HTTP date.
	RetryAfter string
	// Hang withholds the answer. Once fixed, an attempt that still waits is served.
	Hang bool
	// Drop closes the connection without an answer.
	Drop bool
	// Revoked answers as the service does for a webhook or mailbox that no longer exists.
	Revoked bool
	// Stage is when a mailbox does all this.
	Stage Stage
	// Times is how many attempts it lasts. 0 means until fixed.
	Times int
}

type script struct {
	Behaviour
	met   int
	fixed chan struct{}
}

// Script makes the named webhook or mailbox misbehave, in place of any earlier script.
func (in *Inbox) Script(name string, behaviour Behaviour) {
	in.replaceScript(name, &script{Behaviour: behaviour, fixed: make(chan struct{})})
}

// Revoke deletes the named webhook or mailbox until it is fixed.
func (in *Inbox) Revoke(name string) { in.Script(name, Behaviour{Revoked: true}) }

// Fix makes the named webhook or mailbox work again.
func (in *Inbox) Fix(name string) { in.replaceScript(name, nil) }

func (in *Inbox) replaceScript(name string, next *script) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if earlier := in.scripts[name]; earlier != nil {
		close(earlier.fixed)
	}
	in.scripts[name] = next
}

// attempt counts an attempt and returns the script that it meets, if any.
func (in *Inbox) attempt(name string) (met *script) {
	in.change(func() {
		in.counts.Attempts++
		if s := in.scripts[name]; s != nil && (s.Times == 0 || s.met < s.Times) {
			s.met++
			in.counts.Scripted++
			met = s
		}
	})
	return met
}

// survives waits as long as the script hangs, and reports whether the connection should stay open.
func (in *Inbox) survives(ctx context.Context, s *script) bool {
	if s.Hang {
		select {
		case <-s.fixed:
		case <-ctx.Done():
			return false
		case <-in.closed:
			return false
		}
	}
	return !s.Drop
}
