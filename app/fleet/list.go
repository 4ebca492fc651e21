package fleet

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"notify/app"
	"notify/app/health"
	"notify/domain"
)

// ListStore reads across shops, in a few queries however many there are.
type ListStore interface {
	UsageStore
	View(ctx context.Context, shopID string) app.View
	// LastEvents has when the latest event was raised in one shop or, for an empty id, in each.
	LastEvents(ctx context.Context, shopID string) (map[string]time.Time, error)
}

// Lister lists the shops for their operator.
type Lister struct {
	Store   ListStore
	Monitor health.Monitor
}

// Query selects some of the shops. What is left empty selects all.
type Query struct {
	// Search is a part of the id, the name or an owner's address.
	Search   string
	Statuses []Status
	// Skip and Limit select a page.
	Skip, Limit int
}

// Listing is a page of the list.
type Listing struct {
	Shops []Summary
	// Total counts all that the query selects, and Counts all that its search finds, whatever their status.
	Total  int
	Counts map[Status]int
	// Next is the Skip of the next page, or zero on the last.
	Next int
}

// List gives the worst shops first, and among equals the busiest.
func (l Lister) List(ctx context.Context, query Query) (Listing, error) {
	stored, err := l.Store.EveryShop(ctx)
	if err != nil {
		return Listing{}, err
	}
	search := domain.Fold(strings.TrimSpace(query.Search))
	all, err := l.summarize(ctx, slices.DeleteFunc(stored, func(shop app.StoredShop) bool { return !matches(shop, search) }))
	if err != nil {
		return Listing{}, err
	}
	listing := Listing{Counts: map[Status]int{}}
	for _, shop := range all {
		listing.Counts[shop.Status]++
	}
	if len(query.Statuses) > 0 {
		all = slices.DeleteFunc(all, func(shop Summary) bool { return !slices.Contains(query.Statuses, shop.Status) })
	}
	order := Statuses()
	slices.SortFunc(all, func(a, b Summary) int {
		return cmp.Or(slices.Index(order, a.Status)-slices.Index(order, b.Status), len(b.Concerns)-len(a.Concerns), b.Events-a.Events, cmp.Compare(a.Shop, b.Shop))
	})
	skip := min(max(query.Skip, 0), len(all))
	listing.Total, listing.Shops = len(all), all[skip:]
	if query.Limit > 0 && len(listing.Shops) > query.Limit {
		listing.Shops, listing.Next = listing.Shops[:query.Limit], skip+query.Limit
	}
	return listing, nil
}

func matches(stored app.StoredShop, search string) bool {
	found := func(text string) bool { return strings.Contains(domain.Fold(text), search) }
	return search == "" || found(stored.ID) || stored.Shop != nil && (found(stored.Shop.Name) || slices.ContainsFunc(stored.Shop.Owners, found))
}

func (l Lister) summarize(ctx context.Context, shops []app.StoredShop) ([]Summary, error) {
	// Fewer than the store has connections for reading, so that a server's own work goes on.
	const shopsAtOnce = 3
	traffic, err := l.traffic(ctx, "")
	if err != nil {
		return nil, err
	}
	survey, err := l.Monitor.Survey(ctx)
	if err != nil {
		return nil, err
	}
	summaries := make([]Summary, len(shops))
	var workers errgroup.Group
	for worker := range shopsAtOnce {
		workers.Go(func() error {
			for i := worker; i < len(shops) && ctx.Err() == nil; i += shopsAtOnce {
				summaries[i] = summaryOf(shops[i], traffic, func(used int) ([]domain.ConcernKind, error) { return survey.Kinds(ctx, shops[i].Shop, used) })
			}
			return ctx.Err()
		})
	}
	return summaries, workers.Wait()
}

// Detail is one shop, with its concerns in full.
type Detail struct {
	Summary
	Owners    []string
	Attention []domain.Concern
}

// Describe fails with domain.NotFound, but describes a shop that is unreadable.
func (l Lister) Describe(ctx context.Context, shopID string) (detail Detail, err error) {
	stored := app.StoredShop{ID: shopID}
	if stored.Shop, stored.Unreadable = l.Store.View(ctx, shopID).Shop(); domain.CodeOf(stored.Unreadable) == domain.NotFound {
		return detail, stored.Unreadable
	}
	traffic, err := l.traffic(ctx, shopID)
	if err != nil {
		return detail, err
	}
	if stored.Unreadable == nil {
		detail.Owners = stored.Shop.Owners
	}
	detail.Summary = summaryOf(stored, traffic, func(int) (_ []domain.ConcernKind, err error) {
		detail.Attention, err = l.Monitor.Concerns(ctx, stored.Shop)
		return health.KindsOf(detail.Attention), err
	})
	return detail, nil
}

// traffic reads one shop's or, for an empty id, all shops'.
func (l Lister) traffic(ctx context.Context, shopID string) (t traffic, err error) {
	if t.usage, err = l.Store.Usage(ctx, shopID, domain.MonthOf(l.Store.Now())); err == nil {
		t.lastEvents, err = l.Store.LastEvents(ctx, shopID)
	}
	return t, err
}
