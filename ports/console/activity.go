package console

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/app/query"
	"notify/domain"
)

const (
	activityPageSize = 30
	dateInput        = time.DateOnly
	// unsent is the filter for all that can be sent again.
	unsent = "unsent"
)

type activityRow struct {
	URL, Icon, Title, Subject, About, When string
	Deliveries                             []deliveryChip
	// More counts the deliveries that have no chip, and Note says why there are none or why one failed.
	More int
	Note string
}

type deliveryChip struct {
	chip
	Type, Destination string
}

type activityPage struct {
	Rows                   []activityRow
	Events                 []optionGroup
	Destinations, Statuses []option
	Filtered, Narrowed     bool
	// Subject is what was searched for, and Known says that the log has anything at all on it.
	Subject string
	Known   bool
	// CanReplay says that something shown can be sent again. Under a filter that a
	// replay cannot follow, ReplayOnly confines it to the deliveries that are shown.
	CanReplay     bool
	ReplayOnly    []string
	Older, Export string
}

func (r *request) activityFilter() query.ActivityFilter {
	f := &r.form
	filter := query.ActivityFilter{
		Page:    app.Page{Before: entryID(f.Get("before")), Limit: activityPageSize},
		Subject: strings.TrimSpace(strings.TrimPrefix(f.text("q"), "#")), Event: domain.EventName(f.Get("event")), Destination: f.Get("destination"),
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
		Rows: mapped(found.Items, r.activityRow), Subject: filter.Subject, Older: r.olderURL(found.Next),
		Events:   r.eventGroups(allEvents(), func(name string) bool { return name == f.Get("event") }),
		Narrowed: f.Get("event")+f.Get("destination")+f.Get("status")+f.Get("from")+f.Get("to") != "",
		Export:   r.Base() + "/activity.csv" + r.queryWith("before", ""),

		Destinations: []option{{Label: r.t("filter.all")}},
		Statuses:     []option{{Label: r.t("filter.all")}, {Value: unsent, Label: r.t("status.unsent")}},
	}
	for _, destination := range r.Shop.Destinations {
		shown.Destinations = append(shown.Destinations, option{Value: destination.ID, Label: destination.ID})
	}
	for _, status := range domain.DeliveryStatuses() {
		shown.Statuses = append(shown.Statuses, option{Value: string(status), Label: r.statusChip(status).Label})
	}
	shown.Filtered = shown.Narrowed || filter.Subject != ""
	replayable := replayableIn(found.Items, filter)
	shown.CanReplay = len(replayable) > 0
	if filter.Subject+f.Get("event")+f.Get("from")+f.Get("to") != "" {
		shown.ReplayOnly = replayable[:min(len(replayable), app.PageSize)]
	}
	if filter.Subject != "" {
		traces, err := r.use.Log.ListEntries(r.ctx, r.Shop.ID, app.EntryFilter{Page: app.Page{Limit: 1}, Subject: filter.Subject})
		if err != nil {
			return err
		}
		shown.Known = len(traces.Items) > 0
	}
	return r.show("activity", "activity", r.t("nav.activity"), shown)
}

func replayableIn(happenings []query.Happening, filter query.ActivityFilter) (ids []string) {
	for _, happening := range happenings {
		for _, d := range happening.Deliveries {
			if d.Status.Replayable() && (filter.Destination == "" || d.Destination == filter.Destination) &&
				(len(filter.Statuses) == 0 || slices.Contains(filter.Statuses, d.Status)) {
				ids = append(ids, d.ID)
			}
		}
	}
	return ids
}

