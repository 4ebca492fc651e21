package health

import (
	"slices"

	"notify/app"
	"notify/domain"
)

// failure is a sign that a destination does not work.
type failure struct {
	kind  domain.ConcernKind
	fault domain.Fault
	mark  domain.Mark
	// before is the last entry whose message may have arrived before it.
	before domain.EntryID
}

// assessEvidence holds the latest failure against a destination at which nothing waits.
func (a *assessment) assessEvidence(to domain.Destination, named bool) {
	if last := a.unresolvedFailure(to); last.fault != "" && (named || last.kind == domain.ConcernTestFailed) {
		a.add(domain.Concern{
			Kind: last.kind, About: to.ID, Topic: app.DestinationQueue(to.ID),
			Fault: last.fault, Since: last.mark.At, Latest: last.mark, ShownOnly: true, Dismissible: true,
		})
	}
}

// unresolvedFailure returns a destination's latest failure, until it is given another address or something gets
// through. That its messages were moved, or that someone resumed it, proves nothing.
func (a *assessment) unresolvedFailure(to domain.Destination) failure {
	last := a.lastFailure(to, a.undelivered.to(to.ID))
	if last.fault == "" || a.readdressed(to).After(last.mark) || a.arrivedAfter(to.ID, last.mark, last.before) {
		return failure{}
	}
	test, tested := a.lastTest(to.ID)
	_, released := latest(a, func(fact domain.DestinationResumed, entry domain.Entry) bool {
		return fact.Destination == to.ID && entry.By == domain.Actor{} // by a message that arrived, maybe another shop's
	})
	if test.Outcome.Fault == "" && tested.After(last.mark) || released.After(last.mark) {
		return failure{}
	}
	return last
}

func (a *assessment) lastFailure(to domain.Destination, own groups) (last failure) {
	note := func(one failure) {
		if one.fault != "" && one.mark.After(last.mark) {
			last = one
		}
	}
	for _, group := range own.with(domain.Moved) {
		if group.Fault.BlamesDestination() {
			note(failure{domain.ConcernUnproven, group.Fault, group.Latest, group.Latest.Entry})
		}
	}
	var trace domain.EntryID
	pause, paused := latest(a, func(fact domain.DestinationPaused, entry domain.Entry) bool {
		trace = entry.TraceID()
		return fact.Destination == to.ID
	})
	note(failure{domain.ConcernUnproven, pause.Fault, paused, trace})
	test, tested := a.lastTest(to.ID)
	note(failure{domain.ConcernTestFailed, test.Outcome.Fault, tested, tested.Entry})
	return last
}

func (a *assessment) lastTest(destination string) (domain.DestinationTested, domain.Mark) {
	return latest(a, func(fact domain.DestinationTested, _ domain.Entry) bool { return fact.Destination == destination })
}

// readdressed finds the last change to where a destination's messages go, or to how they get in.
func (a *assessment) readdressed(to domain.Destination) domain.Mark {
	fields := []string{"type", "to"}
	if channel, known := a.Channels[to.Type]; known {
		fields = append(fields, settingKeys(channel.Describe(), func(domain.Setting) bool { return true })...)
	}
	return a.changed(domain.PartDestination, to.ID, fields...)
}

func settingKeys(described domain.Description, keep func(domain.Setting) bool) (keys []string) {
	for _, setting := range described.Settings {
		if keep(setting) {
			keys = append(keys, setting.Key)
		}
	}
	return keys
}

// arrivedAfter reports whether a message has arrived at a destination since a mark, or one that was queued after an entry.
func (a *assessment) arrivedAfter(destination string, mark domain.Mark, entry domain.EntryID) bool {
	return read(a.Store.LastDelivered(a.ctx, a.shop.ID, destination))(a).After(domain.Mark{Entry: entry, At: mark.At})
}

// fetchedSinceGivingUp is false while the last that is known of a source's API is that an order went without its detail.
func (a *assessment) fetchedSinceGivingUp(source string, after domain.EntryID) bool {
	_, missed := latest(a, func(fact domain.DetailMissing, _ domain.Entry) bool {
		return fact.Source == source && fact.Fault == domain.FaultSourceDown
	})
	if missed.Entry <= after {
		return true
	}
	filter := app.EntryFilter{Page: app.Page{After: missed.Entry, Newest: true}, Types: domain.TypesOf(domain.DetailFetched{})}
	return slices.ContainsFunc(read(a.view.Entries(filter))(a), func(entry domain.Entry) bool { return entry.Snapshot().Source == source })
}
