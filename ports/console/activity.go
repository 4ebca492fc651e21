package console

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"notify/app"
	"notify/app/query"
	"notify/domain"
)

const (
	activityPageSize = 30
	dateInput        = time.DateOnly
	// unsent is the filter for all that can be sent again.
	unsent = "unsent"
)

// filterNames are the fields of the activity's filter.
var filterNames = []string{"q", "event", "destination", "status", "from", "to"}

type activityPage struct {
	Rows                   []activityRow
	Events                 []optionGroup
	Destinations, Statuses []option
	Filtered, Narrowed     bool
	// Filter has the fields that are set, for the form that sends again.
	Filter url.Values
	// Search is what was typed, and Found what it stands for.
	Search string
	Found  query.Found
	// Gaps may explain why nothing was found.
	Gaps []gapRow
	// CanReplay says that something on any of the filter's pages can be sent again.
	CanReplay     bool
	Older, Export string
	// Unsure says that Older may lead to nothing.
	Unsure bool
}

type gapRow struct{ When, Text, URL string }

func (r *request) filterValues() url.Values {
	values := url.Values{}
	for _, name := range filterNames {
		if value := r.form.text(name); value != "" {
			values.Set(name, value)
		}
	}
	return values
}

func (r *request) activityFilter() query.ActivityFilter {
	f := &r.form
	filter := query.ActivityFilter{
		Page:   app.Page{Before: entryID(f.Get("before")), Limit: activityPageSize},
		Search: f.text("q"), Event: domain.EventName(f.Get("event")), Destination: f.Get("destination"),
	}
	switch status := domain.DeliveryStatus(f.Get("status")); {
	case status == unsent:
		filter.Statuses = []domain.DeliveryStatus{domain.DeadLetter, domain.Skipped}
	case status != "":
		filter.Statuses = []domain.DeliveryStatus{status}
	}
	midnight := func(name string, days int) time.Time {
		day, err := time.ParseInLocation(dateInput, f.text(name), r.Shop.Zone())
		if err != nil {
			if f.text(name) != "" {
				f.wrong(name, r.t("form.not_date"))
			}
			return time.Time{}
		}
		return domain.ClockTime(0).On(domain.AddDays(day, days))
	}
	filter.Since, filter.Until = midnight("from", 0), midnight("to", 1)
	return filter
}

func showActivity(r *request) error {
	f, filter := &r.form, r.activityFilter()
	found, err := r.use.Log.Activity(r.ctx, r.Shop.ID, filter)
	if err != nil {
		return err
	}
	shown := activityPage{
		Rows: mapped(found.Items, r.activityRow), Older: r.olderURL(found.Next), Unsure: found.Unsure,
		Filter: r.filterValues(), Search: filter.Search, Found: found.Found,
		Events:   r.eventGroups(allEvents(), func(name string) bool { return name == f.Get("event") }),
		Narrowed: f.Get("event")+f.Get("destination")+f.Get("status")+f.Get("from")+f.Get("to") != "",
		Export:   r.Base() + "/activity.csv" + r.queryWith("before", ""),

		Destinations: []option{{Label: r.t("filter.all")}},
		Statuses:     []option{{Label: r.t("filter.all")}, {Value: unsent, Label: r.t("status.unsent")}},
	}
	for _, destination := range r.Shop.Destinations {
		shown.Destinations = append(shown.Destinations, option{Value: destination.ID, Label: r.DestinationName(destination.ID)})
	}
	if id := filter.Destination; id != "" && r.Shop.Destination(id) == nil {
		shown.Destinations = append(shown.Destinations, option{Value: id, Label: r.DestinationName(id)})
	}
	for _, status := range domain.DeliveryStatuses() {
		shown.Statuses = append(shown.Statuses, option{Value: string(status), Label: r.statusChip(status).Label})
	}
	shown.Filtered = len(shown.Filter) > 0
	if unsent, possible := filter.Undelivered(); possible {
		unsent.Limit = 1
		first, err := r.use.Log.Activity(r.ctx, r.Shop.ID, unsent)
		if err != nil {
			return err
		}
		shown.CanReplay = len(first.Items) > 0 || first.Unsure
	}
	// Gaps explain a missing order, not a missing status. A similar number is not the one that was asked for.
	nothing := len(found.Items) == 0 && found.Next == 0 && filter.Destination == "" && len(filter.Statuses) == 0
	if filter.Before == 0 && len(found.Found.Exact) == 0 && (nothing || filter.Search != "") {
		gaps, err := r.use.Log.Gaps(r.ctx, r.Shop.ID, filter.Since, filter.Until)
		if err != nil {
			return err
		}
		shown.Gaps = mapped(gaps, r.gapRow)
	}
	return r.show("activity", "activity", r.t("nav.activity"), shown)
}

func (r *request) gapRow(gap query.Gap) gapRow {
	row := gapRow{When: r.t("gap.since", r.When(gap.From)), Text: r.reason(gap.Why)}
	if !gap.Until.IsZero() {
		row.When = strings.Join(slices.Compact([]string{r.When(gap.From), r.When(gap.Until)}), " – ")
	}
	if r.Shop.Source(gap.Source) != nil {
		row.URL = r.Base() + "/sources/" + gap.Source
	}
	return row
}

// queryWith is this page's query with one value changed, and without what a banner said.
func (r *request) queryWith(name, value string) string {
	query := r.raw.URL.Query()
	query.Set(name, value)
	for key := range query {
		if query.Get(key) == "" || slices.Contains([]string{"done", "n", "trouble", "fault", "held", "left", "had", "lang"}, key) {
			query.Del(key)
		}
	}
	return "?" + query.Encode()
}

func (r *request) olderURL(next domain.EntryID) string {
	if next == 0 {
		return ""
	}
	return r.queryWith("before", next.String())
}
