package domain

import "time"

// LetterStatus says whether one of Notify's own emails has gone.
type LetterStatus string

// The statuses of a letter. Empty means that nothing is known of it.
const (
	// LetterSent was taken by the mail server.
	LetterSent LetterStatus = "sent"
	// LetterWaiting is queued, and will go by itself.
	LetterWaiting LetterStatus = "waiting"
	LetterFailed  LetterStatus = "failed"
)

// LetterState is what became of the latest invitation, or request to confirm, to an address.
type LetterState struct {
	Status LetterStatus
	// Fault is why it waits or has failed.
	Fault Fault
	At    time.Time
}
