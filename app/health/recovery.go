package health

import (
	"cmp"
	"math"
	"slices"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/app/sources"
	"notify/domain"
)

// end closes a trouble whose concerns are gone, and tells whoever heard of it what was caught up.
// It reports false while the outcome is still open.
func (c *check) end(report domain.Report) bool {
	fact := domain.ConcernCleared{Concerns: report.Concerns, Fixed: true}
	for _, concern := range report.Concerns {
		if c.givenUp(report, concern) {
			c.change.Log(report.Trace, domain.ConcernCleared{Concerns: report.Concerns})
			return true
		}
		if c.unfinished(report, concern) {
			c.lookAgain(report.LastAt)
			return false
		}
	}
	so := read(readTold(c.view, report.Trace, 0))(c.assessment)
	for id, progress := range so.status {
		// A notice that is being sent right now may yet arrive, and must then be called off too.
		if progress.Status != domain.Delivered && !progress.Status.Replayable() && c.busy(app.DestinationQueue(id)) {
			return false
		}
	}
	for _, concern := range report.Concerns {
		if concern.Kind.Part() == domain.PartSource {
			fact.Orders += c.lateOrders(concern.About, report.Began)
		}
		for _, id := range c.heldUp(concern) {
			late := read(c.Store.CountLate(c.ctx, c.shop.ID, id, cmp.Or(concern.First, report.Trace), report.Began))(c.assessment)
			fact.Messages, fact.Orders = fact.Messages+late.Messages, max(fact.Orders, late.Orders)
			fact.Lost += c.lost(id, report.Began)
			fact.Waiting += c.count(c.undelivered.to(id).that(isHeldUp), domain.Mark{}).Messages
		}
	}
	entry := c.change.Append(domain.Entry{Trace: report.Trace, Fact: fact}, nil)

	except := map[string]bool{}
	// If nobody could be told of an outage at the time, everybody learns why messages were late.
	everybody := !so.arrived() && !so.mailed && report.Concerns[0].Kind == domain.ConcernOutage && fact.Messages > 0
	for _, to := range c.shop.Destinations {
		except[to.ID] = so.status[to.ID].Status != domain.Delivered && !everybody
	}
	c.notify(fact.Notice(), deliver.Audience{Except: except, Trace: report.Trace})
	if so.mailed {
		c.change.Enqueue(escalateTask(entry, c.now))
	}
	return true
}

// isHeldUp leaves out what only waits for its digest, or is next in its queue.
func isHeldUp(group app.DeliveryGroup) bool {
	return group.Status == domain.Retrying || group.Status == domain.Held && group.Hold != domain.HoldDigest
}

// lost counts a destination's messages that have ended without arriving since a time.
func (c *check) lost(destination string, since time.Time) int {
	ended := c.undelivered.to(destination).that(func(group app.DeliveryGroup) bool {
		return group.Status.Replayable() && group.Fault != domain.FaultOutdated
	})
	return c.count(ended, domain.Mark{Entry: math.MaxInt64, At: since.Add(-time.Microsecond)}).Messages
}

// heldUp lists the destinations whose messages a concern has kept waiting.
func (c *check) heldUp(concern domain.Concern) (ids []string) {
	for _, to := range c.shop.Destinations {
		if part := concern.Kind.Part(); part == domain.PartShop || part == domain.PartDestination && concern.About == to.ID {
			ids = append(ids, to.ID)
		}
	}
	return ids
}

func (c *check) find(kind domain.ConcernKind, about string) domain.Concern {
	for _, concern := range c.concerns {
		if concern.Kind == kind && concern.About == about {
			return concern
		}
	}
	return domain.Concern{}
}

// givenUp reports whether a concern has gone without being mended: it was dismissed, or its part is off or removed.
func (c *check) givenUp(report domain.Report, concern domain.Concern) bool {
	_, dismissed := latest(c.assessment, func(fact domain.ConcernDismissed, _ domain.Entry) bool {
		followed := fact.Kind == domain.ConcernDeadLetters || fact.Kind == domain.ConcernUnproven
		return fact.Key() == concern.Key() || followed && fact.About == concern.About && obstructs(concern)
	})
	if dismissed.Entry > report.Trace || c.find(concern.Kind, concern.About).ShownOnly {
		return true
	}
	switch concern.Kind.Part() {
	case domain.PartShop:
		return concern.Kind.IsWarning()
	case domain.PartSource:
		source := c.shop.Source(concern.About)
		return source == nil || !source.Live()
	case domain.PartDestination:
		to := c.shop.Destination(concern.About)
		if to == nil || to.Disabled {
			return true
		}
		named, _ := c.rulesOf(*to)
		flows := !slices.ContainsFunc(c.concerns, func(now domain.Concern) bool {
			return now.Kind.Part() == domain.PartDestination && now.About == to.ID && obstructs(now) && now.Kind != domain.ConcernTestFailed
		})
		return !named && obstructs(concern) && flows && c.unresolvedFailure(*to).fault != ""
	default:
		rule := c.shop.Rule(concern.About)
		return rule == nil || rule.Disabled
	}
}

// unfinished reports whether what a concern held up is still on its way, or nothing shows yet that its part works.
func (c *check) unfinished(report domain.Report, concern domain.Concern) bool {
	part, id := concern.Kind.Part(), concern.About
	if slices.ContainsFunc(c.concerns, func(now domain.Concern) bool { return obstructs(now) && now.Kind.Part() == part && now.About == id }) {
		return true
	}
	switch part {
	case domain.PartShop:
		return slices.ContainsFunc(c.heldUp(concern), func(id string) bool { return c.busy(app.DestinationQueue(id)) })
	case domain.PartSource:
		// A new secret or domain is only a guess until a webhook is accepted.
		guessed := concern.Kind == domain.ConcernRefused || concern.Kind == domain.ConcernOldSecret
		unproven := guessed && c.lastWebhook(*c.shop.Source(id)).ID <= concern.Latest.Entry || obstructs(concern) && !c.fetchedSinceGivingUp(id, report.Trace)
		return unproven || c.busy(app.SourceQueue(id)) || read(c.view.LaneBusy(sources.UpkeepLane(id)))(c.assessment)
	case domain.PartDestination:
		// Retries that end as dead letters leave the destination as broken as it was.
		dead := c.find(domain.ConcernDeadLetters, id).Latest
		imposed := c.undelivered.to(id).that(c.imposed)
		return len(imposed) > 0 || c.busy(app.DestinationQueue(id)) || obstructs(concern) && !dead.At.Before(report.Began) && !c.arrivedAfter(id, dead, dead.Entry)
	default:
		return false
	}
}

func (c *check) busy(queue string) bool {
	busy := read(c.view.QueueBusy(queue))(c.assessment)
	if busy {
		c.lookAgain(c.now)
	}
	return busy
}

// lateOrders counts the orders of which a source's news has come late since a time.
func (c *check) lateOrders(source string, since time.Time) int {
	orders := map[string]bool{}
	for entry, err := range app.Entries(c.view, app.EntryFilter{Page: app.Page{Since: since}, Headlines: true}) {
		c.err = cmp.Or(c.err, err)
		if err != nil {
			break
		}
		raised, _ := entry.Fact.(domain.EventRaised)
		if raised.Source == source && raised.Entity.Kind == domain.KindOrder && !raised.Imported && entry.At.Sub(raised.Occurred) > time.Minute {
			orders[entry.Subject] = true
		}
	}
	return len(orders)
}
