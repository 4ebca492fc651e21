package app

import (
	"context"
	"maps"
	"time"

	"notify/domain"
)

const (
	// suspendedProbe is how long an announced suspension is believed before the periodic check asks again.
	suspendedProbe = time.Hour
	// maxDoublings keeps a back-off from overflowing.
	maxDoublings = 10
	// secondLook is when catching up is repeated after a check, since a list leaves its last seconds to the webhooks.
	secondLook = 7 * time.Second
)

// upkeepTask builds one of a source's recurring tasks, which share a lane. Catching up gives way to live webhooks.
func (a Adapters) upkeepTask(source domain.Source, key string, job domain.Job, due time.Time) domain.Task {
	task := domain.Task{Job: job, Queue: a.sourceQueue(source), Lane: upkeepLane(source.ID), Key: key + "/" + source.ID, Due: due}
	if job.CatchUp != nil {
		task.Priority = domain.Bulk
	}
	return task
}

// upkeepLane is busy from the start of a check to the end of its catching up, also while the API makes them wait.
func upkeepLane(sourceID string) string { return "upkeep/" + sourceID }

// connectTask gives a routine check a key of its own, or a full one that is asked for would merge with it and be lost.
func (a Adapters) connectTask(source domain.Source, job domain.SourceJob, due time.Time) domain.Task {
	if job.Routine {
		return a.upkeepTask(source, "watch", domain.Job{Connect: &job}, due)
	}
	return a.upkeepTask(source, "connect", domain.Job{Connect: &job}, due)
}

func (h *Hub) plan(shop *domain.Shop, source domain.Source) Plan {
	return Plan{
		URL: h.WebhookURL(shop.ID, source.ID), Events: h.ruleSet(shop).needs[source.ID],
		Move: source.State.Move, RenewKey: source.State.RenewKey,
	}
}

// connectSource checks a source. A full check makes its registrations match the rules and starts catching up.
// A routine one asks as little as it can, and turns into a full one at any sign of a gap.
func (h *Hub) connectSource(ctx context.Context, t task, job domain.SourceJob) error {
	if _, wrong := t.shop.WithoutFutureTimes(h.now()); wrong {
		return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
			return Next{Again: tx.Now(), Job: domain.Job{Connect: &domain.SourceJob{Source: job.Source}}}, fixFutureTimes(tx)
		})
	}
	source := t.shop.Source(job.Source)
	if source == nil || source.Disabled || source.State.InstallStatus == domain.Uninstalled {
		return h.finish(ctx, t)
	}
	remote, ok := h.remote(*source)
	if !ok {
		return h.finish(ctx, t)
	}
	if probe := source.State.InstallStatusSince.Add(suspendedProbe); source.State.InstallStatus == domain.Suspended && source.State.Announced && h.now().Before(probe) {
		return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
			tx.Enqueue(h.connectTask(*source, domain.SourceJob{Source: source.ID}, probe))
			return Next{}, nil
		})
	}

	calls, cancel := context.WithTimeout(ctx, taskTimeout)
	defer cancel()
	connection, plan := h.connection(t.Shop, *source), h.plan(t.shop, *source)
	if job.Routine {
		if settled, err := h.watchSource(ctx, calls, t, job, remote, connection); settled || err != nil {
			return err
		}
	}
	problem, err := problemIn(h.connect(calls, t.shop, job, remote, connection, plan))
	if err != nil {
		return err
	}
	// A change is logged with its entry. What was already wrong is said again, since a server may just have started.
	if problem != nil && sameProblem(source.State.Problem, problem) {
		h.log.Warn("a source still needs attention", "shop", t.Shop, "source", source.ID, "reason", problem.Error())
	}
	return h.store.Settle(ctx, t.Lease, func(tx Tx) (Next, error) {
		if faultOf(problem) == domain.FaultSourceBusy {
			again := job
			again.Routine = false
			return Next{Again: domain.Later(problem.Until, tx.Now()), Job: domain.Job{Connect: &again}, QueueAt: connection.throttled()}, nil
		}
		again, due := h.nextUpkeep(job, *source, problem, tx.Now())
		tx.Enqueue(h.connectTask(*source, again, due))
		if again.RefusedFor >= refusalLimit {
			return Next{}, h.giveUpInstallation(tx, *source)
		}
		next := Next{QueueAt: connection.throttled(), Failed: faultOf(problem) == domain.FaultSourceDown}
		return next, h.recordConnection(tx, *source, plan, problem)
	})
}

