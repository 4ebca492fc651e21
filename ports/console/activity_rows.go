package console

import (
	"cmp"
	"slices"
	"strings"

	"notify/app/deliver"
	"notify/app/query"
	"notify/domain"
)

type activityRow struct {
	URL, Icon, Title, Subject, About, When string
	Deliveries                             []deliveryChip
	// Waiting marks a webhook that has not been processed yet.
	Waiting bool
	// More counts the deliveries that have no chip, and Note says why there are none or why one failed.
	More int
	Note string
	// Move leads to where a removed destination's messages are moved.
	Move string
}

type deliveryChip struct {
	chip
	Type, Destination string
}

// personOf names who or what an event is about.
func personOf(detail domain.Detail) string {
	switch {
	case detail.Review != nil:
		return detail.Review.Author
	case detail.Stock != nil:
		return detail.Stock.Name
	case detail.Product != nil:
		return detail.Product.Name
	}
	person := detail.Person()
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
	case domain.WebhookReceived, domain.WebhookRecovered:
		return "sources", r.t("activity.ignored")
	case domain.DigestGathered:
		return "clock", r.t("activity.digest", r.RuleName(fact.Rule))
	case domain.OwnersMailed, domain.ConcernReported, domain.ConcernCleared:
		return "bell", r.t("activity.notice")
	case domain.DeliveryQueued:
		if fact.Notice != "" {
			return "bell", r.t("activity.notice")
		}
		return "clock", r.t("activity.digest", r.RuleName(fact.Rule().Rule))
	}
	return "activity", r.t("activity.entry", entry.ID)
}

// silence says why a happening has no message of its own.
func (r *request) silence(happening query.Happening) string {
	switch fact := happening.Entry.Fact.(type) {
	case domain.WebhookIgnored:
		return cmp.Or(r.reason(fact.Why), r.t("silence.no_rule"))
	case domain.WebhookUnreadable:
		return r.t("concern.unreadable_webhooks.text")
	case domain.EventRaised:
		if len(happening.Digests) > 0 {
			return r.t("silence.digest", r.RuleName(happening.Digests[0]))
		}
		why := r.t("silence.no_rule")
		for _, verdict := range happening.Verdicts {
			switch name := r.RuleName(verdict.Rule); {
			case verdict.Imported:
				return r.reason(domain.Because("verdict.imported"))
			case verdict.Result == domain.NotMatched && fact.Event == domain.ListOrders:
				return r.t("silence.empty_list", name)
			case verdict.Result == domain.NotMatched:
				why = r.t("silence.no_match")
			case fact.Event.Scheduled():
				return "" // it matched, and its rule has no destination that people read
			case verdict.Result != domain.Waiting:
				return r.t("silence.matched", name)
			default:
				return r.pendingRule(happening)
			}
		}
		return why
	}
	return ""
}

// waitText says what an entity waits for, since when, and when it is tried next.
func (r *request) waitText(wait query.Wait) string {
	text := joined(" ", r.reason(wait.Why), r.t("wait.since", r.When(wait.Since)))
	if !wait.NextAt.IsZero() {
		text += " " + r.t("wait.next", r.When(wait.NextAt))
	}
	return text
}

// messageText says why a happening's message has not arrived and, under an event, that it is a digest.
func (r *request) messageText(happening query.Happening, d domain.Delivery) string {
	if d.IsDigest() && happening.Event.Name != "" {
		return joined(" ", r.t("silence.digest", r.RuleName(d.Rule().Rule)), r.progressText(d.Progress))
	}
	return r.progressText(d.Progress)
}

