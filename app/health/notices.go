package health

import (
	"cmp"
	"context"
	"slices"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/domain"
)

// escalateAfter is how long a notice has to reach a destination before it is mailed.
const escalateAfter = 30 * time.Second

// OwnerMailer writes to the people who answer for a shop.
type OwnerMailer interface {
	// MailOwners queues the message of a notice's entry to each of them but the excepted. It returns to how many, or why to none.
	MailOwners(ctx context.Context, shop *domain.Shop, notice domain.Entry, message domain.Message, except []string) (int, domain.Fault, error)
}

// report logs a trouble and sends its notice to the destinations that work.
func (c *check) report(report domain.Report, concerns []domain.Concern, reminder bool) domain.Report {
	fact := domain.ConcernReported{Concerns: concerns, Reminder: reminder}
	entry := c.change.Append(domain.Entry{Trace: report.Trace, Fact: fact}, nil)
	report.Trace, report.Concerns, report.LastAt = cmp.Or(report.Trace, entry), concerns, c.now
	if !reminder {
		report.FirstAt = c.now
	}
	except := destinationsOf(concerns)
	for _, concern := range c.concerns {
		if obstructs(concern) && concern.Kind.Part() == domain.PartDestination && concern.Kind != domain.ConcernBacklog {
			except[concern.About] = true
		}
	}
	due := c.now
	if c.notify(fact.Notice(), deliver.Audience{Except: except, Trace: report.Trace}) {
		due = due.Add(escalateAfter)
	}
	c.change.Enqueue(escalateTask(entry, due))
	return report
}

// notify reports whether there was any destination for the notice.
func (c *check) notify(notice domain.Notice, audience deliver.Audience) bool {
	before := len(c.change.Entries)
	c.err = cmp.Or(c.err, c.notifier.Notify(c.view, c.change, notice, audience))
	return len(c.change.Entries) > before
}

func escalateTask(entry domain.EntryID, due time.Time) domain.Task {
	return domain.Task{Command: domain.EscalateNotice{Entry: entry}, Queue: checkQueue, Due: due}
}

// obstructs reports whether a concern is about a source's or a destination's flow as a whole.
func obstructs(concern domain.Concern) bool { return concern.Topic != concern.Key() }

// destinationsOf returns those that a notice is about, and so is not sent to.
func destinationsOf(concerns []domain.Concern) map[string]bool {
	ids := map[string]bool{}
	for _, concern := range concerns {
		if concern.Kind.Part() == domain.PartDestination {
			ids[concern.About] = true
		}
	}
	return ids
}

// told is how far the notices of a trouble have come.
type told struct {
	// status has the best that a notice came to at each destination.
	status map[string]domain.Progress
	mailed bool
}

// readTold reads a trouble's trace past an entry.
func readTold(view app.View, trace, after domain.EntryID) (told, error) {
	t := told{status: map[string]domain.Progress{}}
	note := func(destination string, progress domain.Progress) {
		if t.status[destination].Status != domain.Delivered {
			t.status[destination] = progress
		}
	}
	for entry, err := range app.Entries(view, app.EntryFilter{Page: app.Page{After: after}, Trace: trace}) {
		if err != nil {
			return t, err
		}
		switch fact := entry.Fact.(type) {
		case domain.OwnersMailed:
			t.mailed = t.mailed || fact.Recipients > 0
		case domain.DeliveryQueued:
			note(fact.Destination, fact.Progress)
		case interface{ Step() domain.DeliveryStep }:
			note(fact.Step().Destination, fact.Step().Progress)
		}
	}
	return t, nil
}

func (t told) arrived() bool {
	for _, progress := range t.status {
		if progress.Status == domain.Delivered {
			return true
		}
	}
	return false
}