func (h *Hub) connect(ctx context.Context, shop *domain.Shop, job domain.SourceJob, remote RemoteSource, connection Connection, plan Plan) error {
	// The first messages should be in the shop's language, but not at the price of having none.
	const patience = 2
	if err := h.adoptProfile(ctx, shop, remote, connection); err != nil {
		if problem, _ := problemIn(err); faultOf(problem) != domain.FaultSourceDown || job.Failures < patience {
			return err
		}
	}
	if err := h.adoptInstance(ctx, remote, connection); err != nil {
		return err
	}
	return remote.Connect(ctx, connection, plan)
}

// nextUpkeep follows a full check with a routine one or, after a failure, soon with another full one.
func (h *Hub) nextUpkeep(job domain.SourceJob, source domain.Source, problem *domain.SourceError, now time.Time) (domain.SourceJob, time.Time) {
	if problem == nil {
		return domain.SourceJob{Source: job.Source, Routine: true, Previous: now, Thorough: now}, now.Add(h.settings.CatchUpInterval)
	}
	next := domain.SourceJob{Source: job.Source, Failures: job.Failures + 1, Previous: now, Refused: problem.Fault == domain.FaultAccessRefused}
	if source.State.AccessRefused() {
		next.RefusedFor = job.RefusedFor
		// A longer time between two checks is Notify's own outage, or a wrong clock.
		if between := now.Sub(job.Previous); job.Refused && next.Refused && between > 0 {
			next.RefusedFor += min(between, domain.Day+h.settings.CatchUpInterval)
		}
	}
	// A refusal is retried early too: a new installation's token may need a moment to work.
	return next, now.Add(min(h.settings.CatchUpInterval, quickRetry<<min(job.Failures, maxDoublings)))
}

func (h *Hub) recordConnection(tx Tx, tried domain.Source, plan Plan, problem *domain.SourceError) error {
	fault := faultOf(problem)
	if refusesInstallation(fault) {
		_, err := h.learnInstallStatus(tx, tried, fault)
		return err
	}
	registered := fault == "" || fault == domain.FaultMissingRight || fault == domain.FaultNotRegistered || fault == domain.FaultPublicURLMoved
	if registered && tried.State.Bar() != "" {
		if _, err := h.learnInstallStatus(tx, tried, ""); err != nil {
			return err
		}
	}
	stored, err := tx.Shop()
	if err != nil {
		return err
	}
	shop := stored.Clone()
	source := shop.Source(tried.ID)
	if source == nil || !source.SameAccount(tried) {
		return nil // the change has its own check waiting
	}
	before := source.State
	if before.AccessRefused() {
		return nil // no other trouble matters until access works again
	}
	source.State.Problem, source.State.Connected = problem, before.Connected || registered
	if registered {
		source.State.Move, source.State.RenewKey = before.Move && !plan.Move, before.RenewKey && !plan.RenewKey
	}
	// A new release's gallery may need other events than when the shop was saved.
	h.follow(source, h.ruleSet(stored), tx.Now())
	if source.State.Connected && fault != domain.FaultTokenRefused && fault != domain.FaultSourceDown {
		tx.Enqueue(h.catchUpTask(*source, domain.SourceJob{Source: source.ID}, tx.Now()))
	}
	if problem == nil && before.Problem != nil {
		tx.Wake(sourceQueueName(source.ID)) // fetches that were put off need not wait any longer
	}
	// With lasting trouble, each interval brings a full check anyway.
	if problem == nil && faultOf(before.CatchUpProblem) != domain.FaultMissingRight {
		again := h.catchUpTask(*source, domain.SourceJob{Source: source.ID}, tx.Now().Add(secondLook))
		again.Key, again.Fixed = "", true
		tx.Enqueue(again)
	}

	changed := !sameProblem(before.Problem, problem) || before.Connected != source.State.Connected
	if changed || plan.Move || plan.RenewKey || !maps.Equal(before.Since, source.State.Since) {
		tx.SaveShop(shop)
	}
	if changed {
		tx.Append(domain.Entry{Fact: domain.SourceChecked{Source: source.ID, Problem: problem}}, nil)
	}
	if changed && before.Connected && (fault == domain.FaultTokenRefused || fault == domain.FaultMissingRight) {
		h.notifyOwner(tx, &shop, domain.Notice{Kind: domain.NoticeSourceProblem, About: source.ID, Fault: fault, Detail: problem.Detail}, nil)
	}
	return nil
}

func faultOf(problem *domain.SourceError) domain.Fault {
	if problem == nil {
		return ""
	}
	return problem.Fault
}

// sameProblem keeps an outage, whose particulars vary from call to call, to one entry.
func sameProblem(a, b *domain.SourceError) bool {
	return faultOf(a) == faultOf(b) && (a == nil || a.Fault == domain.FaultSourceDown || a.Detail == b.Detail)
}
