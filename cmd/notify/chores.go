package main

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"notify/app/health"
	"notify/app/privacy"

	"notify/domain"
)

const (
	// choreInterval is how often the log's chain is extended and counts of refusals are logged.
	choreInterval = time.Second
	// headInterval is how often a new head goes to the operator's log, where access to the database does not reach.
	headInterval = 10 * time.Minute
	// watchInterval is how often the installation is checked.
	watchInterval = 5 * time.Second
	// forgetInterval is long because that chore reads a whole table.
	forgetInterval = time.Hour
)

// chores are a server's small periodic jobs.
type chores struct {
	*server
	log       *slog.Logger
	forgetter privacy.Forgetter

	failing    bool
	loggedHead domain.Head
	loggedAt   time.Time
}

// start returns what stops the chores, and chains the rest of the log.
func (c *chores) start() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { repeatEvery(ctx, choreInterval, func() { c.extendLog(false) }) })
	running.Go(func() { repeatEvery(ctx, forgetInterval, func() { c.forgetBuyers(ctx) }) })
	return func() {
		cancel()
		running.Wait()
		c.extendLog(true)
	}
}

// watchInstallation checks at once and then regularly. It returns what stops that.
func watchInstallation(watch *health.InstallationWatch) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		watch.Check(ctx)
		repeatEvery(ctx, watchInterval, func() { watch.Check(ctx) })
	})
	return func() {
		cancel()
		running.Wait()
	}
}

// untilDone tries a step now, and then in the background until it succeeds. Only the first failure is reported.
func untilDone(step func(context.Context) error, failed func(error)) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	if err := step(ctx); err != nil {
		failed(err)
		running.Go(func() {
			repeatEvery(ctx, watchInterval, func() {
				if step(ctx) == nil {
					cancel()
				}
			})
		})
	}
	return func() {
		cancel()
		running.Wait()
	}
}

func repeatEvery(ctx context.Context, interval time.Duration, chore func()) {
	for ticks := time.Tick(interval); ; chore() {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
	}
}

func (c *chores) extendLog(last bool) {
	ctx, cancel := context.WithTimeout(context.Background(), 4*choreInterval)
	defer cancel()
	refusalsErr := errors.Join(c.use.refusals.Log(ctx, last), c.use.strays.Save(ctx, last))
	head, err := c.store.ExtendChain(ctx)
	if err == nil && head != c.loggedHead && (last || time.Since(c.loggedAt) >= headInterval) {
		c.log.Info("the log is chained", "head", head.String())
		c.loggedHead, c.loggedAt = head, time.Now()
	}
	if err = errors.Join(refusalsErr, err); err != nil && !c.failing {
		c.log.Error("cannot extend the log", "error", err)
	}
	c.failing = err != nil
}

func (c *chores) forgetBuyers(ctx context.Context) {
	if err := c.forgetter.Forget(ctx, c.store); err != nil && ctx.Err() == nil {
		c.log.Error("cannot delete the hashes of erased buyers", "error", err)
	}
}