// Escalate follows a notice that has reached no destination: it is mailed to the owners, and left at the destinations
// that are failing too, for whichever is back first. The end of a trouble is mailed if its beginning was.
func (r Reporter) Escalate(ctx context.Context, task app.Task, cmd domain.EscalateNotice) (*app.Change, error) {
	change := task.Change()
	entry, err := app.EntryByID(task.View, cmd.Entry)
	if err != nil {
		return nil, err
	}
	trace := entry.TraceID()
	so, err := readTold(task.View, trace, entry.ID)
	if err != nil {
		return nil, err
	}
	var notice domain.Notice
	var mailed domain.OwnersMailed
	switch fact := entry.Fact.(type) {
	case domain.ConcernCleared:
		notice = fact.Notice()
	case domain.ConcernReported:
		// What the operator imposes is a matter for the owners, who may read none of the destinations.
		told := so.arrived() && fact.Concerns[0].Kind.Part() != domain.PartShop
		if stands, err := r.Monitor.stands(ctx, change.Shop, fact.Concerns); told || !stands || err != nil {
			return change, err
		}
		notice = fact.Notice()
		except := destinationsOf(fact.Concerns)
		for id := range so.status {
			except[id] = true
		}
		if err := r.Notifier.Notify(task.View, change, notice, deliver.Audience{Except: except, Trace: trace}); err != nil {
			return nil, err
		}
		// Word that mail does not go would arrive only once it is untrue.
		if fact.Concerns[0].Topic == sharedTopic(r.Monitor.Channels.Traits(domain.Destination{Type: deliver.MailType})) {
			mailed.Fault = fact.Concerns[0].Fault
		}
	}
	if mailed.Fault == "" {
		mailed, err = app.CallOnce(task, func() (mailed domain.OwnersMailed, err error) {
			message := r.Notifier.Message(change.Shop, notice, change.Now)
			mailed.Recipients, mailed.Fault, err = r.Owners.MailOwners(ctx, change.Shop, entry, message, so.addressees(change))
			return mailed, err
		})
	}
	if mailed != (domain.OwnersMailed{}) {
		mailed.Notice = entry.ID
		change.Log(trace, mailed)
	}
	return change, err
}

// addressees are those to whom an email destination has brought the notice or will, with what the change adds.
// One that quiet days hold does not count: a trouble cannot wait for the end of a weekend.
func (t told) addressees(change *app.Change) (addresses []string) {
	for _, to := range change.Shop.Destinations {
		progress, sent := t.status[to.ID]
		sent = sent && !progress.Status.Replayable() && progress.Hold != domain.HoldQuietDays || slices.ContainsFunc(change.Entries, func(entry app.NewEntry) bool {
			queued, _ := entry.Fact.(domain.DeliveryQueued)
			return queued.Destination == to.ID && queued.Hold != domain.HoldQuietDays
		})
		for _, address := range to.To {
			if sent && to.State.Barred[address] == "" {
				addresses = append(addresses, address)
			}
		}
	}
	return addresses
}

// NoticeStands reports whether a notice that has had to wait is still true. queued is its delivery's entry.
func (m Monitor) NoticeStands(ctx context.Context, shop *domain.Shop, queued domain.Entry) (bool, error) {
	fact, _ := queued.Fact.(domain.DeliveryQueued)
	kind := domain.ConcernKind(fact.Notice)
	if !slices.Contains(domain.ConcernKinds(), kind) {
		return true, nil
	}
	view := m.Store.View(ctx, shop.ID)
	// A like trouble may have begun since, but that has notices of its own, and an end of its own.
	ended, err := view.Entries(app.EntryFilter{Page: app.Page{Limit: 1}, Trace: queued.TraceID(), Types: domain.TypesOf(domain.ConcernCleared{})})
	if len(ended) > 0 || err != nil {
		return false, err
	}
	first, err := app.EntryByID(view, queued.TraceID())
	if err != nil {
		return false, err
	}
	told := domain.Concern{Kind: kind}
	if reported, ok := first.Fact.(domain.ConcernReported); ok {
		told.Topic = reported.Concerns[0].Topic
	}
	return m.stands(ctx, shop, []domain.Concern{told})
}

// stands reports whether a trouble goes on, as more than the backlog that it has left. One without a topic is known by its kind.
func (m Monitor) stands(ctx context.Context, shop *domain.Shop, told []domain.Concern) (bool, error) {
	concerns, err := m.Concerns(ctx, shop)
	return slices.ContainsFunc(concerns, func(now domain.Concern) bool {
		if told[0].Topic == "" {
			return now.Kind == told[0].Kind
		}
		return now.Topic == told[0].Topic && (now.Kind != domain.ConcernBacklog || told[0].Kind == domain.ConcernBacklog)
	}), err
}
