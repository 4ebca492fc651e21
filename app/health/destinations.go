package health

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/domain"
)

// groups are undelivered messages.
type groups []app.DeliveryGroup

func (g groups) that(keep func(app.DeliveryGroup) bool) groups {
	return slices.DeleteFunc(slices.Clone(g), func(group app.DeliveryGroup) bool { return !keep(group) })
}

func (g groups) to(destination string) groups {
	return g.that(func(group app.DeliveryGroup) bool { return group.Destination == destination })
}

func (g groups) with(status domain.DeliveryStatus) groups {
	return g.that(func(group app.DeliveryGroup) bool { return group.Status == status })
}

func (g groups) skippedFor(faults ...domain.Fault) groups {
	return g.with(domain.Skipped).that(func(group app.DeliveryGroup) bool { return slices.Contains(faults, group.Fault) })
}

// fault is the latest.
func (g groups) fault() domain.Fault {
	if len(g) == 0 {
		return ""
	}
	return g[len(g)-1].Fault
}

func (a *assessment) count(some groups, after domain.Mark) app.DeliveryCount {
	some = some.that(func(group app.DeliveryGroup) bool { return group.Latest.After(after) })
	return read(a.Store.CountDeliveries(a.ctx, a.shop.ID, some, after))(a)
}

func (a *assessment) assessDestinations() {
	for _, to := range a.shop.Destinations {
		own := a.undelivered.to(to.ID)
		named, sole := a.rulesOf(to)
		if to.Disabled && named {
			off := a.changed(domain.PartDestination, to.ID, "enabled")
			a.add(domain.Concern{
				Kind: domain.ConcernDestinationOff, About: to.ID, Since: off.At, Latest: off, ShownOnly: true, Dismissible: !sole,
				Orders: a.count(own.skippedFor(domain.FaultDisabled), domain.Mark{Entry: off.Entry, At: off.At.Add(-time.Microsecond)}).Orders,
			})
		}
		if !to.Disabled {
			a.assessFlow(to, own, named)
			a.assessRecipients(to, own, named, sole)
		}
		a.assessLosses(to.ID, to.Disabled)
	}
	var removed []string
	for _, group := range a.undelivered {
		if id := group.Destination; a.shop.Destination(id) == nil && !slices.Contains(removed, id) {
			removed = append(removed, id)
			a.assessLosses(id, true)
		}
	}
}

// assessLosses finds what a destination never got. Nobody is told of one that its owner has given up.
func (a *assessment) assessLosses(id string, givenUp bool) {
	a.assessLoss(domain.Concern{Kind: domain.ConcernSkipped, About: id, ShownOnly: true})
	a.assessLoss(domain.Concern{Kind: domain.ConcernErased, About: id, ShownOnly: true})
	a.assessLoss(domain.Concern{Kind: domain.ConcernWithheld, About: id, ShownOnly: givenUp})
	a.assessLoss(domain.Concern{Kind: domain.ConcernDeadLetters, About: id, Fault: a.lost(domain.ConcernDeadLetters, id).fault(), ShownOnly: givenUp})
}

// lost returns the messages to a destination that a kind of concern counts, whether or not they were dismissed.
func (a *assessment) lost(kind domain.ConcernKind, id string) groups {
	switch own := a.undelivered.to(id); kind {
	case domain.ConcernDeadLetters:
		return own.with(domain.DeadLetter)
	case domain.ConcernErased:
		return own.skippedFor(domain.FaultErased)
	case domain.ConcernWithheld:
		return own.skippedFor(domain.FaultItemsUnknown)
	case domain.ConcernSkipped:
		return own.skippedFor(a.unaccounted(id)...)
	}
	return nil
}

// unaccounted lists the reasons for skipping a destination's messages that no other concern accounts for.
func (a *assessment) unaccounted(id string) []domain.Fault {
	faults, to := []domain.Fault{domain.FaultRemoved}, a.shop.Destination(id)
	if to == nil {
		return faults
	}
	if named, _ := a.rulesOf(*to); !to.Disabled || !named {
		faults = append(faults, domain.FaultDisabled)
	}
	if !to.Disabled && len(barred(*to, domain.FaultUnconfirmed)) == 0 {
		faults = append(faults, domain.FaultUnconfirmed)
	}
	return faults
}

// rulesOf reports whether a rule that is on names the destination, and whether one has no other that is on.
func (a *assessment) rulesOf(to domain.Destination) (named, sole bool) {
	for _, rule := range a.shop.Rules {
		if rule.Disabled || !rule.SendsTo(to.ID) {
			continue
		}
		named = true
		sole = sole || !slices.ContainsFunc(rule.To, func(id string) bool {
			other := a.shop.Destination(id)
			return id != to.ID && other != nil && !other.Disabled && !other.AllBarred()
		})
	}
	return named, sole
}

func (a *assessment) assessLoss(concern domain.Concern) {
	if count := a.count(a.lost(concern.Kind, concern.About), a.shop.State.Dismissed[concern.Key()]); count.Messages > 0 {
		concern.Count, concern.Orders, concern.Dismissible = count.Messages, count.Orders, true
		concern.Since, concern.First, concern.Latest = count.Since, count.First, count.Latest
		a.add(concern)
	}
}

