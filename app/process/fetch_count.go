package process

import (
	"context"

	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

// fitToRules drops the contacts in a fetched detail that no rule uses, and adds the count of orders if one uses that.
func (f Fetcher) fitToRules(ctx context.Context, shop *domain.Shop, result fetched, failures int) (fetched, error) {
	if result.detail != nil {
		result.detail.DropUnusedContacts(f.Rules.For(shop).Uses)
	}
	if f.needsCount(shop, result.source, result.detail) {
		return f.withCount(ctx, shop, result, failures)
	}
	return result, nil
}

// needsCount reports whether a rule uses the number of the buyer's orders, and the source can be asked for it.
func (f Fetcher) needsCount(shop *domain.Shop, source domain.Source, detail *domain.Detail) bool {
	_, counts := f.Sources[source.Type].(sources.OrderCounter)
	return counts && detail != nil && detail.Order != nil && detail.Order.Customer.Email != "" &&
		f.Sources.HasAPI(source) && source.State.Bar() == "" && f.Rules.For(shop).Uses(domain.OrderCountVariable)
}

// withCount adds that number to an order. The order waits for it only through a rate
// limit and one failure, and is then announced without it.
func (f Fetcher) withCount(ctx context.Context, shop *domain.Shop, result fetched, failures int) (fetched, error) {
	ctx, cancel := context.WithTimeout(ctx, app.CallTimeout)
	defer cancel()
	counter, order := f.Sources[result.source.Type].(sources.OrderCounter), result.detail.Order
	connection := sources.NewSession(f.Store, f.Sources, shop.ID, result.source)
	count, err := counter.CountOrders(ctx, connection, *order)
	order.Customer.OrderCount, result.throttle = count, domain.Later(result.throttle, connection.ThrottledUntil())
	problem, err := sources.ProblemIn(err)
	if fault := sources.FaultOf(problem); fault == domain.FaultSourceBusy || fault == domain.FaultSourceDown && failures == 0 {
		result.detail, result.problem = nil, problem
	}
	return result, err
}
