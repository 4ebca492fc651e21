package process

import (
	"context"

	"notify/app"
	"notify/app/deliver"
	"notify/app/rules"
	"notify/app/sources"
	"notify/domain"
)

// directSteps is what all rules together may spend on an event while other shops' webhooks wait to be routed:
// a few milliseconds at the worst, and enough for ordinary rules on an order of some dozens of items.
const directSteps = 10_000

// Processor turns a webhook's signal into events, and those into messages.
type Processor struct {
	Sources   sources.Types
	Rules     *rules.Compiler
	Fetcher   Fetcher
	Announcer Announcer
	Notifier  deliver.Notifier
}

// Process gets one entity's detail and processes it. Until the detail can be had, the task is put off.
func (p Processor) Process(ctx context.Context, task app.Task, cmd domain.ProcessSignal) (*app.Change, error) {
	source := task.Shop.Source(cmd.Source)
	if source == nil || source.State.InstallStatus == domain.Uninstalled {
		change := task.Change()
		change.Append(causeOf(cmd).Entry(domain.WebhookIgnored{Source: cmd.Source, Why: domain.Because("webhook.source_gone")}), nil)
		return change, nil
	}
	result, err := p.Fetcher.detailFor(ctx, task, *source, cmd)
	if err != nil {
		return nil, err
	}
	// Asking stops once this entity has failed twice running while the API works.
	alone := p.Fetcher.failsAlone(ctx, task, result, cmd.Failures)
	result.final = alone && cmd.FailedAlone
	cmd.FailedAlone = alone
	if p.Fetcher.shouldRetry(result, cmd.Failures) {
		return p.Fetcher.askLater(task, cmd, result)
	}
	change := task.Change()
	change.Next.ShutUntil = result.throttle
	// A check makes the refusal the source's problem, which the owner is told of.
	if fault := sources.FaultOf(result.problem); source.State.Problem == nil && (fault == domain.FaultTokenRefused || fault == domain.FaultMissingRight) {
		change.Enqueue(p.Sources.CheckTask(*source, change.Now))
	}
	found, err := p.process(task.View, change, input{cmd: cmd, result: result, priority: task.Priority})
	if err != nil {
		return nil, err
	}
	if again, err := p.Fetcher.askAgainIfStale(task, cmd, result, found); again != nil || err != nil {
		return again, err
	}
	return change, nil
}

// ProcessDirectly is for routing, which saves a task and a commit on a webhook that carries all of its detail.
// It reports false if the change is unfinished and the work is better left to the task.
func (p Processor) ProcessDirectly(view app.View, change *app.Change, cmd domain.ProcessSignal) bool {
	// Assuming that the events are new saves a query for each. The commit checks that they are.
	view = assumingNew{View: view, expect: &change.Expect}
	effort := &domain.Effort{Steps: directSteps}
	result := fetched{source: *change.Shop.Source(cmd.Source), entity: cmd.Signal.Entity, detail: cmd.Signal.Detail}
	_, err := p.process(view, change, input{cmd: cmd, result: result, priority: priorityOf(cmd), effort: effort})
	return err == nil && !effort.Exhausted()
}

// input is a signal with its detail.
type input struct {
	cmd      domain.ProcessSignal
	result   fetched
	priority domain.Priority
	// effort, if set, is what all rules may spend together. Each also has a budget of its own.
	effort *domain.Effort
}

// process finds the events that a signal and its detail amount to, has the rules evaluate
// them, and adds all that follows to the change: the detail, the events and their messages.
func (p Processor) process(view app.View, change *app.Change, in input) (found findings, err error) {
	view = change.Expecting(view)
	ids := sources.NewIdentifier(view, change.Shop, in.result.source, in.cmd.Signal.Instance)
	if in.result.detail, err = p.withoutErased(ids, change, in); err != nil {
		return found, err
	}
	if found, err = p.findEvents(view, ids, in, change.Now); err != nil {
		return found, err
	}
	in.result.detail = found.detail
	if in.result, err = standInForErased(view, in.result, found); err != nil {
		return found, err
	}
	found.detail = in.result.detail

	from := origin{Cause: deliver.Cause{
		Trace: in.cmd.Webhook, Subject: Subject(in.cmd.Signal, found.detail), Arrived: in.cmd.Arrived, Twin: twinOf(in.cmd),
		Priority: max(in.priority, domain.Live), // an urgent fetch does not make its messages urgent
	}}
	p.Announcer.logDetail(change, &from, found.snapshot, in.result, in.cmd.Signal.Fetch && !in.result.withheld)
	for _, occurrence := range found.occurrences {
		event, err := p.evaluate(ids, change, in, found, occurrence)
		if err == nil {
			err = p.Announcer.announce(view, change, from, event)
		}
		if err != nil {
			return found, err
		}
	}
	if p.Rules.For(change.Shop).Edited[in.cmd.Source] {
		reviewConversations(change, in.cmd.Source, found, from.Priority)
	}
	if in.result.problem != nil && in.cmd.Signal.Derive && !in.result.withheld {
		err = p.notifyOfUnreadChange(view, change, from.Cause, in)
	}
	return found, err
}

// GiveUp logs a signal that Notify itself keeps failing at as unreadable, so that `notify reprocess` can try it again.
func (Processor) GiveUp(change *app.Change, cmd domain.ProcessSignal) {
	change.Append(Unprocessed(cmd.Source, cmd.Webhook, cmd.Signal.Entity.ID), nil)
}

// Unprocessed is the entry that gives a webhook up.
func Unprocessed(source string, webhook domain.EntryID, subject string) domain.Entry {
	return domain.Entry{Trace: webhook, Subject: subject, Fact: domain.WebhookUnreadable{
		Source: source, Webhook: webhook, Why: domain.Because("webhook.failed"),
	}}
}

// assumingNew answers that no dedup key has been used and no lane is busy, and has the change expect so.
type assumingNew struct {
	app.View
	expect *app.Expected
}

func (v assumingNew) FirstEntry(key string) (domain.EntryID, error) {
	v.expect.DedupKeys = append(v.expect.DedupKeys, key)
	return 0, nil
}

func (v assumingNew) LaneBusy(lane string) (bool, error) {
	v.expect.EmptyLanes = append(v.expect.EmptyLanes, lane)
	return false, nil
}
