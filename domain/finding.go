package domain

import "time"

// Finding is the result of one check of an installation. It never holds a secret.
type Finding struct {
	// Check is what was checked, and About which one of them.
	Check string `json:"check"`
	About string `json:"about,omitempty"`
	Found string `json:"found"`
	// Fix says what to do. It is empty if all is well.
	Fix string `json:"mend,omitempty"`
}

// Lag is how far the work is behind.
type Lag struct {
	// Log is the age of the oldest webhook not yet routed, and Task how long the oldest due task has been due.
	Log, Task time.Duration
}
