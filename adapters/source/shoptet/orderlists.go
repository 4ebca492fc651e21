package shoptet

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"time"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

const ordersPage = 50

var (
	changeEvents = domain.OrderChanges()
	orderEvents  = append([]domain.EventName{domain.OrderCreated}, changeEvents...)
)

// ordersState is how far the order lists have been read.
type ordersState struct {
	remote.Progress
	Sweep orderSweep `json:"sweep,omitzero"`
	// Identified says that the recent orders' permanent ids are known. Format 1 did not store them.
	Identified bool `json:"identified,omitempty"`
}

// orderSweep reads the orders created in a period, then those changed in it: an order that was never changed
// has no change time.
type orderSweep struct {
	remote.Sweep
	AtChanges bool      `json:"at_changes,omitempty"`
	Position  position  `json:"position,omitzero"`
	Stepped   time.Time `json:"stepped,omitzero"`
	// Nameless says that a row had no code to fetch its order by.
	Nameless bool `json:"nameless,omitempty"`
}

// after is the state once a sweep is finished.
func (o ordersState) after(sweep orderSweep) ordersState {
	progress := o.After(sweep.Sweep)
	if sweep.Nameless {
		progress.Through = domain.Later(o.Through, sweep.To.Add(-remote.RereadSpan)) // the row is read again for that long
	}
	return ordersState{Progress: progress, Identified: true}
}

func (o ordersState) sweptJustNow(now time.Time) bool {
	return remote.Recent(o.Sweep.Stepped, now, remote.SweepContinuity)
}

func (o ordersState) nextSweep(since domain.Watermarks, now time.Time) orderSweep {
	first, _ := since.Span(orderEvents)
	_, newest := since.Span(changeEvents)
	sweep := orderSweep{Sweep: o.Next(first, newest, now)}
	if !o.Identified {
		sweep.From = domain.Earlier(sweep.From, domain.Later(first, now.Add(-remote.BaselineSpan)))
	}
	return sweep
}

// stepOrders reads one page of each list at most. It leaves state as it is if there is nothing to find.
func (s *session) stepOrders(ctx context.Context, state *ordersState, since domain.Watermarks, backlog sources.Backlog) (more bool, err error) {
	if first, _ := since.Span(orderEvents); first.IsZero() {
		state.Sweep = orderSweep{}
		return false, nil
	}
	now, sweep := s.now(), state.Sweep
	eventful := !sweep.To.IsZero()
	if !eventful {
		sweep = state.nextSweep(since, now)
	}
	if sweep.To.Before(sweep.From) {
		return false, nil
	}
	_, newest := since.Span(changeEvents)

	for {
		list, err := s.compareOrders(ctx, &sweep, backlog)
		if err != nil {
			return false, err
		}
		eventful = eventful || len(list.rows) > 0
		sweep.Stepped = now
		if done := sweep.Position.advance(list.paginator); !done {
			state.Sweep = sweep
			return true, nil
		}
		if sweep.AtChanges || newest.IsZero() {
			break
		}
		sweep.AtChanges, sweep.Position = true, position{}
	}
	if eventful || !sweep.Baseline.Equal(state.Baseline) {
		*state = state.after(sweep)
	}
	if sweep.Nameless {
		return false, unreadable(listOrders)
	}
	return newest.After(state.Baseline) || now.Sub(sweep.To) > remote.SweepContinuity, nil
}

func (s *session) readOrders(ctx context.Context, sweep orderSweep) (page, error) {
	if sweep.To.Before(sweep.From) {
		return page{}, nil
	}
	filter := "creationTime"
	if sweep.AtChanges {
		filter = "changeTime"
	}
	list := call{endpoint: listOrders, query: url.Values{filter + "From": {formatTime(sweep.From)}, filter + "To": {formatTime(sweep.To)}}}
	return s.readPage(ctx, list, "orders", sweep.Position.nextPage(), ordersPage)
}

// compareOrders hands the sweep's next page to the backlog, oldest order first. An order
// whose row cannot be trusted is recovered, so that its state is fetched.
func (s *session) compareOrders(ctx context.Context, sweep *orderSweep, backlog sources.Backlog) (page, error) {
	page, err := s.readOrders(ctx, *sweep)
	if err != nil || len(page.rows) == 0 {
		return page, err
	}
	var listed []sources.ListedOrder
	var doubtful []domain.Webhook
	for _, raw := range page.rows {
		row := rowIn(raw)
		shown := row.Created.time()
		if sweep.AtChanges {
			shown = row.Changed.time()
		}
		if shown.IsZero() {
			shown = sweep.To
		}
		sweep.Newest = domain.Later(sweep.Newest, shown)

		head, err := inbound.Decode[wireOrderHead](raw)
		switch order, readable := head.state(); {
		case row.Code == "" || len(row.Code) > maxIDLength:
			sweep.Nameless = true
		case err != nil || !readable || order.CreatedAt.IsZero() && !sweep.AtChanges:
			doubtful = append(doubtful, s.listedWebhook(row, fmt.Sprintf("%x", sha256.Sum256(raw))))
		default:
			// Two changes can share a second, so the state is part of the key.
			state := fmt.Sprintf("%s %t %s", order.StatusID, order.Paid != nil && *order.Paid, order.UID)
			listed = append(listed, sources.ListedOrder{Order: order, Instance: s.eshopID(), Webhook: s.listedWebhook(row, state)})
		}
	}
	slices.SortStableFunc(listed, func(a, b sources.ListedOrder) int { return a.Order.CreatedAt.Compare(b.Order.CreatedAt) })
	if err := backlog.Compare(ctx, listed); err != nil {
		return page, err
	}
	return page, backlog.Recover(ctx, doubtful)
}

// orderRow is what can be read of a listed order however odd the rest is.
type orderRow struct {
	Code    inbound.Text `json:"code"`
	Created timestamp    `json:"creationTime"`
	Changed timestamp    `json:"changeTime"`
}

func rowIn(raw json.RawMessage) orderRow {
	row, _ := inbound.Decode[orderRow](raw) // what is no object has no code
	return row
}

// listedWebhook makes up the webhook that has a listed order fetched. state sets its repeat key apart.
func (s *session) listedWebhook(row orderRow, state string) domain.Webhook {
	made := notice{EshopID: inbound.Text(s.eshopID()), Event: listedTopic}
	made.Instances.setOnly(string(row.Code))
	if at := domain.Later(row.Created.time(), row.Changed.time()); !at.IsZero() {
		made.Created = timestamp(formatTime(at))
	}
	return domain.Webhook{Topic: listedTopic, RepeatKeys: []string{made.repeatKey() + " " + state}, Body: made.body()}
}
