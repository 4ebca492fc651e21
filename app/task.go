package app

import (
	"time"

	"notify/domain"
)

// CallTimeout bounds a task's network calls. Recording its outcome is not bounded.
const CallTimeout = 20 * time.Second

// SystemShop owns the tasks and credentials that belong to no shop. It is no valid id.
const SystemShop = "/access"

// Task is a claimed task, as its handler gets it. After a conflict the handler runs again with the same task.
type Task struct {
	domain.Lease
	// Shop is as it was when the handler began, and is for deciding on a network call. It is nil for the SystemShop.
	Shop *domain.Shop
	View View
	Now  Clock
	// Memo outlasts a conflict.
	Memo *Memo
}

// Memo keeps the result of a task's network call.
type Memo struct{ result any }

// Keep stores a call's result for the handler's next run, in place of any earlier one.
func (m *Memo) Keep(result any) { m.result = result }

// Kept returns the result that an earlier run of the handler has kept, if it is a T.
func Kept[T any](task Task) (T, bool) {
	result, kept := task.Memo.result.(T)
	return result, kept
}

// CallOnce makes a task's one network call, or returns what that gave before a conflict.
func CallOnce[T any](task Task, call func() (T, error)) (T, error) {
	if result, made := Kept[T](task); made {
		return result, nil
	}
	result, err := call()
	if err == nil {
		task.Memo.Keep(result)
	}
	return result, err
}

// Change begins the task's outcome, which ends the task unless its Next is set.
// It rests on the shop as it is now, since that may have changed during a network call.
func (t Task) Change() *Change {
	shop, err := t.View.Shop()
	switch {
	case err == nil:
		return NewChange(shop, t.Now())
	case t.Shop != nil && domain.CodeOf(err) != domain.NotFound:
		return NewChange(t.Shop, t.Now()) // if the shop has changed since, the commit finds a conflict
	}
	return &Change{ShopID: t.ShopID, Now: t.Now(), Shop: t.Shop} // an erased shop's tasks are gone, so this is refused anyway
}

// Next is what becomes of a task. The zero value ends it.
type Next struct {
	// Command, if set, is run at Due in the task's place.
	Command domain.Command
	Due     time.Time
	// YieldLane lets the rest of its lane pass until then.
	YieldLane bool
	// Fixed keeps it from being woken early, when its queue's other tasks are.
	Fixed bool
	// ShutUntil keeps the whole queue shut until then.
	ShutUntil time.Time
	// Failed narrows the queue, so that a resource that hangs ties up few workers.
	Failed bool
	// InternalRetries becomes the next lease's.
	InternalRetries int
}

// PendingTask is a task that has not ended.
type PendingTask struct {
	ID int64
	// Command is nil if this version does not know it.
	Command domain.Command
	// Joined is when it joined its lane, or will. For a timer that is its time.
	Joined   time.Time
	Priority domain.Priority
}

// IdleSend is a delivery's task that no worker has claimed.
type IdleSend struct {
	Task     int64
	Delivery domain.EntryID
	Lane     string
}

// Queues for work that uses no outside resource.
var (
	LocalQueue = domain.Queue{Name: "local", Width: 64}
	TimerQueue = domain.Queue{Name: "timers", Width: 2, Pool: ChorePool.Name}
)

// SourceQueue names the queue of a source's API calls.
func SourceQueue(sourceID string) string { return "source/" + sourceID }

// DestinationQueue names the queue of a destination's messages.
func DestinationQueue(destinationID string) string { return "destination/" + destinationID }

// EditQueue names the queue of a destination's edits.
func EditQueue(destinationID string) string { return "edits/" + destinationID }

// EntityLane names one entity of one source. Its webhooks are processed in that lane, and its messages keep that order.
func EntityLane(sourceID string, entity domain.Entity) string {
	return sourceID + "/" + string(entity.Kind) + "/" + entity.ID
}

// Backoff doubles a first wait with each failure, up to a limit.
func Backoff(first, limit time.Duration, failures int) time.Duration {
	const maxDoublings = 10 // keeps the shift from overflowing
	return min(first<<min(failures, maxDoublings), limit)
}

// DeliveryLane keeps one thread's messages to a destination in order.
func DeliveryLane(destinationID, thread string) string { return destinationID + ">" + thread }
