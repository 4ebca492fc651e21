package shops

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"notify/app"
	"notify/domain"
)

// What RecentValues reads and gives, so that it costs the same on any log.
const (
	recentEntries = 150
	recentItems   = 10_000
	maxOffers     = 200
	maxOfferBytes = 200
)

// offeredNames are the last parts of the variables that have few values, and none about a person.
// Each leads to the name that it shares its values with.
var offeredNames = map[string]string{
	"status": "status", "previous_status": "status", "currency": "currency", "country": "country",
	"payment_method": "method", "method": "method", "shipping_method": "shipping_method", "sales_channel": "sales_channel",
	"coupons[]": "coupons", "coupons": "coupons", "tags[]": "tags", "tags": "tags",
	"supplier": "supplier", "brand": "brand", "sku": "sku", "location": "location",
}

func offeredName(variable string) string {
	return offeredNames[variable[strings.LastIndex(variable, ".")+1:]]
}

// Offered reports whether RecentValues looks at a variable.
func Offered(variable string) bool { return offeredName(variable) != "" }

// RecentValues counts the values that the latest entities of one kind had.
type RecentValues map[string]map[string]int

// Of lists a variable's most frequent values, in alphabetical order.
func (v RecentValues) Of(variable string) []string {
	counts := v[offeredName(variable)]
	values := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	values = values[:min(len(values), maxOffers)]
	slices.SortStableFunc(values, func(a, b string) int { return cmp.Compare(domain.FoldText(a), domain.FoldText(b)) })
	return values
}

func (v RecentValues) count(name string, values ...string) {
	for _, value := range values {
		if value = strings.TrimSpace(value); value == "" || len(value) > maxOfferBytes {
			continue
		}
		if v[name] == nil {
			v[name] = map[string]int{}
		}
		v[name][value]++
	}
}

func (v RecentValues) addOrder(order *domain.Order) {
	v.count("status", order.Status, order.PreviousStatus)
	v.count("currency", order.Currency)
	v.count("method", order.PaymentMethod)
	v.count("shipping_method", order.ShippingMethod)
	v.count("sales_channel", order.SalesChannel)
	v.count("coupons", order.Coupons...)
	v.count("tags", order.Tags...)
	for _, address := range []*domain.Address{order.ShippingAddress, order.BillingAddress} {
		if address != nil {
			v.count("country", address.Country)
		}
	}
	for _, item := range order.Items {
		v.count("supplier", item.Supplier)
		v.count("brand", item.Brand)
		v.count("sku", item.SKU)
		v.count("location", item.Location)
	}
}

// addDetail returns how many items it has read.
func (v RecentValues) addDetail(detail domain.Detail) (items int) {
	transfer, document := cmp.Or(detail.Payment, detail.Refund, detail.Dispute), cmp.Or(detail.Invoice, detail.CreditNote)
	switch {
	case detail.Order != nil:
		v.addOrder(detail.Order)
		return len(detail.Order.Items)
	case transfer != nil:
		v.count("status", transfer.Status)
		v.count("currency", transfer.Currency)
		v.count("method", transfer.Method)
	case document != nil:
		v.count("currency", document.Currency)
	case detail.Product != nil:
		v.count("brand", detail.Product.Brand)
		v.count("sku", detail.Product.SKU)
		v.count("currency", detail.Product.Currency)
	case detail.Stock != nil:
		v.count("sku", detail.Stock.SKU)
	case detail.Shipment != nil:
		v.count("status", detail.Shipment.Status)
	}
	return 0
}

// RecentValues reads the shop's latest events of one kind, and the latest webhooks that no rule listened to.
func (b *Backtester) RecentValues(ctx context.Context, shop *domain.Shop, kind domain.Kind) (RecentValues, error) {
	view, values := b.Store.View(ctx, shop.ID), RecentValues{}
	names := slices.DeleteFunc(domain.Catalogue(), func(name domain.EventName) bool { return name.Kind() != kind })
	entries, err := latestEvents(view, names, recentEntries)
	if err != nil {
		return nil, err
	}
	headlines, err := view.Entries(app.EntryFilter{Page: app.Page{Newest: true, Limit: recentEntries}, Headlines: true})
	if err != nil {
		return nil, err
	}
	ignored := slices.DeleteFunc(headlines, func(entry domain.Entry) bool {
		fact, isIgnored := entry.Fact.(domain.WebhookIgnored)
		return !isIgnored || len(fact.Events) > 0 && fact.Events[0].Kind() != kind
	})
	past, items := history{sources: b.Validator.Sources, view: view, shop: shop}, 0
	for _, entry := range slices.Concat(entries, ignored) {
		details, err := past.detailsOf(entry, kind)
		if err != nil {
			return nil, err
		}
		for _, detail := range details {
			items += values.addDetail(detail)
		}
		if items >= recentItems {
			break
		}
	}
	return values, nil
}

// detailsOf gives an event's detail, or those that an ignored webhook carried.
func (p history) detailsOf(entry domain.Entry, kind domain.Kind) (details []domain.Detail, err error) {
	if raised, isEvent := entry.Fact.(domain.EventRaised); isEvent {
		event, err := app.LoggedEvent(p.view, raised.EventRef)
		return []domain.Detail{event.Detail}, err
	}
	ignored, _ := entry.Fact.(domain.WebhookIgnored)
	signals, err := p.signals(ignored.Source, domain.Entry{ID: entry.Trace, At: entry.At})
	for _, signal := range signals {
		if signal.Detail != nil && signal.Entity.Kind == kind {
			details = append(details, *signal.Detail)
		}
	}
	return details, err
}
