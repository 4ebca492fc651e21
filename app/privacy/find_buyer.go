package privacy

import (
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"notify/app"
	"notify/app/process"
	"notify/domain"
)

// buyerSearch collects the payloads that hold one buyer's data. It only reads.
type buyerSearch struct {
	Eraser
	view app.View
	shop *domain.Shop
	// request is the last entry whose trace is erased. An order placed after it is still to be announced.
	request domain.EntryID

	tags, emails []string
	orders       map[orderLead]bool
	found        []domain.EntryID
	seen         map[domain.EntryID]bool
}

// orderLead is a subject under which the log may file one of the buyer's orders.
type orderLead struct{ source, order, subject string }

func (e Eraser) searchBuyer(view app.View, shop *domain.Shop, tags []string, request domain.EntryID) *buyerSearch {
	return &buyerSearch{
		Eraser: e, view: view, shop: shop, request: request,
		tags: slices.Clone(tags), orders: map[orderLead]bool{}, seen: map[domain.EntryID]bool{},
	}
}

// open returns an entry's payload, or nil if it has none, is too late or was found already.
func (s *buyerSearch) open(entry domain.Entry) (*domain.Payload, error) {
	if s.seen[entry.ID] || entry.TraceID() > s.request {
		return nil, nil
	}
	payload, err := s.view.Payload(entry.ID)
	if domain.CodeOf(err) == domain.NotFound {
		return nil, nil
	}
	return &payload, err
}

// takeIf adds an entry if its payload passes the test.
func (s *buyerSearch) takeIf(entry domain.Entry, test func(*domain.Payload) bool) error {
	payload, err := s.open(entry)
	if err == nil && payload != nil && test(payload) {
		s.seen[entry.ID], s.found = true, append(s.found, entry.ID)
	}
	return err
}

// followTags finds what is tagged with the buyer, then what is tagged with the id or address that those
// payloads give beside it, and then what concerns the same orders. It goes no further, since an address
// that two accounts share must not lead on to a third.
func (s *buyerSearch) followTags(ctx context.Context) error {
	for _, learnNames := range []bool{true, false} {
		tagged, err := s.Store.PayloadsOf(ctx, s.tags)
		if err != nil {
			return err
		}
		for _, id := range tagged {
			entry, err := app.EntryByID(s.view, id)
			if err == nil {
				err = s.takeIf(entry, func(payload *domain.Payload) bool {
					s.learn(entry, payload, learnNames)
					return true
				})
			}
			if err != nil {
				return err
			}
		}
	}
	for lead := range s.orders {
		if err := s.followOrder(lead); err != nil {
			return err
		}
	}
	return nil
}

func (s *buyerSearch) learn(entry domain.Entry, payload *domain.Payload, learnNames bool) {
	source, signals := s.signalsIn(entry, payload)
	if payload.Detail != nil {
		source, signals = entry.Snapshot().Source, []domain.Signal{{Buyer: payload.Detail.Buyer}}
	}
	for _, signal := range signals {
		tags := app.BuyerTags(s.Store, s.shop.ID, source, signal.Buyer)
		if !slices.ContainsFunc(tags, func(tag string) bool { return slices.Contains(s.tags, tag) }) {
			continue // a webhook may name several buyers
		}
		if order := signal.OrderID(); order != "" {
			s.orders[orderLead{source, order, order}] = true
			s.orders[orderLead{source, order, process.Subject(signal, signal.Detail)}] = true
		}
		if learnNames {
			s.tags = withAll(s.tags, tags...)
			s.emails = withAll(s.emails, domain.NormalEmail(signal.Buyer.Email))
		}
	}
}

func withAll(set []string, members ...string) []string {
	for _, member := range members {
		if member != "" && !slices.Contains(set, member) {
			set = append(set, member)
		}
	}
	return set
}

// signalsIn gives none for another payload than a webhook that can be read.
func (s *buyerSearch) signalsIn(entry domain.Entry, payload *domain.Payload) (sourceID string, signals []domain.Signal) {
	arrival := entry.Arrival()
	if source := s.shop.Source(arrival.Source); source != nil && payload.Webhook != nil {
		signals, _ = s.Sources.Translate(*source, *payload.Webhook)
	}
	return arrival.Source, signals
}

