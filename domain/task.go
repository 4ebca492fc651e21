package domain

import (
	"errors"
	"time"
)

// Task is a command that waits in the database, with when and in what order it may run.
type Task struct {
	Command Command
	// Queue is the resource that it uses. A shop's queues take turns with all others.
	Queue Queue
	// Lane, if set, holds tasks that run one at a time, oldest first.
	Lane string
	// Key, if set, merges it with a waiting task of the same key, which keeps the earlier due time.
	Key string
	// Due is when it may run and joins its lane. Zero is at once.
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
	// Reserved connections are kept for shops that have nothing running and did not just fail,
	// so that a few shops that hang cannot take all.
	Reserved int
}

// Never is the due time of a task that waits to be woken.
var Never = time.Date(9000, time.January, 1, 0, 0, 0, 0, time.UTC)

// Lease is a claim on a task. Once another worker has claimed the task, its outcome is refused.
type Lease struct {
	Task     int64
	Token    int64
	ShopID   string
	Queue    string
	Lane     string
	Priority Priority
	// Joined is when the task joined its lane.
	Joined time.Time
	// Claimed is what the clock read at the claim.
	Claimed time.Time
	// Interrupted says that an earlier run ended without an outcome, so the work may have been done.
	Interrupted bool
	// InternalRetries counts how often in a row Notify itself has failed at the task.
	InternalRetries int
}

// ErrLeaseLost is the refusal of an outcome whose task is no longer this worker's.
var ErrLeaseLost = errors.New("the task was taken over by another worker, left to the next start, or erased with its shop")
