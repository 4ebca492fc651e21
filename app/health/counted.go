package health

import (
	"context"
	"slices"

	"notify/app"
	"notify/domain"
)

// Counted returns the entries of the failed or skipped messages that a concern counts, oldest first.
func (m Monitor) Counted(ctx context.Context, shop *domain.Shop, kind domain.ConcernKind, about string) (entries []domain.EntryID, err error) {
	a, key := m.begin(ctx, shop), domain.Concern{Kind: kind, About: about}.Key()
	lost := a.lost(kind, about)
	if len(lost) == 0 || a.err != nil {
		return nil, a.err
	}
	filter := app.DeliveryFilter{Statuses: []domain.DeliveryStatus{domain.DeadLetter, domain.Skipped}, Destination: about}
	for delivery, err := range app.Deliveries(a.view, filter) {
		if err != nil {
			return nil, err
		}
		among := slices.ContainsFunc(lost, func(group app.DeliveryGroup) bool {
			return group.Status == delivery.Status && group.Fault == delivery.Fault
		})
		if mark := (domain.Mark{Entry: delivery.Entry, At: delivery.UpdatedAt}); among && delivery.Notice == "" && mark.After(shop.State.Dismissed[key]) {
			entries = append(entries, delivery.Entry)
		}
	}
	return entries, nil
}
