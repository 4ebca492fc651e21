package app

import (
	"time"

	"notify/domain"
)

// PendingTask is a task that has not ended.
type PendingTask struct {
	ID  int64
	Job domain.Job
	// Joined is when it joined its lane, or will. For a timer that is its time.
	Joined time.Time
}

// TaskView reads a shop's task queue.
type TaskView interface {
	// PendingTasks reads all of them, so it is for timers and not for each event.
	PendingTasks() ([]PendingTask, error)
}

// TaskTx changes tasks other than the one being settled.
type TaskTx interface {
	// Hasten makes a timer due earlier, as another job. One that has been claimed or moved since it was read is left alone.
	Hasten(timer PendingTask, job domain.Job, due time.Time)
}
