package health

import (
	"context"
	"time"

	"notify/app"
	"notify/domain"
)

// sweepInterval is how late a mere backlog is noticed, past patience. Each sweep is also the installation's heartbeat.
const sweepInterval = domain.HeartbeatInterval

// checkQueue runs one check of a shop at a time, so what is stored of its health has one writer.
var checkQueue = domain.Queue{Name: "health", Width: 1, Pool: app.ChorePool.Name}

// CheckTask asks for a check of a shop's health. It merges with one that waits.
func CheckTask(due time.Time) domain.Task {
	return domain.Task{Command: domain.CheckHealth{}, Queue: checkQueue, Key: "health", Due: due}
}

// SweepTask is the periodic look at all shops' waiting work. It belongs to app.SystemShop.
func SweepTask(cmd domain.FindOverdue, due time.Time) domain.Task {
	return domain.Task{Command: cmd, Queue: checkQueue, Key: "overdue", Due: due}
}

// Watcher decides when a shop's health is to be checked.
type Watcher struct {
	Store  Store
	Uptime UptimeStore
	// Started is when this process did.
	Started time.Time
}

// UptimeStore keeps when the installation ran. Saving fails with app.ErrConflict unless the version is still the stored one.
type UptimeStore interface {
	Uptime(ctx context.Context) (uptime domain.Uptime, version string, err error)
	SaveUptime(ctx context.Context, uptime domain.Uptime, version string) error
}

// Watch takes a run of entries that may bear on health, and returns a change for each. A shop's first asks for a check.
func (Watcher) Watch(entries []app.EncodedEntry, view func(shopID string) app.View) []*app.Change {
	changes, seen := make([]*app.Change, len(entries)), map[string]bool{}
	for i, entry := range entries {
		changes[i] = &app.Change{ShopID: entry.Shop}
		if seen[entry.Shop] {
			continue
		}
		seen[entry.Shop] = true
		// Any other failure is left for the check to meet, so that one shop cannot hold up the log.
		if _, err := view(entry.Shop).Shop(); domain.CodeOf(err) != domain.NotFound {
			changes[i].Enqueue(CheckTask(time.Time{}))
		}
	}
	return changes
}

// GiveUp passes an entry over. The shop's next periodic check makes up for that.
func (Watcher) GiveUp(entry domain.Entry) *app.Change { return &app.Change{ShopID: entry.Shop} }

// FindOverdue has each shop checked in which some work has just come to have waited too long.
func (w Watcher) FindOverdue(ctx context.Context, task app.Task, cmd domain.FindOverdue) (*app.Change, error) {
	change := task.Change()
	uptime, version, err := w.Uptime.Uptime(ctx)
	if err == nil {
		err = w.Uptime.SaveUptime(ctx, uptime.Beat(w.Started, change.Now), version)
	}
	if err != nil {
		return nil, err
	}
	shops, err := w.Store.ShopsWaitingSince(ctx, cmd.Previous.Add(-patience), change.Now.Add(-patience))
	for i := 0; i < len(shops) && err == nil; i++ {
		_, err = w.Store.Commit(ctx, &app.Change{ShopID: shops[i], Tasks: []domain.Task{CheckTask(time.Time{})}})
	}
	change.Enqueue(SweepTask(domain.FindOverdue{Previous: change.Now}, change.Now.Add(sweepInterval)))
	return change, err
}
