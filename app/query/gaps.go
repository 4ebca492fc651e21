package query

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"notify/app"
	"notify/domain"
)

// recentDays is how far back gaps are looked for when no time is given.
const recentDays = 14

// maxGaps is how many are returned, and maxGapEntries how many entries of one type are read for them.
const (
	maxGaps       = 20
	maxGapEntries = ScanLimit
)

// Gap is a time in which something that a source had to tell may have been missed.
type Gap struct {
	// Source is empty for a gap of the whole shop.
	Source string
	// Until is zero while it lasts.
	From, Until time.Time
	Why         domain.Reason
}

// Describe says it in one line of English.
func (g Gap) Describe() string {
	if g.Until.IsZero() {
		return fmt.Sprintf("since %s: %s", g.From.UTC().Format(time.RFC3339), g.Why)
	}
	return fmt.Sprintf("from %s to %s: %s", g.From.UTC().Format(time.RFC3339), g.Until.UTC().Format(time.RFC3339), g.Why)
}

// Gaps lists, the latest first, why an order from a period may be unknown. Without a start, the period is the recentDays before its end.
func (l Log) Gaps(ctx context.Context, shopID string, since, until time.Time) ([]Gap, error) {
	view := l.Store.View(ctx, shopID)
	shop, err := view.Shop()
	if err != nil {
		return nil, err
	}
	if since.IsZero() {
		since = cmp.Or(until, l.Store.Now()).Add(-recentDays * domain.Day)
	}
	// Refusals are logged up to an hour after they happened.
	period := app.Page{Since: since}
	if !until.IsZero() {
		period.Until = until.Add(time.Hour)
	}
	var gaps []Gap
	for _, kind := range []struct {
		fact domain.Fact
		page app.Page
		gaps func([]domain.Entry) []Gap
	}{
		{domain.WebhooksRefused{}, period, refusalGaps},
		{domain.WebhookUnreadable{}, app.Page{Since: since, Until: until}, unreadableGaps},
		{domain.WebhooksVanished{}, app.Page{Since: since}, vanishedGaps},
		// A state may have begun long before the period.
		{domain.SourceChecked{}, app.Page{}, troubleGaps},
		{domain.InstallStatusChanged{}, app.Page{}, troubleGaps},
		{domain.ShopChanged{}, app.Page{}, func(entries []domain.Entry) []Gap { return switchGaps(shop, entries) }},
	} {
		var entries []domain.Entry
		kind.page.Newest = true
		for entry, err := range app.Entries(view, app.EntryFilter{Page: kind.page, Rare: kind.fact.Type()}) {
			if err != nil {
				return nil, err
			}
			entries = append(entries, entry)
			if len(entries) == maxGapEntries {
				break
			}
		}
		gaps = append(gaps, kind.gaps(entries)...)
	}
	present, err := l.concernGaps(ctx, shop, gaps)
	if err != nil {
		return nil, err
	}
	down, err := l.downtimeGaps(ctx, shop)
	if err != nil {
		return nil, err
	}
	gaps = slices.DeleteFunc(slices.Concat(gaps, present, down), func(gap Gap) bool {
		return !gap.Until.IsZero() && gap.Until.Before(since) || !until.IsZero() && !gap.From.Before(until)
	})
	slices.SortStableFunc(gaps, func(a, b Gap) int { return cmp.Or(b.From.Compare(a.From), cmp.Compare(a.Why.String(), b.Why.String())) })
	return gaps[:min(len(gaps), maxGaps)], nil
}

// The functions below take entries newest first.

type gapCause struct {
	source string
	fault  domain.Fault
}

// summed makes one gap of all the entries with the same cause.
func summed(entries []domain.Entry, read func(domain.Entry) (gapCause, int, time.Time), why func(gapCause, int) domain.Reason) []Gap {
	gaps, counts := map[gapCause]Gap{}, map[gapCause]int{}
	for _, entry := range entries {
		cause, count, from := read(entry)
		counts[cause] += count
		gaps[cause] = Gap{Source: cause.source, From: from, Until: cmp.Or(gaps[cause].Until, entry.At), Why: why(cause, counts[cause])}
	}
	return slices.Collect(maps.Values(gaps))
}

func refusalGaps(entries []domain.Entry) []Gap {
	return summed(entries, func(entry domain.Entry) (gapCause, int, time.Time) {
		refused, _ := entry.Fact.(domain.WebhooksRefused)
		return gapCause{refused.Source, refused.Fault}, refused.Count, refused.Since
	}, func(cause gapCause, count int) domain.Reason {
		return domain.Because("gap.refused", count, cause.source, cause.fault.Reason())
	})
}

func unreadableGaps(entries []domain.Entry) []Gap {
	return summed(entries, func(entry domain.Entry) (gapCause, int, time.Time) {
		unreadable, _ := entry.Fact.(domain.WebhookUnreadable)
		return gapCause{source: unreadable.Source}, 1, entry.At
	}, func(cause gapCause, count int) domain.Reason {
		return domain.Because("gap.unreadable", count, cause.source)
	})
}

func vanishedGaps(entries []domain.Entry) (gaps []Gap) {
	for _, entry := range entries {
		vanished, _ := entry.Fact.(domain.WebhooksVanished)
		gaps = append(gaps, Gap{Source: vanished.Source, From: vanished.Since, Until: entry.At, Why: vanished.Reason()})
	}
	return gaps
}

// troubleGaps has each bad state last until the next entry about the same thing.
func troubleGaps(entries []domain.Entry) (gaps []Gap) {
	type matter struct {
		source     string
		catchingUp bool
	}
	next := map[matter]time.Time{}
	for _, entry := range entries {
		var about matter
		var why domain.Reason
		switch fact := entry.Fact.(type) {
		case domain.SourceChecked:
			about = matter{fact.Source, fact.CatchingUp}
			if fact.Problem != nil {
				why = domain.Because("gap.trouble", fact.Source, fact.Problem.Fault.With(fact.Problem.Detail))
			}
		case domain.InstallStatusChanged:
			about = matter{source: fact.Source}
			if fact.InstallStatus == domain.Suspended || fact.InstallStatus == domain.Uninstalled {
				why = domain.Because("gap.add_on", fact.Source)
			}
		}
		if !why.IsZero() {
			gaps = append(gaps, Gap{Source: about.source, From: entry.At, Until: next[about], Why: why})
		}
		next[about] = entry.At
	}
	return gaps
}

// switchGaps finds when sources were off or removed. The log says only that a switch was turned, so it works back from how they are now.
func switchGaps(shop *domain.Shop, entries []domain.Entry) (gaps []Gap) {
	off, next := map[string]bool{}, map[string]time.Time{}
	for _, source := range shop.Sources {
		off[source.ID] = source.Disabled
	}
	for _, entry := range entries {
		changed, _ := entry.Fact.(domain.ShopChanged)
		for _, change := range changed.Changes {
			id, switched := change.ID, slices.Contains(change.Fields, "enabled")
			if change.Part != domain.PartSource || change.Action == domain.Changed && !switched {
				continue
			}
			isOff, known := off[id]
			switch {
			case change.Action == domain.Removed:
				gaps = append(gaps, Gap{Source: id, From: entry.At, Until: next[id], Why: domain.Because("gap.removed", id)})
				delete(off, id) // how its switch stood is not known
			case isOff:
				gaps = append(gaps, Gap{Source: id, From: entry.At, Until: next[id], Why: domain.Because("gap.off", id)})
				off[id] = false
			case known:
				off[id] = true
			}
			next[id] = entry.At
		}
	}
	return gaps
}
