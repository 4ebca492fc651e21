package domain

import "time"

// CheckHealth looks at a shop's concerns, and tells its owner what is new.
type CheckHealth struct{}

func (CheckHealth) Name() string { return "check_health" }

// FindOverdue has the shops checked whose work has been waiting for long. Mere slowness writes no entry that would.
type FindOverdue struct {
	// Previous is when it last ran.
	Previous time.Time `json:"previous,omitzero"`
}

func (FindOverdue) Name() string { return "find_overdue" }

// EscalateNotice tries every other way to the owner if a notice has reached no destination.
type EscalateNotice struct {
	// Entry is the ConcernReported or ConcernCleared.
	Entry EntryID `json:"entry"`
}

func (EscalateNotice) Name() string { return "escalate" }
