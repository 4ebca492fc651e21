package console

import (
	"net/url"
	"slices"
	"strconv"

	"notify/app"
	"notify/app/health"
	"notify/app/query"
	"notify/app/rules"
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

// attention is a concern with the step that fixes it.
type attention struct {
	Tone, Title, Text string
	Open              link
	// Replay, if set, is the status of the messages to Destination that a button sends again.
	Replay      domain.DeliveryStatus
	Destination string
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
	if typical := overview.Within(50); typical > 0 {
		shown.Typical, shown.Slowest = r.latency(typical), r.latency(overview.Within(95))
	}
	return shown, err
}

func (r *request) attention(concern health.Concern) attention {
	key := "concern." + string(concern.Kind)
	shown := attention{Tone: "bad", Destination: concern.About, Title: r.t(key, concern.Count, concern.About),
		Text: r.or(key+".text", r.problemText(concern.Fault, concern.Detail))}
	failed := func(status domain.DeliveryStatus) string {
		return "/activity?" + url.Values{"destination": {concern.About}, "status": {string(status)}}.Encode()
	}
	var path, label string
	switch concern.Kind {
	case health.ConcernSource, health.ConcernRefused:
		path, label = "/sources/"+concern.About, "concern.open_source"
	case health.ConcernNoRules:
		path, label, shown.Tone = "/rules", "nav.rules", "warn"
	case health.ConcernBrokenRule:
		path, label = "/rules/"+concern.About, "concern.open_rule"
	case health.ConcernPaused:
		path, label = "/destinations/"+concern.About, "concern.open_destination"
	case health.ConcernUnconfirmed:
		path, label, shown.Tone = "/destinations/"+concern.About, "concern.open_recipients", "warn"
	case health.ConcernUnreadable:
		path, label, shown.Tone = "/activity/"+concern.Entry.String(), "concern.show", "warn"
	case health.ConcernRetrying:
		path, label, shown.Tone = failed(domain.Retrying), "concern.show", "warn"
	case health.ConcernOutage:
		path, label, shown.Tone = failed(domain.Held), "concern.show", "warn"
	case health.ConcernDeadLetters:
		path, label, shown.Replay = failed(domain.DeadLetter), "concern.show", domain.DeadLetter
	case health.ConcernSkipped:
		path, label, shown.Replay, shown.Tone = failed(domain.Skipped), "concern.show", domain.Skipped, "warn"
	}
	shown.Open = link{r.t(label), r.Base() + path}
	return shown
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
	Gallery                       []rules.GalleryRule
	To                            []option
}

func showSetup(r *request) error {
	r.form.Values = url.Values{"template": {"new-order"}, "to": mapped(r.Shop.Destinations, func(d domain.Destination) string { return d.ID })}
	return r.showSetupForm()
}

func (r *request) showSetupForm() error {
	return r.show("setup", "overview", r.t("setup.title"), setupPage{
		Step:    slices.Index([]int{len(r.Shop.Sources), len(r.Shop.Destinations), len(r.Shop.Rules), 0}, 0) + 1,
		Sources: mapped(r.Shop.Sources, r.sourceRow), Destinations: mapped(r.Shop.Destinations, r.destinationRow),
		SourceTypes: r.sourceTiles(), DestinationTypes: r.destinationTiles(), Gallery: r.usableGallery(), To: r.destinationOptions(),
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
