package process

import (
	"strconv"

	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

// stockEvents compares a product's stock with its last known level, for a source that tells only how much there is.
func stockEvents(view app.View, ids sources.Identifier, in input) (findings, error) {
	signal, detail := in.cmd.Signal, in.result.detail
	found := findings{detail: detail, snapshot: domain.Snapshot{Entity: signal.Entity.Keyed(ids.Key(signal.Entity.ID))}}
	if detail == nil || detail.Stock == nil {
		return found, nil
	}
	entry, err := lastStock(view, in.cmd.Source, found.snapshot.Entity)
	// A level from before the stock was followed may have changed unseen. Like one never seen, it counts as ample.
	followed, _ := in.result.source.State.Since.Span(domain.StockEvents())
	known, watched := domain.StockState{Level: domain.LevelAmple}, entry.ID != 0 && !entry.At.Before(followed)
	if watched {
		known = *entry.Snapshot().Stock
	}
	switch {
	case err != nil:
		return found, err
	// A fetch gives the present level, however late its webhook.
	case watched && (signal.Baseline || !signal.Fetch && signal.At.Before(known.At)):
		found.snapshot.Remark = domain.Because("order.outdated")
		return found, nil
	case signal.Baseline:
		found.snapshot.Remark = domain.Because("stock.first_seen")
	default:
		for _, event := range detail.Stock.Crossings(known.Level) {
			found.occurrences = append(found.occurrences, domain.Occurrence{Name: event, At: signal.At, Transition: strconv.FormatInt(int64(entry.ID), 10)})
		}
		if len(found.occurrences) == 0 {
			found.snapshot.Remark = domain.Because("stock.unchanged")
		}
	}
	found.snapshot.Stock = &domain.StockState{Level: detail.Stock.Level(), At: domain.Earlier(signal.At, in.cmd.Arrived)}
	return found, nil
}

// lastStock finds the entry with a product's last known level. It is empty if there is none.
func lastStock(view app.View, source string, product domain.Entity) (domain.Entry, error) {
	filter := app.EntryFilter{Page: app.Page{Newest: true, Limit: 10}, Subject: product.ID, Types: domain.TypesOf(domain.DetailRead{}, domain.DetailFetched{})}
	for entry, err := range app.Entries(view, filter) {
		if err != nil {
			return domain.Entry{}, err
		}
		if snapshot := entry.Snapshot(); snapshot.Stock != nil && snapshot.Source == source && snapshot.Entity == product {
			return entry, nil
		}
	}
	return domain.Entry{}, nil
}