// followOrder finds the traces that name the order and not its buyer, as a refund's does.
func (s *buyerSearch) followOrder(lead orderLead) error {
	for entry, err := range app.Entries(s.view, app.EntryFilter{Subject: lead.subject}) {
		if err != nil {
			return err
		}
		webhook, err := app.EntryByID(s.view, entry.TraceID())
		if err != nil {
			return err
		}
		var concerns bool
		err = s.takeIf(webhook, func(payload *domain.Payload) bool {
			source, signals := s.signalsIn(webhook, payload)
			concerns = source == lead.source && len(signals) == 1 && signals[0].OrderID() == lead.order
			return concerns
		})
		if err == nil && concerns {
			// What waits for a digest has no message yet, and belongs to other orders too.
			err = s.takeEach(app.EntryFilter{Trace: webhook.ID}, func(member domain.Entry, _ *domain.Payload) bool {
				queued, _ := member.Fact.(domain.DeliveryQueued)
				return queued.Hold != domain.HoldDigest
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *buyerSearch) takeEach(filter app.EntryFilter, test func(domain.Entry, *domain.Payload) bool) error {
	for entry, err := range app.Entries(s.view, filter) {
		if err == nil {
			err = s.takeIf(entry, func(payload *domain.Payload) bool { return test(entry, payload) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// scanFor reads every payload of the shop, for the address where no adapter took it for the buyer's.
func (s *buyerSearch) scanFor(email string) error {
	types := domain.TypesOf(domain.WebhookReceived{}, domain.WebhookRecovered{}, domain.DetailFetched{}, domain.DetailRead{},
		domain.DigestGathered{}, domain.DeliveriesPlanned{}, domain.DeliveryQueued{}, domain.DeliveryReleased{})
	return s.takeEach(app.EntryFilter{Types: types}, mentioning([]string{email}))
}

// scanUnreadable reads the webhooks that could not be tagged, and their repeats, for the addresses learnt so far.
func (s *buyerSearch) scanUnreadable() error {
	if len(s.emails) == 0 {
		return nil
	}
	test := mentioning(s.emails)
	for entry, err := range app.Entries(s.view, app.EntryFilter{Types: domain.TypesOf(domain.WebhookUnreadable{}), Headlines: true}) {
		if err == nil {
			err = s.takeEach(app.EntryFilter{Page: app.Page{After: entry.Trace - 1, Before: entry.Trace + 1}}, test)
		}
		if err == nil {
			err = s.takeEach(app.EntryFilter{Trace: entry.Trace}, test)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// unescaped undoes what JSON, forms and Markdown do to an address and to the text beside it.
var unescaped = strings.NewReplacer(
	`\u0040`, "@", "%40", "@", `\u002b`, "+", "%2b", "+", `\u0027`, "'",
	`\n`, " ", `\r`, " ", `\t`, " ", `\u003c`, " ", `\u003e`, " ", `\u0026`, " ", "%20", " ", `\\`, "", `\`, "",
)

// mentioning looks for whole addresses, so that jan@example.com is not found in dejan@example.com.
func mentioning(emails []string) func(domain.Entry, *domain.Payload) bool {
	quoted := make([]string, len(emails))
	for i, email := range emails {
		quoted[i] = regexp.QuoteMeta(email)
	}
	whole := regexp.MustCompile(`(^|[^a-z0-9._+-])\.*(` + strings.Join(quoted, "|") + `)\.*($|[^a-z0-9.-])`)
	return func(_ domain.Entry, payload *domain.Payload) bool {
		text := unescaped.Replace(strings.ToLower(textOf(*payload)))
		return slices.ContainsFunc(emails, func(email string) bool { return strings.Contains(text, email) }) && whole.MatchString(text)
	}
}

func textOf(payload domain.Payload) string {
	if payload.Webhook != nil {
		return string(payload.Webhook.Body)
	}
	if payload.Outbound != nil {
		// An owner who once bought in their own shop is the recipient of everyone's orders.
		msg := *payload.Outbound
		msg.Recipient, payload.Outbound = "", &msg
	}
	text, _ := json.Marshal(payload) // it was read from JSON
	return string(text)
}
