package sources

import (
	"maps"
	"time"

	"notify/app"
	"notify/domain"
)

// record says what follows from a full check.
func (c Checker) record(run check) (*app.Change, error) {
	change, fault := run.Change(), FaultOf(run.problem)
	change.Next = app.Next{ShutUntil: run.session.ThrottledUntil(), Failed: fault == domain.FaultSourceDown}
	run.session.logVanished(change, run.cmd.Thorough)
	if fault == domain.FaultSourceBusy {
		run.cmd.Routine = false
		return change.Again(run.cmd, domain.Later(run.problem.Until, change.Now)), nil
	}
	next, due := c.nextCheck(run, change.Now)
	change.Enqueue(c.Types.checkTask(run.source, next, due))
	if next.RefusedFor >= refusalLimit {
		return change, c.Types.giveUpInstallation(run.View, change, run.source)
	}
	if RefusesInstallation(fault) {
		_, err := c.Types.InferStatus(run.View, change, run.source, fault)
		return change, err
	}
	if registered(fault) && run.source.State.Bar() != "" {
		if _, err := c.Types.InferStatus(run.View, change, run.source, ""); err != nil {
			return nil, err
		}
	}
	c.recordConnection(change, run)
	return change, nil
}

// registered reports whether a check that ended in the fault has still registered what it could.
func registered(fault domain.Fault) bool {
	return fault == "" || fault == domain.FaultMissingRight || fault == domain.FaultNotRegistered || fault == domain.FaultPublicURLMoved
}

// nextCheck follows a full check with a routine one or, after a failure, soon with another full one.
func (c Checker) nextCheck(run check, now time.Time) (domain.CheckSource, time.Time) {
	last, problem := run.cmd, run.problem
	if problem == nil {
		return domain.CheckSource{Source: last.Source, Routine: true, Previous: now, Thorough: now}, now.Add(run.interval)
	}
	next := domain.CheckSource{Source: last.Source, Failures: last.Failures + 1, Previous: now, Refused: problem.Fault == domain.FaultAccessRefused}
	if run.source.State.AccessRefused() {
		next.RefusedFor = last.RefusedFor
		// A longer time between two checks is Notify's own outage, or a wrong clock.
		if between := now.Sub(last.Previous); last.Refused && next.Refused && between > 0 {
			next.RefusedFor += min(between, domain.Day+run.interval)
		}
	}
	// A refusal is retried early too: a new installation's token may need a moment to work.
	return next, now.Add(app.Backoff(QuickRetry, run.interval, last.Failures))
}

func (c Checker) recordConnection(change *app.Change, run check) {
	current, problem := change.Shop.Source(run.source.ID), run.problem
	// A new account has its own check waiting, and while access is refused no other problem matters.
	if current == nil || !c.Types.SameAccount(*current, run.source) || current.State.AccessRefused() {
		return
	}
	source, before, fault := *current, current.State, FaultOf(problem)
	source.State.Problem, source.State.Connected = problem, before.Connected || registered(fault)
	if registered(fault) {
		source.State.Move, source.State.RenewKey = before.Move && !run.plan.Move, before.RenewKey && !run.plan.RenewKey
	}
	// A new release's gallery may need other events than when the shop was saved.
	c.Types.Follow(&source, c.Rules.Needs(change.Shop, source.ID), change.Now)
	if source.State.Connected && fault != domain.FaultTokenRefused && fault != domain.FaultSourceDown {
		change.Enqueue(c.Types.catchUpTask(source, change.Now))
	}
	if problem == nil && before.Problem != nil {
		change.Wake(app.SourceQueue(source.ID)) // fetches that were put off need not wait any longer
	}
	// With a lasting problem, each interval brings a full check anyway.
	if problem == nil && FaultOf(before.CatchUpProblem) != domain.FaultMissingRight {
		again := c.Types.catchUpTask(source, change.Now.Add(catchUpRepeat))
		again.Key, again.Fixed = "", true
		change.Enqueue(again)
	}

	changed := !sameProblem(before.Problem, problem) || before.Connected != source.State.Connected
	if changed || run.plan.Move || run.plan.RenewKey || !maps.Equal(before.Since, source.State.Since) {
		*change.EditShop().Source(source.ID) = source
	}
	if changed {
		change.Log(0, domain.SourceChecked{Source: source.ID, Problem: problem})
	}
}
