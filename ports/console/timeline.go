package console

import (
	"cmp"
	"encoding/json"
	"html/template"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"notify/app/query"
	"notify/domain"
)

type timelinePage struct {
	About string
	// Outcomes are where the messages stand now. Silence says why there are none.
	Outcomes []outcomeRow
	Silence  string
	// Waits say what has not been processed yet.
	Waits []string
	Steps []step
	Cut   bool
	// Whole links from one webhook to everything about the same order or entity.
	Whole link
}

type outcomeRow struct {
	deliveryChip
	ID, About, Text string
	// Entry is the page that a replay returns to.
	Entry      domain.EntryID
	Replayable bool
	// Fix is its destination's page, and Move stands in for it once that is removed.
	Fix, Move string
}

// step is one entry of a timeline, in words.
type step struct {
	Icon, Tone, Title, Text, When string
	Verdicts                      []verdictRow
	Facts                         []domain.Field
	// Card is a message, and Raw what arrived or was fetched.
	Card          template.HTML
	Raw, RawLabel string
	Link          link
}

type verdictRow struct {
	chip
	Rule, URL, Version, Why string
}

func showEvent(r *request) error {
	id := entryID(r.raw.PathValue("entry"))
	timeline, err := r.use.Log.TimelineOf(r.ctx, r.Shop.ID, id)
	if err != nil {
		return err
	}
	shown, err := r.timelinePage(timeline)
	if err != nil {
		return err
	}
	entry := timeline.Happening.Entry
	if len(timeline.Waits) == 1 {
		entry.Subject = timeline.Waits[0].Subject
	}
	_, title := r.headline(entry)
	if raised, _ := entry.Fact.(domain.EventRaised); entry.Subject != "" && !raised.Event.Scheduled() {
		title += " " + entry.Subject
		shown.Whole = link{r.t("timeline.whole", entry.Subject), r.Base() + "/story?" + url.Values{"of": {entry.Subject}}.Encode()}
	}
	if len(shown.Outcomes) == 0 {
		shown.Silence = r.silence(timeline.Happening)
	}
	for i := range shown.Outcomes {
		shown.Outcomes[i].Entry = id
	}
	return r.show("timeline", "activity", title, shown)
}

func showSubject(r *request) error {
	subject := r.form.text("of")
	timeline, err := r.use.Log.SubjectTimeline(r.ctx, r.Shop.ID, subject)
	if err != nil {
		return err
	}
	if len(timeline.Steps) == 0 {
		return errNotFound
	}
	shown, err := r.timelinePage(timeline)
	if err != nil {
		return err
	}
	if len(shown.Outcomes)+len(shown.Waits) == 0 {
		shown.Silence = r.t("silence.see_steps")
	}
	return r.show("timeline", "activity", r.t("timeline.whole", subject), shown)
}

func (r *request) timelinePage(timeline query.Timeline) (timelinePage, error) {
	shown, recipients := timelinePage{Cut: timeline.Cut}, map[domain.EntryID]string{}
	const maxWaits = 10
	for _, wait := range timeline.Waits[:min(len(timeline.Waits), maxWaits)] {
		shown.Waits = append(shown.Waits, joined(": ", wait.Subject, r.waitText(wait)))
	}
	if more := len(timeline.Waits) - maxWaits; more > 0 {
		shown.Waits = append(shown.Waits, r.t("wait.more", more))
	}
	for _, entry := range timeline.Steps {
		if kept, ok := entry.Fact.(domain.AmountKept); ok {
			shown.About = cmp.Or(shown.About, r.money(&kept.Amount))
			continue
		}
		shown.About = cmp.Or(shown.About, r.money(entry.Snapshot().Amount))
		row := r.describe(entry.Entry)
		if err := r.attachPayload(&row, entry); err != nil {
			return shown, err
		}
		if detail := entry.Payload.Detail; detail != nil {
			shown.About = joined(" · ", personOf(*detail), r.money(detail.Amount()))
		}
		if msg := entry.Payload.Outbound; msg != nil {
			recipients[entry.ID] = msg.Recipient
		}
		row.When = r.moment(entry.At, "15:04:05")
		shown.Steps = append(shown.Steps, row)
	}
	for _, d := range timeline.Deliveries {
		row := outcomeRow{
			deliveryChip: r.deliveryChip(d),
			ID:           d.ID, Entry: cmp.Or(d.Raised, d.Entry), Text: r.progressText(d.Progress),
			Replayable: d.Status.Replayable() && d.Fault != domain.FaultItemsUnknown && r.Shop.Destination(d.Destination) != nil, Move: r.moveURL(d),
			About: joined(" · ", recipients[d.Entry], r.maker(d.DeliverySpec)),
		}
		if d.Fault != "" && r.Shop.Destination(d.Destination) != nil {
			row.Fix = r.Base() + "/destinations/" + d.Destination
		}
		shown.Outcomes = append(shown.Outcomes, row)
	}
	for _, mail := range timeline.OwnerMail() {
		for _, letter := range mail.Letters {
			shown.Outcomes = append(shown.Outcomes, outcomeRow{deliveryChip: r.ownerChip(letter), About: r.reason(mail.Title), Text: r.progressText(letter)})
		}
	}
	return shown, nil
}

