package health

import (
	"slices"
	"time"

	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

const (
	week = 7 * domain.Day
	// comparedWeeks is how many earlier weeks show what is usual.
	comparedWeeks = 4
	// usualPeriods is in how many quarters of an hour a source must usually send for its silence to be no chance.
	// Counting periods, not webhooks, keeps an import or a mass edit from passing for trade.
	usualPeriods = 12
	// longestSilence is for how long a silence is remembered.
	longestSilence = 52 * week
)

// silence compares the time since a source last sent with the same days and hours of earlier weeks, so that nights,
// weekends and a small shop's long gaps raise nothing.
func (a *assessment) silence(source domain.Source) domain.Concern {
	measure := domain.MeasureWebhooks(source.ID)
	last := read(a.Store.LastActivePeriod(a.ctx, a.shop.ID, measure, a.now.Add(-longestSilence)))(a)
	since := last.Add(domain.StatisticsPeriod)
	if last.IsZero() || len(a.Rules.Needs(a.shop, source.ID)) == 0 {
		return domain.Concern{}
	}
	if earliest := since.Add(usualPeriods * domain.StatisticsPeriod); a.now.Before(earliest) {
		a.mayFallSilent(earliest)
		return domain.Concern{}
	}
	// A longer silence is judged by its first weeks.
	zone, until := a.shop.Zone(), domain.Earlier(a.now, since.Add(comparedWeeks*week))
	first := int(until.Sub(since)/week) + 1
	var usual []int
	for weeks := first; weeks < first+comparedWeeks; weeks++ {
		from, to := since.In(zone).AddDate(0, 0, -7*weeks), until.In(zone).AddDate(0, 0, -7*weeks)
		periods := read(a.Store.ActivePeriods(a.ctx, a.shop.ID, measure, from, to))(a)
		if periods == 0 && read(a.Store.ActivePeriods(a.ctx, a.shop.ID, measure, from.Add(-comparedWeeks*week), from))(a) == 0 {
			break // its history begins later
		}
		usual = append(usual, periods)
	}
	if !unusual(usual) || a.Sources.HasAPI(source) && a.catchesUp(source, since) {
		// Each further period of silence adds at most one to what is usual, just after it begins.
		lacking := max(usualPeriods-slices.Max(append(usual, 0)), 1)
		a.mayFallSilent(a.now.Add(-time.Microsecond).Truncate(domain.StatisticsPeriod).Add(time.Duration(lacking)*domain.StatisticsPeriod + time.Second))
		return domain.Concern{}
	}
	return domain.Concern{Kind: domain.ConcernQuiet, Since: since, Latest: domain.Mark{At: since}, Dismissible: true}
}

func (a *assessment) mayFallSilent(at time.Time) {
	if a.quietFrom.IsZero() || at.Before(a.quietFrom) {
		a.quietFrom = at
	}
}

// unusual takes the lower median, so that one week's campaign is not the measure. A single week must be twice as clear.
func unusual(periods []int) bool {
	slices.Sort(periods)
	switch len(periods) {
	case 0:
		return false
	case 1:
		return periods[0] >= 2*usualPeriods
	}
	return periods[(len(periods)-1)/2] >= usualPeriods
}

// catchesUp reports whether a source's API is making good what its webhooks did not bring, as after Notify was down.
func (a *assessment) catchesUp(source domain.Source, since time.Time) bool {
	filter := app.EntryFilter{Page: app.Page{Newest: true, Limit: 20}, Rare: domain.WebhookRecovered{}.Type()}
	return read(a.view.LaneBusy(sources.UpkeepLane(source.ID)))(a) ||
		slices.ContainsFunc(read(a.view.Entries(filter))(a), func(entry domain.Entry) bool {
			return entry.Arrival().Source == source.ID && entry.At.After(since) && a.now.Sub(entry.At) < domain.Day
		})
}
