package console

import (
	"net/url"
	"slices"
	"strconv"

	"notify/app"
	"notify/app/health"
	"notify/app/query"
	"notify/domain"
)

type overviewPage struct {
	health.Overview
	Attention []attention
	Chart     chart
	// Typical and Slowest are the times from event to message of half, and of nearly all.
	Typical, Slowest string
	Recent           []activityRow
}

func showOverview(r *request) error {
	if !r.SetUp() && r.form.Get("done") == "" {
		return r.redirect(r.Base() + "/setup")
	}
	overview, err := r.overview()
	if err != nil {
		return err
	}
	recent, err := r.use.Log.Activity(r.ctx, r.Shop.ID, query.ActivityFilter{Page: app.Page{Limit: 5}})
	if err != nil {
		return err
	}
	overview.Chart, overview.Recent = r.chart(overview.Days), mapped(recent.Items, r.activityRow)
	return r.show("overview", "overview", r.t("nav.overview"), overview)
}

func (r *request) overview() (overviewPage, error) {
	overview, err := r.use.Monitor.Overview(r.ctx, r.Shop)
	shown := overviewPage{Overview: overview, Attention: mapped(overview.Concerns, r.attention)}
	r.concerns = shown.Attention
	if typical := overview.Within(50); typical > 0 {
		shown.Typical, shown.Slowest = r.latency(typical), r.latency(overview.Within(95))
	}
	return shown, err
}

type chart struct {
	// Scale labels the lines, from the top.
	Scale []string
	Days  []chartDay
}

type chartDay struct {
	domain.DayCounts
	Weekday, Date, Label, URL string
	// The heights are percentages.
	EventsHeight, DeliveredHeight, FailedHeight float64
}

func (r *request) chart(days []domain.DayCounts) chart {
	const lines, fewestDays = 4, 7
	for len(days) > fewestDays && days[1].Day.Before(r.Shop.State.CreatedAt) {
		days = days[1:]
	}
	limit := 0
	for _, day := range days {
		limit = max(limit, day.Events, day.Delivered+day.DeadLetters)
	}
	step := 1
	for power := 1; step*lines < limit; power *= 10 {
		for _, round := range []int{1, 2, 3, 5, 10} {
			step = round * power
			if step*lines >= limit {
				break
			}
		}
	}
	var shown chart
	for line := lines; line >= 0; line-- {
		shown.Scale = append(shown.Scale, r.number(step*line))
	}
	height := func(count int) float64 {
		if count == 0 {
			return 0
		}
		return max(float64(count*1000/(step*lines))/10, 1) // one failure among thousands still shows
	}
	for _, day := range days {
		date := day.Day.Format(dateInput)
		shown.Days = append(shown.Days, chartDay{
			DayCounts: day, Weekday: r.t("weekday." + strconv.Itoa(int(day.Day.Weekday()))), Date: day.Day.Format(r.t("layout.day")),
			Label: r.t("chart.day", day.Day.Format(r.t("layout.date")), day.Events, day.Delivered, day.DeadLetters),
			URL:   r.Base() + "/activity?from=" + date + "&to=" + date,

			EventsHeight: height(day.Events), DeliveredHeight: height(day.Delivered), FailedHeight: height(day.DeadLetters),
		})
	}
	return shown
}

// SetUp reports whether the shop has all that a first message needs.
func (r *request) SetUp() bool {
	return len(r.Shop.Sources) > 0 && len(r.Shop.Destinations) > 0 && len(r.Shop.Rules) > 0
}

type setupPage struct {
	Step                          int
	Sources, Destinations         []partRow
	SourceTypes, DestinationTypes []typeTile
	Gallery                       []galleryGroup
	To                            []option
}

func showSetup(r *request) error {
	r.form.Values = url.Values{"template": {"new-order"}, "to": mapped(r.Shop.Destinations, func(d domain.Destination) string { return d.ID })}
	return r.showSetupForm()
}

func (r *request) showSetupForm() error {
	overview, err := r.overview()
	if err != nil {
		return err
	}
	return r.show("setup", "overview", r.t("setup.title"), setupPage{
		Step:         slices.Index([]int{len(r.Shop.Sources), len(r.Shop.Destinations), len(r.Shop.Rules), 0}, 0) + 1,
		Sources:      mapped(r.Shop.Sources, func(source domain.Source) partRow { return r.sourceRow(source, overview) }),
		Destinations: mapped(r.Shop.Destinations, r.destinationRow),
		SourceTypes:  r.sourceTiles(), DestinationTypes: r.destinationTiles(), Gallery: r.galleryGroups(false), To: r.destinationOptions(),
	})
}

func adoptTemplates(r *request) error {
	templates, to := r.form.Values["template"], r.form.Values["to"]
	if len(templates) == 0 {
		r.form.wrong("template", r.t("setup.pick_one"))
	}
	if len(to) == 0 {
		r.form.wrong("to", r.t("rule.pick_destination"))
	}
	if len(r.form.Mistakes) == 0 {
		_, err := r.use.Editor.AdoptTemplates(r.ctx, r.editing(), templates, to)
		if err == nil {
			return r.done("", "set_up")
		}
		if err := r.form.take(err, nil); err != nil {
			return err
		}
	}
	return r.showSetupForm()
}
