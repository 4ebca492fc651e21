package domain

import "time"

// ReminderJob is a rule's second look at an event's entity.
type ReminderJob struct {
	Rule     string   `json:"rule"`
	Event    EventRef `json:"event"`
	Raised   EntryID  `json:"raised"`
	Trace    EntryID  `json:"trace"`
	Subject  string   `json:"subject,omitempty"`
	Failures int      `json:"failures,omitempty"`
	// Imported keeps the outcome from the destinations that people read.
	Imported bool `json:"imported,omitempty"`
	// Wait is the rule's wait that the task's time was counted with. Zero: as the event's entry says.
	Wait time.Duration `json:"wait,omitempty"`
	// Recheck is set if the reminder is written already, and the look is to tell whether it can still be sent.
	Recheck *Recheck `json:"recheck,omitempty"`
}

// Recheck is a delivery that has left its destination's queue until its reminders have been evaluated again.
type Recheck struct {
	Send SendJob `json:"send"`
	// Joined is its place in that queue.
	Joined   time.Time `json:"joined"`
	Priority Priority  `json:"priority,omitempty"`
	// Version is the rule's version that wrote the reminder.
	Version int `json:"version"`
	// After is the shop's latest entry when it left. A later look is fresh, whichever delivery it was made for.
	After EntryID `json:"after"`
	// Member is the digest's entry that is being looked at, and Closed the one that ends the digest.
	Member EntryID `json:"member,omitempty"`
	Closed EntryID `json:"closed,omitempty"`
}

// RuleJob is a rule's timer.
type RuleJob struct {
	Rule      string `json:"rule"`
	Deferrals int    `json:"deferrals,omitempty"`
	// To is where a digest goes if its rule no longer says.
	To []string `json:"to,omitempty"`
}
