package woocommerce

import (
	"context"
	"net/url"
	"slices"
	"time"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

const (
	ordersRoute    = "orders"
	customersRoute = "customers"
	productsRoute  = "products"
	reviewsRoute   = "products/reviews"

	// widestZone is how far a shop's clock can be behind UTC.
	widestZone = 12 * time.Hour
)

// catchUp is one step through a shop's lists.
type catchUp struct {
	*session
	backlog sources.Backlog
	// state has the watermarks of orders by the site's clock.
	state domain.SourceState
}

// CatchUp reads the orders first at every step, so that a long list of products does not hold them up.
func (a *Source) CatchUp(ctx context.Context, connection sources.Connection, backlog sources.Backlog) (bool, error) {
	s, err := a.open(connection)
	if err != nil {
		return false, err
	}
	source := s.Memory.Lag.bySiteClock(connection.Source())
	c := catchUp{session: s, backlog: backlog, state: source.State}
	if c.state.Instance != "" && c.state.Instance != instanceOf(source) {
		return false, nil // the check that moves the watermarks for a new site is still to come
	}
	lists, counting := c.lists(), c.stocktakingDue()
	if !counting {
		lists = append(lists, c.productList())
	}
	more, err := s.Memory.Scans.Step(ctx, source, s.Now(), lists, func(scans remote.Scans) error {
		return s.Remember(ctx, func(stored *memory) { stored.Scans = scans })
	})
	if more || !counting || err != nil && !remote.SpoilsOnlyItsList(err) {
		return more, err
	}
	if err := c.takeStock(ctx); err != nil {
		return false, err
	}
	return true, err
}

func (c catchUp) lists() []remote.List {
	// Customers cannot be asked for by date. Reviews can, but only by the shop's clock, and those that await approval are left out by default.
	customers := func(time.Time) call {
		return get(customersRoute, url.Values{"orderby": {"registered_date"}, "order": {"desc"}})
	}
	reviews := func(from time.Time) call {
		return get(reviewsRoute, url.Values{"after": {from.Add(-widestZone - time.Second).UTC().Format(gmtLayout)}, "status": {"all"}})
	}
	return []remote.List{
		{
			Name: "orders", Events: append(domain.OrderChanges(), domain.OrderCreated, domain.RefundRecorded), Compared: domain.OrderChanges(),
			OldestFirst: true, Read: c.changed(get(ordersRoute, nil), c.takeOrders),
		},
		{
			Name: "bin", Events: []domain.EventName{domain.OrderDeleted},
			OldestFirst: true, Read: c.changed(get(ordersRoute, url.Values{"status": {binned}}), c.takeBinned),
		},
		{Name: "customers", Events: []domain.EventName{domain.CustomerCreated}, Read: c.added(customers, c.takeCustomers)},
		{Name: "reviews", Events: []domain.EventName{domain.ReviewCreated}, Read: c.added(reviews, c.takeReviews)},
	}
}

// isNews reports whether something that happened at a time is to be announced, if its webhook was missed.
func (c catchUp) isNews(event domain.EventName, at time.Time) bool {
	return c.state.Since.Covers(event, at) && !at.Before(c.state.ListsFrom)
}

// takeOrders has the orders' states compared. One whose row cannot be read is recovered, so that a fetch tells.
func (c catchUp) takeOrders(ctx context.Context, rows []row) (int, error) {
	since := c.Connection.Source().State.Since
	var listed []sources.ListedOrder
	var recovered []domain.Webhook
	for _, row := range rows {
		sent, err := inbound.Decode[order](row.raw)
		var state *domain.Order
		if err == nil {
			state, err = sent.describe()
		}
		switch {
		case sent.draft() || sent.Status == binned:
			continue
		case err != nil || state.Status == "":
			recovered = append(recovered, listedOrder(row, inbound.Digest(row.raw)))
			continue
		case unfilled(state) && c.Now().Sub(row.modified) < fillingTime:
			continue // the next sweep overlaps this one
		}
		inbound.Shorten(row.raw, domain.Signal{Detail: &domain.Detail{Order: state}})
		listed = append(listed, listedState(row, *state))
		// Comparing goes by Notify's own watermarks, so a site whose clock is behind has its first orders taken for old ones.
		if !since.Covers(domain.OrderCreated, row.created) && c.isNews(domain.OrderCreated, row.created) {
			recovered = append(recovered, listedCreation(row))
		}
		// An order from before the source was added may have no known state to compare, but its payment has a date.
		if paidAt := sent.paidAt(); !since.Covers(domain.OrderPaid, row.created) && c.isNews(domain.OrderPaid, paidAt) {
			recovered = append(recovered, listedPayment(row, paidAt))
		}
		if c.isNews(domain.RefundRecorded, row.modified) {
			for _, refund := range slices.Backward(sent.refunds()) {
				recovered = append(recovered, listedRefund(row, refund))
			}
		}
	}
	slices.SortStableFunc(listed, func(a, b sources.ListedOrder) int { return a.Order.CreatedAt.Compare(b.Order.CreatedAt) })
	if len(listed) > 0 {
		if err := c.backlog.Compare(ctx, listed); err != nil {
			return 0, err
		}
	}
	return len(rows), c.backlog.Recover(ctx, recovered)
}

func (c catchUp) takeBinned(ctx context.Context, rows []row) (int, error) {
	var recovered []domain.Webhook
	for _, row := range rows {
		// A plug-in that overrides the filter must not have every order announced as deleted.
		if sent, _ := inbound.Decode[struct{ Status string }](row.raw); sent.Status == binned {
			recovered = append(recovered, listedDeletion(row))
		}
	}
	return len(rows), c.backlog.Recover(ctx, recovered)
}

func (c catchUp) takeCustomers(ctx context.Context, rows []row) error {
	var recovered []domain.Webhook
	for _, row := range rows {
		sent, _ := inbound.Decode[customer](row.raw) // a row with an id is an object
		recovered = append(recovered, madeUp(customerListed, row.key(), sent))
	}
	return c.backlog.Recover(ctx, recovered)
}

func (c catchUp) takeReviews(ctx context.Context, rows []row) error {
	var recovered []domain.Webhook
	for _, row := range rows {
		sent, _ := inbound.Decode[review](row.raw) // a row with an id is an object
		if sent.discarded() {
			continue
		}
		if err := c.nameProduct(ctx, &sent); err != nil {
			return err
		}
		recovered = append(recovered, madeUp(reviewListed, row.key(), sent))
	}
	return c.backlog.Recover(ctx, recovered)
}

// hasTime reports whether a step can afford another call that could be left for the next.
func hasTime(ctx context.Context) bool {
	const reserve = 10 * time.Second
	deadline, limited := ctx.Deadline()
	return !limited || time.Until(deadline) > reserve
}
