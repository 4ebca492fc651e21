package deliver

import (
	"cmp"
	"context"
	"slices"
	"time"

	"notify/app"
	"notify/domain"
)

const (
	// moveChunk is about how many entries one transaction of a move appends.
	moveChunk = 400
	// finishDelay outlasts most attempts that are under way.
	finishDelay = AttemptTimeout + 5*time.Second
)

// Writer words an event for people, as a rule did or would have.
type Writer interface {
	MessageFor(view app.View, shop *domain.Shop, rule domain.RuleVersion, event domain.Event, now time.Time) (domain.Message, error)
	// EventFor returns as much of an event as the rule shows.
	EventFor(view app.View, shop *domain.Shop, rule domain.RuleVersion, event domain.Event) (domain.Event, error)
}

// Mover hands the messages that one destination has not got to another.
type Mover struct {
	Store  app.Store
	Outbox Outbox
	Writer Writer
}

// Move says whose messages go where. From may have been removed. If it is also To,
// the messages of the recipients who have left it go to its present ones.
type Move struct {
	Shop string
	By   domain.Actor
	domain.MoveRequested
}

// Moved is what a move did, in deliveries of the old destination.
type Moved struct {
	// Queued go to the new destination. Already are those that it has, or gets anyway.
	Queued, Already int
	// Busy were in a worker's hands, or behind one that was. Those that do not arrive follow by themselves.
	Busy int
	// Left counts, by the reason, those that the new destination cannot be sent.
	Left map[domain.Fault]int
}

// IsZero reports whether the move found no message.
func (m Moved) IsZero() bool { return m.Queued+m.Already+m.Busy+len(m.Left) == 0 }

// Add counts another part of the same move in. What that has left as it is was looked at again, so it replaces the earlier count.
func (m *Moved) Add(later Moved) {
	m.Queued, m.Already, m.Busy, m.Left = m.Queued+later.Queued, m.Already+later.Already, later.Busy, later.Left
}

// Movable counts what a move would take.
type Movable struct {
	Owed
	// Skipped are taken only on request.
	Skipped int
	// Unaddressed are those of either kind whose recipient has left the destination.
	Unaddressed int
}

// Movable counts a destination's messages that can be moved.
func (m Mover) Movable(ctx context.Context, shop *domain.Shop, from string) (count Movable, err error) {
	left := recipientLeft(m.Outbox.Keys, shop.Destination(from))
	for delivery, err := range app.Deliveries(m.Store.View(ctx, shop.ID), app.DeliveryFilter{Statuses: movableStatuses(), Destination: from}) {
		switch {
		case err != nil:
			return Movable{}, err
		case delivery.Hold == domain.HoldDigest, !movable(delivery, true):
			continue
		case movable(delivery, false):
			count.add(delivery)
		default:
			count.Skipped++
		}
		if left(delivery) {
			count.Unaddressed++
		}
	}
	return count, nil
}

func movableStatuses() []domain.DeliveryStatus {
	return append(unfinishedStatuses(), domain.DeadLetter, domain.Skipped)
}

// movable leaves out a message that was skipped for good and, unless asked, one that was skipped on purpose.
func movable(delivery domain.Delivery, skipped bool) bool {
	switch {
	case delivery.Status != domain.Skipped:
		return true
	case delivery.Fault.LeavesNoMessage():
		return false
	}
	return skipped || delivery.Fault == domain.FaultRemoved
}

// CheckTarget says why messages cannot be moved to a destination.
func CheckTarget(shop *domain.Shop, to string) error {
	return targetProblems(shop, to).Err()
}

func targetProblems(shop *domain.Shop, to string) (problems domain.Problems) {
	switch target := shop.Destination(to); {
	case to == "":
		problems.Add("to", "move.no_target")
	case target == nil:
		problems.Add("to", "destination.not_found", shop.ID, to)
	case refusalAt(shop, to) != "":
		problems.Add("to", "move.target_takes_nothing", to, refusalAt(shop, to).Reason())
	}
	return problems
}

// refusalAt is why a destination's messages would be skipped for every one of its recipients, or empty.
func refusalAt(shop *domain.Shop, to string) (fault domain.Fault) {
	for _, recipient := range Recipients(shop, to) {
		admitted := shop.Admit(to, recipient, true, time.Time{})
		if admitted.Status != domain.Skipped {
			return ""
		}
		fault = cmp.Or(fault, admitted.Fault)
	}
	return fault
}

// Move moves the held, waiting and failed messages, oldest first. It may be repeated, also while another is under way.
func (m Mover) Move(ctx context.Context, request Move) (Moved, error) {
	if err := m.requireKnown(ctx, request); err != nil {
		return Moved{}, err
	}
	moved, err := m.moveAll(ctx, request, 0)
	if err == nil && request.From == request.To && moved.IsZero() {
		var problems domain.Problems
		problems.Add("to", "move.same_target")
		return moved, problems
	}
	return moved, err
}

// requireKnown tells a mistyped id from that of a destination that was removed.
func (m Mover) requireKnown(ctx context.Context, request Move) error {
	view := m.Store.View(ctx, request.Shop)
	shop, err := app.Admit(view, request.By)
	if err != nil || shop.Destination(request.From) != nil {
		return err
	}
	for entry, err := range app.Entries(view, app.EntryFilter{Page: app.Page{Newest: true}, Changes: true}) {
		changed, _ := entry.Fact.(domain.ShopChanged)
		named := func(change domain.Change) bool {
			return change.Part == domain.PartDestination && change.ID == request.From
		}
		if err != nil || slices.ContainsFunc(changed.Changes, named) {
			return err
		}
	}
	return errNoDestination(shop, request.From)
}

// Finish moves what was busy, until nothing is. It also completes a move that was cut short.
func (m Mover) Finish(ctx context.Context, task app.Task, cmd domain.FinishMove) (*app.Change, error) {
	entry, err := app.EntryByID(task.View, cmd.Requested)
	if err != nil {
		return nil, err
	}
	requested, _ := entry.Fact.(domain.MoveRequested)
	if len(targetProblems(task.Shop, requested.To)) > 0 {
		return task.Change(), nil // the messages stay where they are, and can be moved again
	}
	moved, err := m.moveAll(ctx, Move{Shop: task.ShopID, By: entry.By, MoveRequested: requested}, entry.ID)
	change := unconditional(task)
	if moved.Busy > 0 {
		cmd.Runs++
		change.Again(cmd, change.Now.Add(app.Backoff(finishDelay, time.Hour, cmd.Runs)))
	}
	return change, err
}

// moveAll commits a chunk at a time. requested is zero until the request is logged, which it is with the first message that it concerns.
func (m Mover) moveAll(ctx context.Context, request Move, requested domain.EntryID) (Moved, error) {
	total, progress := Moved{Left: map[domain.Fault]int{}}, moveProgress{requested: requested, stalled: map[string]bool{}}
	for more := true; more; {
		var step *moveStep
		err := app.RetryOnConflict(func() (err error) {
			if step, err = m.decideStep(m.Store.View(ctx, request.Shop), request, progress); err != nil {
				return err
			}
			return step.commit(ctx)
		})
		if err != nil {
			return total, err
		}
		total.Queued, total.Already, total.Busy = total.Queued+step.Queued, total.Already+step.Already, total.Busy+step.Busy
		for fault, count := range step.Left {
			total.Left[fault] += count
		}
		progress, more = step.moveProgress, step.more
	}
	return total, nil
}
