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
	"notify/app/sources"
	"notify/domain"
)

const (
	ordersPage = 50
	// baselineSpan is how far back the state of orders is noted when a rule first follows their changes.
	baselineSpan = 30 * 24 * time.Hour
	// listLag is the latest stretch that lists are not read for. Webhooks cover it, and are quicker and say more.
	listLag = 5 * time.Second
	// ordersOverlap covers a clock that differs from Shoptet's, and orders saved after the time they show.
	ordersOverlap = 2 * time.Minute
)

var (
	changeEvents = domain.OrderChanges()
	orderEvents  = append([]domain.EventName{domain.OrderCreated}, changeEvents...)
)

// ordersState is how far the order lists have been read.
type ordersState struct {
	// Through is where the last finished sweep that found any order ended.
	Through time.Time `json:"through,omitzero"`
	// Baseline is the newest watermark for which the state of recent orders was noted.
	Baseline time.Time  `json:"baseline,omitzero"`
	Sweep    orderSweep `json:"sweep,omitzero"`
	// Identified says that the recent orders' permanent ids are known. Format 1 did not store them.
	Identified bool `json:"identified,omitempty"`
}

// orderSweep reads the orders created in a period, then those changed in it: an order that was never changed
// has no change time. The period is over, so while it is read orders can leave the lists but not join them.
type orderSweep struct {
	From      time.Time `json:"from"`
	To        time.Time `json:"to"`
	Baseline  time.Time `json:"baseline,omitzero"`
	AtChanges bool      `json:"at_changes,omitempty"`
	Position  position  `json:"position,omitzero"`
	Stepped   time.Time `json:"stepped,omitzero"`
	// Newest is the latest time that a listed order showed.
	Newest time.Time `json:"newest,omitzero"`
	// Nameless says that a row had no code to fetch its order by.
	Nameless bool `json:"nameless,omitempty"`
}

// reached is where the cursor may move when the sweep is finished.
func (o orderSweep) reached() time.Time {
	switch {
	case o.Nameless:
		return o.To.Add(-rereadSpan) // the row is read again for that long
	case o.Newest.IsZero():
		return time.Time{}
	default:
		// Using Shoptet's own times keeps a clock that is ahead from skipping orders still to come.
		return domain.Earlier(o.To, o.Newest.Add(ordersOverlap+time.Second))
	}
}

func (o ordersState) sweptJustNow(now time.Time) bool {
	return recent(o.Sweep.Stepped, now, sweepContinuity)
}

func (o ordersState) nextSweep(since domain.Watermarks, now time.Time) orderSweep {
	first, _ := span(since, orderEvents)
	sweep := orderSweep{From: domain.Later(first, o.Through.Add(-ordersOverlap)), To: now.Add(-listLag), Baseline: o.Baseline}
	if !o.Identified {
		sweep.From = domain.Earlier(sweep.From, domain.Later(first, now.Add(-baselineSpan)))
	}
	if _, newest := span(since, changeEvents); newest.After(o.Baseline) {
		// Later sweeps do not look before the watermarks, so this one must reach them.
		sweep.To, sweep.Baseline = domain.Later(sweep.To, newest), newest
		if start := now.Add(-baselineSpan); start.Before(sweep.From) {
			sweep.From = start
		}
	}
	return sweep
}

// stepOrders reads one page of each list at most. It leaves state as it is if there is nothing to find.
func (s *session) stepOrders(ctx context.Context, state *ordersState, since domain.Watermarks, backlog sources.Backlog) (more bool, err error) {
	if first, _ := span(since, orderEvents); first.IsZero() {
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
	_, newest := span(since, changeEvents)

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
		*state = ordersState{Through: domain.Later(state.Through, sweep.reached()), Baseline: sweep.Baseline, Identified: true}
	}
	if sweep.Nameless {
		return false, unreadable(listOrders)
	}
	return newest.After(state.Baseline) || now.Sub(sweep.To) > sweepContinuity, nil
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
