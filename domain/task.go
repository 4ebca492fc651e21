package domain

import "time"

// Task is work that waits in the database: a fetch, a send or a timer.
type Task struct {
	Job Job
	// Queue is the resource that it uses. A shop's queues take turns with all others.
	Queue Queue
	// Lane, if set, holds tasks that run one at a time, oldest first.
	Lane string
	// Key, if set, merges it with a waiting task of the same key, which keeps the earlier due time.
	Key string
	// Due is when it may run and joins its lane.
	Due time.Time
	// Fixed keeps it from being woken early, when its queue's other tasks are.
	Fixed    bool
	Priority Priority
	// Twin, if set, names the change that the task follows from. A bulk task makes the waiting ones with
	// the same Twin bulk too, as a mass event does the single webhooks that came before it.
	Twin string
}

// Priority orders the due tasks of a queue. Within a lane nothing overtakes: the tasks ahead are hurried instead.
type Priority int

// The priorities, first to last.
const (
	Urgent Priority = iota - 1
	Live
	// Bulk is the work of mass events and of catching up.
	Bulk
)

// Queue limits how many of its tasks run at once across all nodes. Its name, like lanes and keys, is within a shop.
type Queue struct {
	Name  string
	Width int
	// Pool, if set, names connections that the queues of all shops share and take turns at.
	Pool string
	// First lets the queue pass the others of its pool.
	First bool
}

// Pool is one process's connections to a service that all shops use.
type Pool struct {
	Name string
	Size int
	// Reserved are kept for shops that have nothing running, and queues that just failed never have more than the rest, so that a few that hang cannot take all.
	Reserved int
}

// Never is the due time of a task that waits to be woken.
var Never = time.Date(9000, time.January, 1, 0, 0, 0, 0, time.UTC)

// Lease is a claim on a task. Once another worker has claimed the task, it settles nothing.
type Lease struct {
	Task     int64    `json:"task"`
	Token    int64    `json:"token"`
	Shop     string   `json:"shop"`
	Queue    string   `json:"gate"`
	Lane     string   `json:"lane,omitempty"`
	Priority Priority `json:"priority,omitempty"`
	// Joined is when the task joined its lane.
	Joined time.Time `json:"joined"`
	// Claimed is what the clock read at the claim.
	Claimed time.Time `json:"claimed"`
	// Interrupted says that an earlier claim ran out, so the work may have been done.
	Interrupted bool `json:"interrupted,omitempty"`
}

// ErrLeaseLost is the refusal of an outcome whose task another worker has claimed since.
var ErrLeaseLost = Errorf(Conflict, "another worker has taken the task over")

// Job says what a task does. Exactly one of its kinds is set. It is stored in clear, so it holds no personal data.
type Job struct {
	Process      *ProcessJob  `json:"observe,omitempty"`
	Send         *SendJob     `json:"send,omitempty"`
	Remind       *ReminderJob `json:"judge_again,omitempty"`
	Connect      *SourceJob   `json:"connect,omitempty"`
	CatchUp      *SourceJob   `json:"catch_up,omitempty"`
	CloseDigest  *RuleJob     `json:"close_digest,omitempty"`
	Schedule     *RuleJob     `json:"schedule,omitempty"`
	Report       *struct{}    `json:"report_dead_letters,omitempty"`
	Erase        *EraseJob    `json:"erase,omitempty"`
	Mail         *MailJob     `json:"mail,omitempty"`
	Probe        *ProbeJob    `json:"probe,omitempty"`
	Compare      *CompareJob  `json:"compare,omitempty"`
	FanOut       *FanOutJob   `json:"fan_out,omitempty"`
	ReportImport *ImportJob   `json:"report_import,omitempty"`

	// InternalRetries counts how often in a row Notify itself has failed at it.
	InternalRetries int `json:"stumbles,omitempty"`
}

// Trace returns the entry that the job follows from, if any.
func (j Job) Trace() EntryID {
	switch {
	case j.Process != nil:
		return j.Process.Webhook
	case j.Send != nil:
		return j.Send.Trace
	case j.Remind != nil:
		return j.Remind.Trace
	case j.FanOut != nil:
		return j.FanOut.Trace
	}
	return 0
}

// Reads names the payload and the order that the job will read, so that a claim can bring them along.
func (j Job) Reads() (payload EntryID, source, order string) {
	switch {
	case j.Process != nil && j.Process.Carried:
		return j.Process.Webhook, j.Process.Source, j.Process.Signal.OrderID()
	case j.Process != nil:
		return 0, j.Process.Source, j.Process.Signal.OrderID()
	case j.Send != nil:
		return j.Send.Outbound, "", ""
	case j.FanOut != nil:
		return j.FanOut.Plan, "", ""
	}
	return 0, "", ""
}

// ProcessJob turns one signal into events and their deliveries.
type ProcessJob struct {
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

// CompareJob looks at an order from a list again, once the work that was under way for it is done.
type CompareJob struct {
	Source   string `json:"source"`
	Instance string `json:"instance,omitempty"`
	// Order has only its state.
	Order Order `json:"order"`
	// Topic, Body and RepeatKeys are those of the webhook that recovers it, which names only the order.
	Topic      string   `json:"topic"`
	Body       []byte   `json:"body"`
	RepeatKeys []string `json:"repeat_keys"`
}

// FanOutJob queues the deliveries of a plan, some at a time.
type FanOutJob struct {
	Plan    EntryID `json:"plan"`
	Trace   EntryID `json:"trace"`
	Subject string  `json:"subject,omitempty"`
	// Done counts the plan's destinations that are behind.
	Done int `json:"done,omitempty"`
}

// ImportJob tells of imported orders once no more are coming.
type ImportJob struct {
	// After is the entry before the first of them.
	After EntryID `json:"after"`
}

// EraseJob erases personal data in steps.
type EraseJob struct {
	Scope ErasureScope `json:"scope"`
	// Buyers are keyed hashes.
	Buyers []string `json:"buyers,omitempty"`
	Source string   `json:"source,omitempty"`
	Trace  EntryID  `json:"trace,omitempty"`
	// After is how far it has come.
	After EntryID `json:"after,omitempty"`
	// Kept are past the retention period, and still needed by unfinished work.
	Kept []EntryID `json:"kept,omitempty"`
}
