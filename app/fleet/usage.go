package fleet

import (
	"context"
	"maps"
	"slices"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/domain"
)

// UsageStore reads all shops and what they have used.
type UsageStore interface {
	Now() time.Time
	// EveryShop leaves out the erased ones, and has no order.
	EveryShop(ctx context.Context) ([]app.StoredShop, error)
	// Usage has one shop or, for an empty id, each that used anything in the month, erased ones too.
	Usage(ctx context.Context, shopID string, month domain.Month) (map[string]domain.Usage, error)
}

// Meter reports usage, to invoice by.
type Meter struct {
	Store    UsageStore
	Channels deliver.Channels
}

// UsageReport is one month of all shops.
type UsageReport struct {
	Month domain.Month
	// Channels are all that this build has and any other that was used, sorted.
	Channels []string
	// Shops are in the order of their ids.
	Shops            []ShopUsage
	Events, Messages int
}

// ShopUsage is one shop's month.
type ShopUsage struct {
	Shop     string         `json:"shop"`
	Name     string         `json:"name" doc:"Empty for a shop that is erased or unreadable"`
	Month    string         `json:"month" example:"2027-01"`
	Events   int            `json:"events"`
	Messages int            `json:"messages" doc:"Delivered in the month, each once. Notices and test messages do not count"`
	Channels map[string]int `json:"channels" doc:"The messages by channel"`
}

// Report takes a month such as 2027-01, or else the present one. It lists each shop that existed by then or used anything.
func (m Meter) Report(ctx context.Context, month string) (report UsageReport, err error) {
	report.Month = domain.MonthOf(m.Store.Now())
	if month != "" {
		if report.Month, err = domain.ParseMonth(month); err != nil {
			return report, err
		}
	}
	used, err := m.Store.Usage(ctx, "", report.Month)
	if err != nil {
		return report, err
	}
	shops, err := m.Store.EveryShop(ctx)
	names, end := map[string]string{}, report.Month.Add(1).Start()
	for _, stored := range shops {
		if stored.Shop != nil {
			names[stored.ID] = stored.Shop.Name
		}
		if _, listed := used[stored.ID]; !listed && (stored.Shop == nil || stored.Shop.State.CreatedAt.Before(end)) {
			used[stored.ID] = domain.Usage{}
		}
	}
	channels := slices.Collect(maps.Keys(m.Channels))
	for _, id := range slices.Sorted(maps.Keys(used)) {
		usage := used[id]
		line := ShopUsage{Shop: id, Name: names[id], Month: report.Month.String(), Events: usage.Events, Messages: usage.Messages(), Channels: map[string]int{}}
		maps.Copy(line.Channels, usage.Channels)
		channels = slices.AppendSeq(channels, maps.Keys(usage.Channels))
		report.Shops, report.Events, report.Messages = append(report.Shops, line), report.Events+line.Events, report.Messages+line.Messages
	}
	slices.Sort(channels)
	report.Channels = slices.Compact(channels)
	return report, err
}