// describeHappening gives what a row and a line of the export both say.
func (r *request) describeHappening(happening query.Happening) (icon, title, subject, about string) {
	entry := happening.Entry
	icon, title = r.headline(entry)
	switch entry.Fact.(type) {
	case domain.DigestGathered:
		return icon, title, "", ""
	case domain.DeliveryQueued:
		return icon, title, "", happening.Notice
	case domain.OwnersMailed:
		return icon, title, "", r.reason(happening.Mail.Title)
	}
	if len(happening.Waits) > 0 {
		return "clock", cmp.Or(r.eventList(happening.Waits[0].Events), title), "", ""
	}
	if !happening.Event.Name.Scheduled() {
		subject = entry.Subject
	}
	return icon, title, subject, personOf(happening.Event.Detail)
}

func (r *request) activityRow(happening query.Happening) activityRow {
	const maxChips = 4
	row, page := activityRow{When: r.When(happening.Entry.At)}, happening.Entry.ID
	row.Icon, row.Title, row.Subject, row.About = r.describeHappening(happening)
	row.About = joined(" · ", row.About, r.money(happening.Amount))
	if _, digest := happening.Entry.Fact.(domain.DigestGathered); digest && len(happening.Deliveries) > 0 {
		page = happening.Deliveries[0].Entry
	}
	row.URL = r.Base() + "/activity/" + page.String()
	if len(happening.Waits) > 0 {
		return r.waitingRow(row, happening.Waits)
	}
	if len(happening.Deliveries) == 0 {
		row.Note = r.silence(happening)
	}
	for _, letter := range happening.Mail.Letters {
		if shown := r.ownerChip(letter); !slices.Contains(row.Deliveries, shown) {
			row.Deliveries, row.Note = append(row.Deliveries, shown), cmp.Or(row.Note, r.progressText(letter))
		}
	}
	// What has not arrived comes first, so that it is never among those left out.
	for _, arrived := range []bool{false, true} {
		for _, d := range happening.Deliveries {
			row.Move = cmp.Or(row.Move, r.moveURL(d))
			shown := r.deliveryChip(d)
			switch {
			case (d.Status == domain.Delivered) != arrived || slices.Contains(row.Deliveries, shown):
			case len(row.Deliveries) == maxChips:
				row.More++
			default:
				row.Deliveries, row.Note = append(row.Deliveries, shown), cmp.Or(row.Note, r.messageText(happening, d))
			}
		}
	}
	if len(happening.Deliveries) > 0 {
		row.Note = joined(" ", row.Note, r.pendingRule(happening))
	}
	return row
}

func (r *request) deliveryChip(d domain.Delivery) deliveryChip {
	return deliveryChip{chip: r.statusChip(d.Status), Type: r.destinationType(d.Destination), Destination: r.DestinationName(d.Destination)}
}

// ownerChip is how a notice's mail to an owner stands.
func (r *request) ownerChip(letter domain.Progress) deliveryChip {
	return deliveryChip{chip: r.statusChip(letter.Status), Type: deliver.MailType, Destination: r.t("activity.owners")}
}

// pendingRule names a rule that has yet to look at an event.
func (r *request) pendingRule(happening query.Happening) string {
	i := slices.IndexFunc(happening.Verdicts, func(verdict domain.Verdict) bool { return verdict.Result == domain.Waiting })
	if i < 0 {
		return ""
	}
	name, until := r.RuleName(happening.Verdicts[i].Rule), happening.Verdicts[i].Until
	if until.After(r.Now) {
		return r.t("silence.waiting", name, r.When(until))
	}
	return r.t("silence.still_waiting", name)
}

// waitingRow has all that a webhook still waits with. A mass event names thousands.
func (r *request) waitingRow(row activityRow, waits []query.Wait) activityRow {
	const maxNamed = 10
	row.Waiting, row.Note = true, r.waitText(waits[0])
	if len(waits) == 1 {
		row.Subject = waits[0].Subject
		return row
	}
	named := mapped(waits[:min(len(waits), maxNamed)], func(wait query.Wait) string { return wait.Subject })
	row.About = strings.Join(slices.Compact(named), ", ")
	if len(waits) > maxNamed {
		row.About += " " + r.t("wait.more", len(waits)-maxNamed)
	}
	return row
}
