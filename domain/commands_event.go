package domain

import "time"

// ProcessSignal turns one signal of a webhook into events and their deliveries.
type ProcessSignal struct {
	Source  string    `json:"source"`
	Webhook EntryID   `json:"webhook"`
	Arrived time.Time `json:"arrived"`
	// Recovered marks a webhook found by catching up.
	Recovered bool   `json:"recovered,omitempty"`
	Signal    Signal `json:"signal"`
	// Carried says that the webhook's Index-th signal has the detail.
	Carried  bool `json:"carried,omitempty"`
	Index    int  `json:"index,omitempty"`
	Failures int  `json:"failures,omitempty"`
	// FailedAlone says that the latest fetch met an error of the API's own while it answered other calls.
	FailedAlone bool `json:"failed_alone,omitempty"`
	// StaleReads counts the fetches that gave an older state than the order is known to have had.
	StaleReads int `json:"stale_reads,omitempty"`
}

func (ProcessSignal) Name() string { return "observe" }

// EvaluateReminder ends a rule's wait: the rule is evaluated on the entity as it is by then.
type EvaluateReminder struct {
	Rule     string   `json:"rule"`
	Event    EventRef `json:"event"`
	Raised   EntryID  `json:"raised"`
	Trace    EntryID  `json:"trace"`
	Subject  string   `json:"subject,omitempty"`
	Failures int      `json:"failures,omitempty"`
	// Imported marks an old order, whose messages go only to destinations that programs read.
	Imported bool `json:"imported,omitempty"`
	// Wait is the rule's wait that the task's time was counted with. Zero: as the event's entry says.
	Wait time.Duration `json:"wait,omitempty"`
	// Recheck is set if the reminder is written already, and the question is whether it can still be sent.
	Recheck *Recheck `json:"recheck,omitempty"`
}

func (EvaluateReminder) Name() string { return "judge_again" }

// Recheck is a delivery that has left its destination's queue until its reminders have been evaluated again.
type Recheck struct {
	Send SendMessage `json:"send"`
	// Joined is its place in that queue.
	Joined   time.Time `json:"joined"`
	Priority Priority  `json:"priority,omitempty"`
	// Version is the rule's version that wrote the reminder.
	Version int `json:"version"`
	// After is the shop's latest entry when it left. A later evaluation is fresh, whichever delivery it was made for.
	After EntryID `json:"after"`
	// Member is the digest's entry that is being evaluated, and Closed the one that ends the digest.
	Member EntryID `json:"member,omitempty"`
	Closed EntryID `json:"closed,omitempty"`
}

// CloseDigest ends a rule's window.
type CloseDigest struct {
	Rule string `json:"rule"`
	// To is where the digest goes if its rule no longer says.
	To []string `json:"to,omitempty"`
}

func (CloseDigest) Name() string { return "close_digest" }

// WriteDigest sends what a rule gathered in a window that has ended.
type WriteDigest struct {
	Rule string   `json:"rule"`
	To   []string `json:"to,omitempty"`
	// First is the entry of the first member, and Closed that of the window's end.
	First  EntryID `json:"first"`
	Closed EntryID `json:"closed"`
}

func (WriteDigest) Name() string { return "write_digest" }

// RunSchedule does whatever the clock has made due for a rule.
type RunSchedule struct {
	Rule string `json:"rule"`
	// Deferrals counts how often it has waited for a source that was catching up.
	Deferrals int `json:"deferrals,omitempty"`
	// Requested says that a list has asked for the orders that it lacks.
	Requested bool `json:"requested,omitempty"`
}

func (RunSchedule) Name() string { return "schedule" }

// RefreshOrder fetches an open order that a list lacks the detail of.
type RefreshOrder struct {
	Source  string  `json:"source"`
	Entity  Entity  `json:"entity"`
	Subject string  `json:"subject"`
	Trace   EntryID `json:"trace"`
}

func (RefreshOrder) Name() string { return "refresh_order" }

// ReportImport sends one notice of imported orders once no more are coming.
type ReportImport struct {
	// After is an entry before the first of them.
	After EntryID `json:"after"`
}

func (ReportImport) Name() string { return "report_import" }

// Erase erases personal data in steps.
type Erase struct {
	Scope ErasureScope `json:"scope"`
	// Buyers are keyed hashes.
	Buyers []string `json:"buyers,omitempty"`
	Source string   `json:"source,omitempty"`
	Trace  EntryID  `json:"trace,omitempty"`
	// Ties have turned out to be an erased buyer's. What is stored of them from the entry Before on is anonymous already.
	Ties   []Tie   `json:"ties,omitempty"`
	Before EntryID `json:"before,omitempty"`
	// After is the last entry that it has dealt with.
	After EntryID `json:"after,omitempty"`
	// Kept are past the retention period, and still needed by unfinished work.
	Kept []EntryID `json:"kept,omitempty"`
}

func (Erase) Name() string { return "erase" }