// queryWith is this page's query with one value changed, and without what a banner said.
func (r *request) queryWith(name, value string) string {
	query := r.raw.URL.Query()
	query.Set(name, value)
	for key := range query {
		if query.Get(key) == "" || slices.Contains([]string{"done", "n", "trouble", "fault", "lang"}, key) {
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

// personOf names who or what an event is about.
func personOf(detail domain.Detail) string {
	var person domain.Person
	transfer, document := cmp.Or(detail.Payment, detail.Refund, detail.Dispute), cmp.Or(detail.Invoice, detail.CreditNote)
	switch {
	case detail.Order != nil:
		person = detail.Order.Customer
	case transfer != nil:
		person = transfer.Customer
	case document != nil:
		person = document.Customer
	case detail.Customer != nil:
		person = detail.Customer.Person
	case detail.Review != nil:
		return detail.Review.Author
	case detail.Stock != nil:
		return detail.Stock.Name
	case detail.Product != nil:
		return detail.Product.Name
	}
	return cmp.Or(person.Name, person.Company)
}

func (r *request) headline(entry domain.Entry) (icon, title string) {
	switch fact := entry.Fact.(type) {
	case domain.EventRaised:
		return eventIcon(fact.Event), r.eventName(fact.Event)
	case domain.WebhookIgnored:
		return "sources", cmp.Or(r.eventList(fact.Events), r.t("activity.ignored"))
	case domain.WebhookUnreadable:
		return "alert", r.t("activity.unreadable")
	case domain.DeliveryQueued:
		if fact.Notice != "" {
			return "bell", r.t("activity.notice")
		}
		return "clock", r.t("activity.digest", r.RuleName(fact.Rule().Rule))
	}
	return "activity", r.t("activity.entry", entry.ID)
}

// silence says why an event has no message of its own.
func (r *request) silence(entry domain.Entry) string {
	switch fact := entry.Fact.(type) {
	case domain.WebhookIgnored:
		return cmp.Or(r.reason(fact.Why), r.t("silence.no_rule"))
	case domain.WebhookUnreadable:
		return r.t("concern.unreadable_webhooks.text")
	case domain.EventRaised:
		if i := slices.IndexFunc(fact.Verdicts, func(verdict domain.Verdict) bool { return verdict.Result != domain.NotMatched }); i >= 0 {
			verdict := fact.Verdicts[i]
			switch name := r.RuleName(verdict.Rule); {
			case fact.Event.Scheduled():
				return "" // it matched, and its rule has no destination that people read
			case verdict.Result != domain.Waiting:
				return r.t("silence.digest", name)
			case verdict.Until.After(r.Now):
				return r.t("silence.waiting", name, r.When(verdict.Until))
			}
		}
		if len(fact.Verdicts) == 0 {
			return r.t("silence.no_rule")
		}
		return r.t("silence.no_match")
	}
	return ""
}

func (r *request) activityRow(happening query.Happening) activityRow {
	const maxChips = 4
	entry, detail := happening.Entry, happening.Event.Detail
	row := activityRow{
		URL: r.Base() + "/activity/" + entry.ID.String(), Subject: entry.Subject, When: r.When(entry.At),
		About: joined(" · ", personOf(detail), r.money(detail.Amount())),
	}
	row.Icon, row.Title = r.headline(entry)
	if happening.Event.Name.Scheduled() {
		row.Subject = ""
	}
	if len(happening.Deliveries) == 0 {
		row.Note = r.silence(entry)
	}
	// What has not arrived comes first, so that it is never among those left out.
	for _, arrived := range []bool{false, true} {
		for _, d := range happening.Deliveries {
			shown := deliveryChip{chip: r.statusChip(d.Status), Type: r.destinationType(d.Destination), Destination: d.Destination}
			switch {
			case (d.Status == domain.Delivered) != arrived || slices.Contains(row.Deliveries, shown):
			case len(row.Deliveries) == maxChips:
				row.More++
			default:
				row.Deliveries, row.Note = append(row.Deliveries, shown), cmp.Or(row.Note, r.progressText(d.Progress))
			}
		}
	}
	return row
}

// replay sends one delivery again or, without an id, all that failed or were skipped.
func replay(r *request) error {
	f := &r.form
	wanted := deliver.Replay{
		Shop: r.Shop.ID, By: r.Credential.Actor(), IDs: f.Values["delivery"], Destination: f.Get("destination"),
		Statuses: []domain.DeliveryStatus{domain.DeadLetter, domain.Skipped},
	}
	if status := domain.DeliveryStatus(f.Get("status")); status.Replayable() {
		wanted.Statuses = []domain.DeliveryStatus{status}
	}
	replayed, err := r.use.Replayer.Replay(r.ctx, wanted)
	if err != nil {
		return err
	}
	back, done, problem, commonest := "/activity", "replayed", "", domain.Fault("")
	if entry := entryID(f.Get("entry")); entry != 0 {
		back += "/" + entry.String()
	}
	for fault, count := range replayed.Left {
		if count > replayed.Left[commonest] {
			problem, commonest = "left", fault
		}
	}
	if replayed.Queued == 0 && problem != "" {
		done = ""
	}
	return r.done(back, done, "n", strconv.Itoa(replayed.Queued), "trouble", problem, "fault", string(commonest))
}
