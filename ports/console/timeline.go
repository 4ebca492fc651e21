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
	Steps    []step
	Cut      bool
	// Whole links from one webhook to everything about the same order or entity.
	Whole link
}

type outcomeRow struct {
	deliveryChip
	ID, About, Text string
	// Entry is the page that a replay returns to.
	Entry      domain.EntryID
	Replayable bool
	Fix        string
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

func showEvent(v *request) error {
	id := entryID(v.r.PathValue("entry"))
	timeline, err := v.use.Log.TimelineOf(v.ctx, v.Shop.ID, id)
	if err != nil {
		return err
	}
	shown, err := v.timelinePage(timeline)
	if err != nil {
		return err
	}
	entry := timeline.Steps[max(slices.IndexFunc(timeline.Steps, func(s query.ShownEntry) bool { return s.ID == id }), 0)].Entry
	_, title := v.headline(entry)
	if raised, _ := entry.Fact.(domain.EventRaised); entry.Subject != "" && !raised.Event.Scheduled() {
		title += " " + entry.Subject
		shown.Whole = link{v.t("timeline.whole", entry.Subject), v.Base() + "/story?" + url.Values{"of": {entry.Subject}}.Encode()}
	}
	if len(shown.Outcomes) == 0 {
		shown.Silence = v.silence(entry)
	}
	return v.show("timeline", "activity", title, shown)
}

func showSubject(v *request) error {
	subject := v.form.text("of")
	timeline, err := v.use.Log.SubjectTimeline(v.ctx, v.Shop.ID, subject)
	if err != nil {
		return err
	}
	if len(timeline.Steps) == 0 {
		return errNotFound
	}
	shown, err := v.timelinePage(timeline)
	if err != nil {
		return err
	}
	if len(shown.Outcomes) == 0 {
		shown.Silence = v.t("silence.see_steps")
	}
	return v.show("timeline", "activity", v.t("timeline.whole", subject), shown)
}

func (v *request) timelinePage(timeline query.Timeline) (timelinePage, error) {
	shown, recipients := timelinePage{Cut: timeline.Cut}, map[domain.EntryID]string{}
	for _, entry := range timeline.Steps {
		row := v.describe(entry.Entry)
		if err := v.attachPayload(&row, entry); err != nil {
			return shown, err
		}
		if detail := entry.Payload.Detail; detail != nil {
			shown.About = joined(" · ", personOf(*detail), v.money(detail.Amount()))
		}
		if msg := entry.Payload.Outbound; msg != nil {
			recipients[entry.ID] = msg.Recipient
		}
		row.When = v.moment(entry.At, "15:04:05")
		shown.Steps = append(shown.Steps, row)
	}
	for _, d := range timeline.Deliveries {
		row := outcomeRow{
			deliveryChip: deliveryChip{chip: v.statusChip(d.Status), Type: v.destinationType(d.Destination), Destination: d.Destination},
			ID:           d.ID, Entry: cmp.Or(d.Raised, d.Entry), Replayable: d.Status.Replayable(), Text: v.progressText(d.Progress),
			About: joined(" · ", recipients[d.Entry], v.maker(d.DeliverySpec)),
		}
		if d.Fault != "" && v.Shop.Destination(d.Destination) != nil {
			row.Fix = v.Base() + "/destinations/" + d.Destination
		}
		shown.Outcomes = append(shown.Outcomes, row)
	}
	return shown, nil
}

func (v *request) maker(c domain.DeliverySpec) string {
	if len(c.Rules) == 0 {
		return v.t("activity.notice")
	}
	return strings.Join(mapped(c.Rules, func(rule domain.RuleVersion) string { return v.RuleName(rule.Rule) }), ", ")
}

func (v *request) attachPayload(row *step, entry query.ShownEntry) error {
	// A longer body is offered as a file.
	const longest = 32 << 10
	switch payload := entry.Payload; {
	case entry.Erased:
		row.Text = joined(" ", row.Text, v.t("timeline.erased"))
	case payload.Webhook != nil:
		body := payload.Webhook.Body
		row.RawLabel, row.Raw = v.t("timeline.webhook"), strings.ToValidUTF8(string(body[:min(len(body), longest)]), "\ufffd")
		if len(body) > longest {
			row.Link = link{v.t("timeline.download"), v.Base() + "/activity/" + entry.ID.String() + "/body"}
		}
	case payload.Detail != nil:
		var detail strings.Builder
		encoder := json.NewEncoder(&detail)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(payload.Detail); err != nil {
			return err
		}
		row.RawLabel, row.Raw, row.Facts = v.t("timeline.detail"), detail.String(), v.orderFacts(payload.Detail.Order)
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
		if formatted, _ := v.use.Channels.Format(v.Shop, destination, *payload.Outbound); formatted.HTML != "" {
			row.Card = cardHTML(formatted)
		} else {
			row.RawLabel, row.Raw = v.t("timeline.message"), payload.Outbound.Message.Title
		}
	}
	return nil
}

func (v *request) orderFacts(order *domain.Order) []domain.Field {
	if order == nil {
		return nil
	}
	paid := ""
	if order.Paid != nil {
		paid = v.t(strconv.FormatBool(*order.Paid))
	}
	facts := mapped([][2]string{
		{"customer.name", order.Customer.Name}, {"total", v.money(order.Total)}, {"status", order.Status}, {"paid", paid},
		{"payment_method", order.PaymentMethod}, {"shipping_method", order.ShippingMethod},
	}, func(pair [2]string) domain.Field {
		return domain.Field{Name: v.variableName("order." + pair[0]), Value: pair[1]}
	})
	return slices.DeleteFunc(facts, func(fact domain.Field) bool { return fact.Value == "" })
}

func downloadWebhook(v *request) error {
	shown, err := v.use.Log.Show(v.ctx, v.Shop.ID, entryID(v.r.PathValue("entry")))
	if err != nil {
		return err
	}
	if shown.Payload.Webhook == nil {
		return errNotFound
	}
	v.attach("webhook-"+shown.ID.String()+".txt", "application/octet-stream")
	_, _ = v.w.Write(shown.Payload.Webhook.Body) // fails only if the browser has gone
	return nil
}