func (r *request) maker(c domain.DeliverySpec) string {
	if len(c.Rules) == 0 {
		return r.t("activity.notice")
	}
	if c.IsDigest() {
		return r.t("activity.digest", r.RuleName(c.Rule().Rule))
	}
	return strings.Join(mapped(c.Rules, func(rule domain.RuleVersion) string { return r.RuleName(rule.Rule) }), ", ")
}

func (r *request) attachPayload(row *step, entry query.ShownEntry) error {
	// A longer body is offered as a file.
	const longest = 32 << 10
	switch payload := entry.Payload; {
	case entry.Erased:
		row.Text = joined(" ", row.Text, r.t("timeline.erased"))
	case payload.Webhook != nil:
		body := payload.Webhook.Body
		row.RawLabel, row.Raw = r.t("timeline.webhook"), strings.ToValidUTF8(string(body[:min(len(body), longest)]), "\ufffd")
		if len(body) > longest {
			row.Link = link{r.t("timeline.download"), r.Base() + "/activity/" + entry.ID.String() + "/body"}
		}
	case payload.Detail != nil && payload.Detail.List != nil:
		row.Icon, row.Title = "clock", r.t("step.listed", payload.Detail.List.Count)
		if payload.Detail.List.Count > 0 {
			row.Link = link{r.t("list.open_whole"), r.Base() + "/lists/" + entry.ID.String()}
		}
	case payload.Outbound != nil && payload.Outbound.Event.Detail.List != nil:
		// A program's list is stored without its orders, so a preview would not be what was sent.
	case payload.Detail != nil:
		var detail strings.Builder
		encoder := json.NewEncoder(&detail)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(payload.Detail); err != nil {
			return err
		}
		row.RawLabel, row.Raw, row.Facts = r.t("timeline.detail"), detail.String(), r.orderFacts(payload.Detail.Order)
	case payload.Outbound != nil:
		destination := ""
		switch fact := entry.Fact.(type) {
		case domain.DeliveryQueued:
			if fact.Hold == domain.HoldDigest {
				return nil // it has no message yet
			}
			destination = fact.Destination
		case domain.DeliveryReleased:
			destination = fact.Destination
		}
		// A message that its channel cannot format is a failed attempt further on, and is shown by its title.
		if formatted, _ := r.use.Channels.Format(r.Shop, destination, *payload.Outbound); formatted.HTML != "" {
			row.Card = cardHTML(formatted)
		} else {
			row.RawLabel, row.Raw = r.t("timeline.message"), payload.Outbound.Message.Title
		}
	}
	return nil
}

func (r *request) orderFacts(order *domain.Order) []domain.Field {
	if order == nil {
		return nil
	}
	paid := ""
	if order.Paid != nil {
		paid = r.t(strconv.FormatBool(*order.Paid))
	}
	facts := mapped([][2]string{
		{"customer.name", order.Customer.Name}, {"total", r.money(order.Total)}, {"status", order.Status}, {"paid", paid},
		{"payment_method", order.PaymentMethod}, {"shipping_method", order.ShippingMethod},
	}, func(pair [2]string) domain.Field {
		return domain.Field{Name: r.variableName("order." + pair[0]), Value: pair[1]}
	})
	return slices.DeleteFunc(facts, func(fact domain.Field) bool { return fact.Value == "" })
}

func downloadWebhook(r *request) error {
	shown, err := r.use.Log.Show(r.ctx, r.Shop.ID, entryID(r.raw.PathValue("entry")))
	if err != nil {
		return err
	}
	if shown.Payload.Webhook == nil {
		return errNotFound
	}
	r.attach("webhook-"+shown.ID.String()+".txt", "application/octet-stream")
	_, _ = r.w.Write(shown.Payload.Webhook.Body) // fails only if the browser has gone
	return nil
}
