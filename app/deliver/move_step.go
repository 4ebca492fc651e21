package deliver

import (
	"context"
	"errors"
	"maps"
	"slices"

	"notify/app"
	"notify/domain"
)

// moveProgress is what one step of a move leaves to the next.
type moveProgress struct {
	requested, after domain.EntryID
	// stalled are the threads that have a busy message, which their later ones must not overtake.
	stalled map[string]bool
}

// moveStep is one transaction of a move.
type moveStep struct {
	Mover
	Moved
	moveProgress
	request Move
	view    app.View
	change  *app.Change
	more    bool
	// byTrace has the deliveries that were read, and those that this step queues.
	byTrace map[domain.EntryID][]*counterpart
	// decided has the statuses that the change gives, which the view does not show yet.
	decided map[domain.EntryID]domain.DeliveryStatus
}

func (m Mover) newStep(view app.View, change *app.Change, request Move) *moveStep {
	return &moveStep{
		Mover: m, Moved: Moved{Left: map[domain.Fault]int{}}, request: request, view: view, change: change,
		byTrace: map[domain.EntryID][]*counterpart{}, decided: map[domain.EntryID]domain.DeliveryStatus{},
	}
}

func (m Mover) decideStep(view app.View, request Move, progress moveProgress) (*moveStep, error) {
	shop, err := app.Admit(view, request.By)
	if err == nil {
		err = CheckTarget(shop, request.To)
	}
	if err != nil {
		return nil, err
	}
	progress.stalled = maps.Clone(progress.stalled)
	s := m.newStep(view, app.NewChange(shop, m.Store.Now()), request)
	s.moveProgress = progress
	filter := app.DeliveryFilter{
		Page:        app.Page{After: s.after, Limit: max(moveChunk/(1+len(Recipients(shop, request.To))), 1)},
		Destination: request.From, Statuses: movableStatuses(),
	}
	// What a destination that stays is sent after the request is its own.
	if shop.Destination(request.From) != nil {
		filter.Before = s.requested
	}
	chunk, err := view.Deliveries(filter)
	if len(chunk) == 0 || err != nil {
		return s, err
	}
	s.after, s.more = chunk[len(chunk)-1].Entry, len(chunk) == filter.Size()
	return s, s.moveChunk(chunk)
}

func (s *moveStep) moveChunk(chunk []domain.Delivery) error {
	lanes := make(map[domain.EntryID]string, len(chunk))
	for _, delivery := range chunk {
		lanes[delivery.Entry] = app.DeliveryLane(delivery.Destination, delivery.Thread)
	}
	left := recipientLeft(s.Outbox.Keys, s.change.Shop.Destination(s.request.From))
	idle, err := s.view.IdleSends(lanes)
	for i := 0; i < len(chunk) && err == nil; i++ {
		delivery := chunk[i]
		send, waits := idle[delivery.Entry]
		switch {
		case !movable(delivery, s.request.Skipped), s.request.From == s.request.To && !left(delivery):
		case s.decided[delivery.Entry] == domain.Moved:
			s.Queued++ // together with another recipient's copy
		case delivery.Hold == domain.HoldDigest:
			err = s.moveOpenDigest(delivery)
		case s.stalled[delivery.Thread], !waits && !delivery.Status.Replayable():
			s.stalled[delivery.Thread] = true
			s.Busy++
		default:
			var moved bool
			if moved, err = s.moveAndCount(delivery); moved && waits {
				s.change.Cancel = append(s.change.Cancel, send)
			}
		}
	}
	return err
}

// moveOpenDigest lets the place that is kept for a digest follow its rule. While the rule names the old destination, it stays.
func (s *moveStep) moveOpenDigest(delivery domain.Delivery) error {
	rule := s.change.Shop.Rule(delivery.Rule().Rule)
	if rule == nil || rule.SendsTo(s.request.From) || !rule.SendsTo(s.request.To) {
		return nil
	}
	window, err := s.view.Digest(rule.ID)
	if err != nil {
		return err
	}
	if window.Count == 0 || window.First() > delivery.Entry {
		s.Busy++ // it is being written
		return nil
	}
	s.change.Expect.Digests = append(s.change.Expect.Digests, app.DigestVersion{Rule: rule.ID, First: window.First()})
	_, err = s.moveAndCount(delivery)
	return err
}

