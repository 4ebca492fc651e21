package process

import (
	"context"
	"slices"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/app/sources"
	"notify/domain"
)

// maxRefreshed is how many orders are fetched for one list. A shop's API gives about so many while the list waits.
const maxRefreshed = 1000

// askSources has each source with an API catch up, which finds what its webhooks did not say in a few calls. It reports whether there is any.
func (l Lists) askSources(change *app.Change) (asked bool) {
	for _, source := range change.Shop.Sources {
		if source.Live() && l.Sources.HasAPI(source) {
			change.Enqueue(l.Sources.CheckTask(source, change.Now))
			asked = true
		}
	}
	return asked
}

// askForOrders has the open orders fetched whose detail Notify lacks, as it does of those from before the rule. It reports whether there is any.
func (l Lists) askForOrders(view app.View, change *app.Change, rule string) (bool, error) {
	var wanted []candidate
	from := domain.ListStart(change.Now.In(change.Shop.Zone()))
	for c, err := range candidates(view, change.Shop, from) {
		if err != nil {
			return false, err
		}
		if !l.Sources.HasAPI(*c.source) || !c.source.Live() || !answers(*c.source) {
			continue
		}
		order, stored, err := c.read(view)
		if err != nil {
			return false, err
		}
		if !order.CreatedAt.IsZero() && order.CreatedAt.Before(from) {
			continue
		}
		needed, err := l.needsFetch(view, change.Shop, c, stored)
		if err != nil {
			return false, err
		}
		if needed {
			wanted = append(wanted, c)
		}
	}
	if len(wanted) == 0 {
		return false, nil
	}
	// An order that is gone is asked for again each time, and must not keep the others from their turn.
	slices.SortStableFunc(wanted, func(a, b candidate) int { return b.seenAt().Compare(a.seenAt()) })
	wanted = wanted[:min(len(wanted), maxRefreshed)]
	trace := change.Append(domain.Entry{Fact: domain.OrdersRequested{Rule: rule, Count: len(wanted)}}, nil)
	for _, c := range wanted {
		lane := app.EntityLane(c.source.ID, domain.Entity{Kind: domain.KindOrder, ID: c.entity.ID})
		change.Enqueue(domain.Task{
			Command: domain.RefreshOrder{Source: c.source.ID, Entity: c.entity, Subject: c.order.Number, Trace: trace},
			Queue:   l.Sources.Queue(*c.source), Lane: lane, Key: "refresh/" + lane, Priority: domain.Bulk,
		})
	}
	return true, nil
}

func (c candidate) seenAt() time.Time {
	if c.State == nil {
		return c.PlacedAt
	}
	return c.State.SeenAt
}

// Refresh fetches an order for a list, and processes it as any other change. It asks once: the list cannot wait, and says what it lacks.
func (p Processor) Refresh(ctx context.Context, task app.Task, cmd domain.RefreshOrder) (*app.Change, error) {
	change, source := task.Change(), task.Shop.Source(cmd.Source)
	if source == nil || !source.Live() {
		return change, nil
	}
	erasures := sources.IdentifierOf(task.View, source.ID, cmd.Entity.Identity()).Erasures(p.Announcer.Keys, task.Shop)
	if erased, err := erasures.Has(cmd.Entity); erased || err != nil {
		return change, err
	}
	ref := domain.EventRef{Event: domain.OrderStatusChanged, Source: source.ID, Entity: cmd.Entity, Occurred: change.Now}
	result, err := p.Fetcher.fetchAgain(ctx, task, *source, ref, 0)
	if err != nil {
		return nil, err
	}
	change = task.Change()
	change.Next.ShutUntil = result.throttle
	switch sources.FaultOf(result.problem) {
	case "":
		signal := domain.Signal{
			Entity: domain.Entity{Kind: domain.KindOrder, ID: result.entity.ID}, Instance: source.State.Instance,
			At: change.Now, Derive: true, Fetch: true, Bulk: true,
		}
		found := domain.ProcessSignal{Source: source.ID, Webhook: cmd.Trace, Arrived: change.Now, Recovered: true, Signal: signal}
		_, err = p.process(task.View, change, input{cmd: found, result: result, priority: domain.Bulk})
	case domain.FaultSourceBusy:
		change.Again(cmd, domain.Later(result.problem.Until, change.Now))
	case domain.FaultEntityNotFound:
		from := origin{Cause: deliver.Cause{Trace: cmd.Trace, Subject: cmd.Subject}}
		p.Announcer.logDetail(change, &from, domain.Snapshot{Source: source.ID, Entity: cmd.Entity}, result, true)
	default:
		change.Next.Failed = true
	}
	return change, err
}
