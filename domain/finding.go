package domain

import (
	"strings"
	"time"
)

// Finding is the result of one check of an installation. It never holds a secret.
type Finding struct {
	// Check is what was checked, and About which one of them.
	Check string `json:"check"`
	About string `json:"about,omitempty"`
	Found string `json:"found"`
	// Fix says what to do. It is empty if all is well.
	Fix string `json:"mend,omitempty"`
	// Since is when it went wrong, if that is known.
	Since time.Time `json:"since,omitzero"`
}

// Name tells findings apart.
func (f Finding) Name() string { return strings.TrimSpace(f.Check + " " + f.About) }

// Proof is a server's answer to the doctor's challenge.
type Proof struct {
	Proof string `json:"proof"`
	// Refusing says that the server cannot write. It has no other way to tell, and the doctor's own process may well be able to.
	Refusing bool `json:"refusing,omitempty"`
}

// Lag is how far the work is behind.
type Lag struct {
	// Log is the age of the oldest webhook not yet routed, and Task how long the oldest due task has been due.
	Log, Task time.Duration
}
