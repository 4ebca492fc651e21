package domain

import "time"

// CheckSource checks a source that has an API. Its times are kept here so that an idle check does not write the shop.
type CheckSource struct {
	Source   string `json:"source"`
	Failures int    `json:"failures,omitempty"`
	// Routine marks a check that is due only because the interval has passed.
	Routine bool `json:"routine,omitempty"`
	// Previous is when the check before ran, and Thorough when one last looked at everything.
	Previous time.Time `json:"previous,omitzero"`
	Thorough time.Time `json:"thorough,omitzero"`
	// Refused says that the previous check was refused access. RefusedFor adds up the time between consecutive refusals,
	// so that time in which either side was down does not count.
	Refused    bool          `json:"refused,omitempty"`
	RefusedFor time.Duration `json:"refused_for,omitempty"`
}

func (CheckSource) Name() string { return "connect" }

// DisconnectSource removes the webhooks that were registered for a source that has been removed.
type DisconnectSource struct {
	// Sealed is the source as it was, with its credentials.
	Sealed []byte `json:"sealed"`
	// Trace, Via and Since are those of the removal.
	Trace    EntryID   `json:"trace"`
	Via      Via       `json:"via,omitempty"`
	Since    time.Time `json:"since"`
	Failures int       `json:"failures,omitempty"`
}

func (DisconnectSource) Name() string { return "disconnect" }

// CatchUp takes one step through what a source failed to deliver.
type CatchUp struct {
	Source string `json:"source"`
}

func (CatchUp) Name() string { return "catch_up" }

// CompareOrder looks at an order from a list again, once the work that was under way for it is done.
type CompareOrder struct {
	Source   string `json:"source"`
	Instance string `json:"instance,omitempty"`
	// Order has only its state.
	Order Order `json:"order"`
	// Topic, Body and RepeatKeys are those of the webhook that recovers it, which names only the order.
	Topic      string   `json:"topic"`
	Body       []byte   `json:"body"`
	RepeatKeys []string `json:"repeat_keys"`
}

func (CompareOrder) Name() string { return "compare" }
