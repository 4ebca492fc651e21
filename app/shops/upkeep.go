package shops

import (
	"context"
	"log/slog"
	"time"

	"golang.org/x/sync/errgroup"

	"notify/app"
	"notify/app/deliver"
	"notify/app/health"
	"notify/app/process"
	"notify/app/rules"
	"notify/app/sources"
	"notify/domain"
)

// Upkeep keeps each shop's recurring tasks going.
type Upkeep struct {
	Store     app.Store
	Sources   sources.Types
	Channels  deliver.Channels
	Rules     *rules.Compiler
	Retention interface{ ScheduleRetention(change *app.Change) }
	Log       *slog.Logger
}

// Start has every source checked and every timer set, as is due when a server starts or its clock has gone back.
func (u Upkeep) Start(ctx context.Context) error {
	// Changes that are made together share a commit.
	const shopsAtOnce = 32
	ids, err := u.Store.ShopIDs(ctx, false)
	if err != nil {
		return err
	}
	var starting errgroup.Group
	starting.SetLimit(shopsAtOnce)
	for _, id := range ids {
		starting.Go(func() error {
			// One damaged shop must not keep the others from being served.
			if err := u.startShop(ctx, id); err != nil && domain.CodeOf(err) != domain.NotFound {
				u.Log.Error("cannot start a shop", "shop", id, "error", err)
			}
			return nil
		})
	}
	_ = starting.Wait() // none fails
	if err := deliver.WakeLetters(ctx, u.Store); err != nil {
		u.Log.Warn("cannot wake the emails that wait", "error", err)
	}
	_, err = u.Store.Commit(ctx, &app.Change{ShopID: app.SystemShop, Tasks: []domain.Task{health.SweepTask(domain.FindOverdue{}, time.Time{})}})
	return err
}

func (u Upkeep) startShop(ctx context.Context, id string) error {
	return app.Update(ctx, u.Store, id, domain.Actor{}, func(view app.View, change *app.Change) error {
		u.schedule(change, u.Rules.For(change.Shop))
		change.Enqueue(health.CheckTask(change.Now))
		sources.FixFutureTimes(change)
		return u.Channels.Restart(view, change)
	})
}

// schedule makes a shop's recurring tasks due. Each works out for itself whether there is anything to do.
func (u Upkeep) schedule(change *app.Change, set *rules.Set) {
	for _, source := range change.Shop.Sources {
		if u.Sources.HasAPI(source) {
			change.Enqueue(u.Sources.CheckTask(source, change.Now))
		}
	}
	process.ScheduleRules(change, set)
	u.Retention.ScheduleRetention(change)
	sources.FollowDepartures(change)
}
