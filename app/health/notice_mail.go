package health

import (
	"context"

	"notify/app"
	"notify/domain"
)

// MailStands reports whether a notice that is to be mailed is still true, and still the latest word on its trouble.
// Since only the latest goes, an owner never gets them out of order.
func (m Monitor) MailStands(ctx context.Context, shop *domain.Shop, notice domain.EntryID) (bool, error) {
	view := m.Store.View(ctx, shop.ID)
	entry, err := app.EntryByID(view, notice)
	if err != nil {
		return false, err
	}
	told := domain.ConcernsTold(entry.Fact)
	for _, kind := range domain.TypesOf(domain.ConcernReported{}, domain.ConcernCleared{}) {
		for later, err := range app.Entries(view, app.EntryFilter{Page: app.Page{After: notice}, Rare: kind}) {
			if err != nil || domain.ConcernsTold(later.Fact)[0].Topic == told[0].Topic {
				return false, err
			}
		}
	}
	if _, over := entry.Fact.(domain.ConcernCleared); over {
		return true, nil
	}
	return m.stands(ctx, shop, told)
}
