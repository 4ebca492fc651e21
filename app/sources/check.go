package sources

import (
	"context"
	"log/slog"
	"time"

	"notify/app"
	"notify/domain"
)

const (
	// suspendedProbe is how long an announced suspension is believed before the periodic check asks again.
	suspendedProbe = time.Hour
	// catchUpRepeat is when catching up is repeated after a check, since a list leaves its last seconds to the webhooks.
	catchUpRepeat = 7 * time.Second
)

// Needs says which of a source's events its shop's rules depend on.
type Needs interface {
	Needs(shop *domain.Shop, sourceID string) []domain.EventName
}

// Checker keeps the sources that have an API registered, and notices when they need to catch up.
type Checker struct {
	Store     app.Store
	Types     Types
	Rules     Needs
	Shops     Configurer
	PublicURL string
	// Interval is the time between routine checks.
	Interval time.Duration
	Log      *slog.Logger
}

// check is one run of a CheckSource task.
type check struct {
	app.Task
	cmd     domain.CheckSource
	source  domain.Source
	remote  RemoteSource
	session *Session
	plan    Plan
	// interval is the time between this source's routine checks.
	interval time.Duration
	// problem is what a full check has found.
	problem *domain.SourceError
}

// Check checks a source. A full check makes its registrations match the rules and starts catching up.
// A routine one asks as little as it can, and turns into a full one at any sign of a gap.
func (c Checker) Check(ctx context.Context, task app.Task, cmd domain.CheckSource) (*app.Change, error) {
	change := task.Change()
	if FixFutureTimes(change) {
		return change.Again(domain.CheckSource{Source: cmd.Source}, change.Now), nil
	}
	source := task.Shop.Source(cmd.Source)
	// A secret that was replaced may still open the API, as a client secret that also signs webhooks does.
	if source != nil && source.State.Retired.Lapsed(change.Now) {
		change.EditShop().Source(source.ID).State.Retired = domain.RetiredSecret{}
		return change.Again(cmd, change.Now), nil
	}
	if source == nil || source.Disabled || source.State.InstallStatus == domain.Uninstalled || !c.Types.HasAPI(*source) {
		return change, nil
	}
	probe := source.State.InstallStatusSince.Add(suspendedProbe)
	if source.State.InstallStatus == domain.Suspended && source.State.Announced && change.Now.Before(probe) {
		change.Enqueue(c.Types.CheckTask(*source, probe))
		return change, nil
	}

	ctx, cancel := context.WithTimeout(ctx, app.CallTimeout)
	defer cancel()
	run := check{Task: task, cmd: cmd, source: *source, session: NewSession(c.Store, c.Types, task.ShopID, *source), plan: c.plan(task.Shop, *source)}
	run.remote, _ = c.Types.Remote(*source)
	run.interval = c.Interval
	if poller, polls := run.remote.(Poller); polls {
		run.interval *= time.Duration(poller.Spacing())
	}
	// Once a run has connected, the API no longer shows the gap that is still to be caught up on.
	if _, checked := app.Kept[check](task); cmd.Routine && !checked {
		if change, err := c.checkRoutinely(ctx, run); change != nil || err != nil {
			return change, err
		}
	}
	if err := noteSigns(task.View, &run.plan, source.ID, domain.Later(cmd.Previous, change.Now.Add(-signsSpan))); err != nil {
		return nil, err
	}
	// Connecting may renew a signature key, which a conflict must not have done twice.
	run, err := app.CallOnce(task, func() (_ check, err error) {
		run.problem, err = ProblemIn(c.connect(ctx, run))
		return run, err
	})
	if err != nil {
		return nil, err
	}
	run.Task = task
	// A new problem is logged with its entry. An old one is said again, since a server may just have started.
	if run.problem != nil && sameProblem(source.State.Problem, run.problem) {
		c.Log.Warn("a source still needs attention", "shop", task.ShopID, "source", source.ID, "reason", run.problem.Error())
	}
	return c.record(run)
}

// Inspect asks a source's API what keeps it from working, and changes nothing.
func (c Checker) Inspect(ctx context.Context, shop *domain.Shop, source domain.Source) (*domain.SourceError, error) {
	remote, ok := c.Types.Remote(source)
	if !ok {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, app.CallTimeout)
	defer cancel()
	return ProblemIn(remote.Inspect(ctx, NewSession(c.Store, c.Types, shop.ID, source), c.plan(shop, source)))
}

func (c Checker) plan(shop *domain.Shop, source domain.Source) Plan {
	return Plan{
		URL: WebhookURL(c.PublicURL, shop.ID, source.ID), Events: c.Rules.Needs(shop, source.ID),
		Move: source.State.Move, RenewKey: source.State.RenewKey,
	}
}

func (c Checker) connect(ctx context.Context, run check) error {
	// The first messages should be in the shop's language, but not at the price of having none.
	const patience = 2
	if err := c.adoptProfile(ctx, run); err != nil {
		if problem, _ := ProblemIn(err); FaultOf(problem) != domain.FaultSourceDown || run.cmd.Failures < patience {
			return err
		}
	}
	if err := c.adoptInstance(ctx, run); err != nil {
		return err
	}
	return run.remote.Connect(ctx, run.session, run.plan)
}