// assessFlow finds what keeps a message from going now.
func (a *assessment) assessFlow(to domain.Destination, own groups, named bool) {
	traits := a.Channels.Traits(to)
	_, quiet := to.QuietUntil(a.now.In(a.shop.Zone()))
	waiting := own.that(func(group app.DeliveryGroup) bool {
		asWanted := group.Hold == domain.HoldDigest || quiet != "" && slices.Contains(domain.QuietHolds(), group.Hold)
		held := group.Status == domain.Held && !asWanted
		return held && !a.imposed(group) || group.Status == domain.Queued || group.Status == domain.Retrying
	})
	outage := waiting.that(func(group app.DeliveryGroup) bool { return group.Hold == domain.HoldOutage })
	concern := domain.Concern{About: to.ID, Topic: app.DestinationQueue(to.ID), MayPass: true}
	if len(waiting) > 0 {
		concern.Since = read(a.Store.WaitingSince(a.ctx, a.shop.ID, app.DestinationQueue(to.ID)))(a)
	}
	switch retrying := waiting.with(domain.Retrying); {
	case to.State.Paused != "":
		_, paused := latest(a, func(fact domain.DestinationPaused, _ domain.Entry) bool { return fact.Destination == to.ID })
		concern.Kind, concern.Fault, concern.Since, concern.MayPass = domain.ConcernPaused, to.State.Paused, paused.At, false
		concern.ShownOnly = !named && len(waiting) == 0
	case traits.Unavailable && named:
		concern.Kind, concern.Fault, concern.Topic = domain.ConcernUnavailable, domain.FaultMailNotConfigured, sharedTopic(traits)
		concern.Since = a.changed(domain.PartDestination, to.ID, "enabled").At
	case len(outage) > 0:
		concern.Kind, concern.Fault, concern.Topic = domain.ConcernOutage, outage.fault(), cmp.Or(sharedTopic(traits), concern.Topic)
	case len(retrying) > 0:
		concern.Kind, concern.Fault = domain.ConcernRetrying, retrying.fault()
	case !concern.Since.IsZero() && a.now.Sub(concern.Since) >= patience:
		concern.Kind = domain.ConcernBacklog
	default:
		if !named || !a.assessSharedServer(to, traits) {
			a.assessEvidence(to, named)
		}
		return
	}
	count := a.count(waiting, domain.Mark{})
	concern.Count, concern.Orders, concern.First, concern.Latest = count.Messages, count.Orders, count.First, count.Latest
	concern.Since = cmp.Or(concern.Since, count.Since)
	if concern.Kind != domain.ConcernBacklog || concern.Count > 0 {
		a.add(concern)
	}
}

// sharedTopic makes one trouble of all the destinations that go through one server. It is empty for any other.
func sharedTopic(traits deliver.Traits) string {
	if traits.Pool.Name == "" {
		return ""
	}
	return sharedPrefix + traits.Pool.Name
}

const sharedPrefix = "pool/"

// assessSharedServer reports whether other shops' messages show that one of this shop's would not go now.
func (a *assessment) assessSharedServer(to domain.Destination, traits deliver.Traits) bool {
	if traits.Pool.Name == "" {
		return false
	}
	shared, known := a.shared[traits.Pool.Name]
	if !known {
		shared = read(a.Endpoints.Health(a.ctx, traits))(a)
		a.shared[traits.Pool.Name] = shared
	}
	down := shared.Outage.Active(a.now)
	if down {
		a.add(domain.Concern{
			Kind: domain.ConcernOutage, About: to.ID, Fault: shared.Outage.Fault, Since: shared.FailingSince,
			Topic: sharedTopic(traits), ShownOnly: true, MayPass: true,
		})
	}
	return down
}

func barred(to domain.Destination, fault domain.Fault) []string {
	return slices.DeleteFunc(slices.Collect(maps.Keys(to.State.Barred)), func(address string) bool { return to.State.Barred[address] != fault })
}

// assessRecipients finds the addresses that get no mail.
func (a *assessment) assessRecipients(to domain.Destination, own groups, named, sole bool) {
	concernOf := func(kind domain.ConcernKind, fault domain.Fault, latest domain.Mark) (domain.Concern, app.DeliveryCount) {
		concern := domain.Concern{
			Kind: kind, About: to.ID, Count: len(barred(to, fault)), Since: latest.At, Latest: latest, Dismissible: !sole || !to.AllBarred(),
		}
		// A second address does not make the first one's missed orders any fewer.
		after := latest
		if concern.Count > 1 {
			after = a.shop.State.Dismissed[concern.Key()]
		}
		missed := a.count(own.skippedFor(fault), after)
		concern.Orders = missed.Orders
		if missed.Messages > 0 {
			concern.Since = domain.Earlier(concern.Since, missed.Since)
		}
		return concern, missed
	}
	if len(barred(to, domain.FaultUnconfirmed)) > 0 {
		concern, missed := concernOf(domain.ConcernUnconfirmed, domain.FaultUnconfirmed, a.changed(domain.PartDestination, to.ID, "to"))
		concern.Fault, concern.ShownOnly = domain.FaultUnconfirmed, missed.Messages == 0
		a.add(concern)
	}
	if left := barred(to, domain.FaultUnsubscribed); len(left) > 0 && named {
		_, since := latest(a, func(fact domain.AccessChanged, entry domain.Entry) bool {
			return fact.Act == domain.ActUnsubscribed && slices.Contains(left, entry.By.Name)
		})
		if since.Entry == 0 {
			since = a.changed(domain.PartDestination, to.ID, "to")
		}
		concern, _ := concernOf(domain.ConcernUnsubscribed, domain.FaultUnsubscribed, since)
		concern.ShownOnly = !slices.ContainsFunc(left, func(address string) bool { return !slices.Contains(a.shop.Owners, address) })
		a.add(concern)
	}
}
