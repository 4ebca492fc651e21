package deliver

import (
	"context"
	"errors"
	"maps"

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
	// atTarget has the new destination's deliveries by trace, with those that this step queues.
	atTarget map[domain.EntryID][]*counterpart
}

func (m Mover) decideStep(view app.View, request Move, progress moveProgress) (*moveStep, error) {
	shop, err := app.Admit(view, request.By)
	if err == nil {
		err = CheckTarget(shop, request.From, request.To)
	}
	if err != nil {
		return nil, err
	}
	progress.stalled = maps.Clone(progress.stalled)
	s := &moveStep{
		Mover: m, Moved: Moved{Left: map[domain.Fault]int{}}, moveProgress: progress, request: request,
		view: view, change: app.NewChange(shop, m.Store.Now()), atTarget: map[domain.EntryID][]*counterpart{},
	}
	filter := app.DeliveryFilter{
		Page:        app.Page{After: s.after, Limit: max(moveChunk/(1+len(Recipients(shop, request.To))), 1)},
		Destination: request.From, Statuses: append(unfinishedStatuses(), domain.DeadLetter, domain.Skipped),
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
	idle, err := s.view.IdleSends(lanes)
	for i := 0; i < len(chunk) && err == nil; i++ {
		delivery := chunk[i]
		send, waits := idle[delivery.Entry]
		switch {
		case !movable(s.change.Shop, delivery, s.request.Skipped):
		case delivery.Hold == domain.HoldDigest:
			err = s.moveOpenDigest(delivery)
		case s.stalled[delivery.Thread], !waits && !delivery.Status.Replayable():
			s.stalled[delivery.Thread] = true
			s.Busy++
		default:
			var moved bool
			if moved, err = s.moveMessage(delivery); moved && waits {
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
	_, err = s.moveMessage(delivery)
	return err
}

// moveMessage ends a delivery, and queues its message for each of the new destination's recipients who lacks it.
func (s *moveStep) moveMessage(delivery domain.Delivery) (moved bool, err error) {
	draft, cause, err := s.redraft(delivery)
	switch {
	case errors.Is(err, domain.ErrErased):
		s.Left[domain.FaultErased]++
		return false, nil
	case errors.Is(err, errOnlyForPeople):
		s.Left[domain.FaultOnlyForPeople]++
		return false, nil
	case err != nil:
		return false, err
	}
	lacking, failed, err := s.whoLacks(delivery, draft)
	if err != nil {
		return false, err
	}
	s.end(delivery, len(lacking) == 0)
	// A copy that failed at the new destination could be sent again beside this one.
	for _, copy := range failed {
		s.end(copy, false)
	}
	if len(lacking) == 0 {
		s.Already++
		return true, nil
	}
	s.Queued++
	s.Outbox.QueueFor(s.change, cause, draft, lacking)
	for _, recipient := range lacking {
		queued := &counterpart{Delivery: domain.Delivery{DeliverySpec: draft.DeliverySpec, CreatedAt: delivery.CreatedAt}, message: &draft.Message.Message}
		queued.Thread += threadSuffix(s.Outbox.Keys, recipient)
		s.atTarget[delivery.Trace] = append(s.atTarget[delivery.Trace], queued)
	}
	return true, nil
}

func (s *moveStep) end(delivery domain.Delivery, already bool) {
	fact := domain.DeliveryMoved{DeliveryStep: delivery.Step(domain.Progress{Status: domain.Moved}), To: s.request.To, Already: already}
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
