package domain

// JudgeJob is a rule's second look at an event's entity.
type JudgeJob struct {
	Rule     string   `json:"rule"`
	Event    EventRef `json:"event"`
	Raised   EntryID  `json:"raised"`
	Trace    EntryID  `json:"trace"`
	Subject  string   `json:"subject,omitempty"`
	Failures int      `json:"failures,omitempty"`
	// Imported keeps the outcome from the destinations that people read.
	Imported bool `json:"imported,omitempty"`
}

// RuleJob is a rule's timer.
type RuleJob struct {
	Rule      string `json:"rule"`
	Deferrals int    `json:"deferrals,omitempty"`
}