func (s *moveStep) moveAndCount(delivery domain.Delivery) (moved bool, err error) {
	switch outcome, err := s.moveMessage(delivery, s.request.To); {
	case err != nil:
		return false, err
	case outcome.Status == domain.Skipped:
		s.Left[outcome.Fault]++
		return false, nil
	case outcome.Status == domain.Moved:
		s.Already++
	default:
		s.Queued++
	}
	return true, nil
}

// moveMessage ends a delivery, and queues its message for each of a destination's recipients who lacks it.
// It returns how that starts out: Moved if nobody lacks it, and Skipped if the delivery is left as it is.
func (s *moveStep) moveMessage(delivery domain.Delivery, to string) (domain.Progress, error) {
	draft, cause, err := s.redraft(delivery, to)
	switch {
	case errors.Is(err, domain.ErrErased):
		return domain.Progress{Status: domain.Skipped, Fault: domain.FaultErased}, nil
	case errors.Is(err, errOnlyForPeople):
		return domain.Progress{Status: domain.Skipped, Fault: domain.FaultOnlyForPeople}, nil
	case err != nil:
		return domain.Progress{}, err
	}
	lacking, err := s.whoLacks(delivery, draft)
	switch {
	case err != nil:
		return domain.Progress{}, err
	case len(lacking.willing) == 0 && len(lacking.unconfirmed) > 0:
		return domain.Progress{Status: domain.Skipped, Fault: domain.FaultUnconfirmed}, nil
	case len(lacking.willing) == 0:
		s.end(delivery, to, true)
		return domain.Progress{Status: domain.Moved}, nil
	}
	s.end(delivery, to, false)
	// A copy that failed could be sent again beside the new one.
	for _, copy := range lacking.failed {
		s.end(copy, to, false)
	}
	// As with a new order, whoever is yet to confirm gets a skipped one, which can be sent later.
	recipients := slices.Concat(lacking.willing, lacking.unconfirmed)
	s.Outbox.QueueFor(s.change, cause, draft, recipients)
	for _, recipient := range recipients {
		queued := &counterpart{Delivery: domain.Delivery{DeliverySpec: draft.DeliverySpec, CreatedAt: delivery.CreatedAt}, message: &draft.Message.Message}
		queued.Thread += threadSuffix(s.Outbox.Keys, recipient)
		s.byTrace[delivery.Trace] = append(s.byTrace[delivery.Trace], queued)
	}
	return s.change.Shop.Admit(to, recipients[0], draft.Urgent, s.change.Now), nil
}

func (s *moveStep) end(delivery domain.Delivery, to string, already bool) {
	s.decided[delivery.Entry] = domain.Moved
	// The fault stays, as evidence that the old destination does not work.
	fact := domain.DeliveryMoved{DeliveryStep: delivery.Step(domain.Progress{Status: domain.Moved, Fault: delivery.Fault}), To: to, Already: already}
	s.change.Append(domain.Entry{Trace: delivery.Trace, By: s.request.By, Fact: fact}, nil)
}

func (s *moveStep) commit(ctx context.Context) error {
	change := s.change
	logsRequest := s.requested == 0 && len(change.Entries)+s.Busy > 0
	if logsRequest {
		requested := change.Append(domain.Entry{By: s.request.By, Fact: s.request.MoveRequested}, nil)
		change.Enqueue(domain.Task{Command: domain.FinishMove{Requested: requested}, Queue: app.TimerQueue, Lane: "move", Due: change.Now.Add(finishDelay)})
	}
	if len(change.Entries) == 0 {
		return nil
	}
	change.RaiseRevision() // of two moves, or a move and a replay, that read the same message, only one takes it
	committed, err := s.Store.Commit(ctx, change)
	if err == nil && logsRequest {
		s.requested = committed.Entries[len(committed.Entries)-1]
	}
	return err
}
