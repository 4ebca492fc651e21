package rulebook

import (
	"fmt"
	"html"
	"strings"
	"testing"
	"time"

	"notify/domain"
)

var noticeKinds = []domain.NoticeKind{
	domain.NoticeFixed, domain.NoticeUnreadChange, domain.NoticeTest,
	domain.NoticeSignIn, domain.NoticeInvitation, domain.NoticeWelcome, domain.NoticeSignUp, domain.NoticeConfirm,
}

// transcript shows messages as they read: character references are resolved, which the escaping tests cover.
type transcript struct{ strings.Builder }

func (s *transcript) add(heading string, message domain.Message) {
	fmt.Fprintf(s, "=== %s\ntitle: %s\n", heading, message.Title)
	for line := range strings.Lines(html.UnescapeString(message.Body)) {
		fmt.Fprintln(s, strings.TrimSpace("| "+line))
	}
	if message.Listing != nil {
		for _, entry := range message.Listing.Entries {
			fmt.Fprintf(s, "entry: %s\n", html.UnescapeString(entry))
		}
	}
	for _, field := range message.Fields {
		fmt.Fprintf(s, "field: %s = %s\n", field.Name, field.Value)
	}
	if message.Link.URL != "" {
		fmt.Fprintf(s, "link: %s <%s>\n", message.Link.Label, message.Link.URL)
	}
	fmt.Fprintf(s, "footer: %s (#%06X)\n\n", message.Footer, message.Color)
}

func (s *transcript) render(t *testing.T, heading string, rule domain.Rule, event domain.Event, shop domain.Locale) {
	t.Helper()
	compiled := mustCompile(t, rule, shop)
	evaluation := compiled.Evaluate(event)
	message, fallback := compiled.Render(event, evaluation.Result)
	if !fallback.IsZero() || !evaluation.Result.Sends() {
		t.Errorf("%s: judged %+v, fallback %q", heading, evaluation, fallback)
	}
	s.add(heading, message)
}

func golden(t *testing.T, name string, write func(*testing.T, *transcript, domain.Locale)) {
	for _, language := range domain.Languages() {
		t.Run(string(language), func(t *testing.T) {
			var written transcript
			write(t, &written, shopIn(language))
			for _, leftover := range []string{"<<", "<nil>", "{{", "{%", "title: \n"} {
				if strings.Contains(written.String(), leftover) {
					t.Errorf("a message has %q in it", leftover)
				}
			}
			matchesFile(t, fmt.Sprintf("testdata/%s.%s.txt", name, language), written.String())
		})
	}
}

func TestBuiltInMessages(t *testing.T) {
	golden(t, "built-in", func(t *testing.T, s *transcript, shop domain.Locale) {
		for _, name := range append(append(domain.Catalogue(), domain.ClockEvents()...), "shoptet/brand:create") {
			rule := on(name)
			if name == domain.NoOrders {
				rule.Silence = domain.Day
			}
			s.render(t, string(name), rule, book.Sample(name, shop), shop)
		}
	})
}

func TestGalleryMessages(t *testing.T) {
	golden(t, "gallery", func(t *testing.T, s *transcript, shop domain.Locale) {
		for _, ready := range book.Gallery(shop.Language) {
			event := book.Sample(ready.Events[0], shop)
			switch order := event.Detail.Order; ready.ID {
			case "big-order":
				order.Total = money(t, "5000", order.Currency)
			case "risky-cash-on-delivery":
				order.Total, order.CashOnDelivery = money(t, "5000", order.Currency), true
			case "foreign-order":
				order.ShippingAddress.Country = "DE"
			case "parcel-not-collected":
				event.Detail.Shipment.Status = "ready_for_pickup"
			}
			s.render(t, ready.ID+": "+ready.Name+". "+ready.Description, ready.Example(), event, shop)
		}
	})
}

func TestMessagesFromLittleData(t *testing.T) {
	golden(t, "sparse", func(t *testing.T, s *transcript, shop domain.Locale) {
		amount, at := money(t, "49.9", "EUR"), book.Sample(domain.OrderCreated, shop).At
		bare := &domain.Order{ID: "17", Number: "A-17", Status: "pending", Total: amount}
		for _, sparse := range []struct {
			heading string
			name    domain.EventName
			detail  domain.Detail
		}{
			{"number, status and total only", domain.OrderCreated, domain.Detail{Order: bare}},
			{"number, status and total only", domain.OrderCancelled, domain.Detail{Order: bare}},
			{"no number, in test mode", domain.OrderPaid, domain.Detail{Order: &domain.Order{ID: "17", Total: amount}, Test: true}},
			{"never seen", domain.OrderDeleted, domain.Detail{}},
			{"no order", domain.PaymentRecorded, domain.Detail{Payment: &domain.Transfer{ID: "17", Amount: amount}}},
			{"the order's id only", domain.RefundRecorded, domain.Detail{Refund: &domain.Transfer{ID: "17", Amount: amount, OrderRef: domain.OrderRef{OrderID: "9"}}}},
			{"no number", domain.CreditNoteIssued, domain.Detail{CreditNote: &domain.Document{ID: "17", Amount: amount}}},
			{"no order", domain.ShipmentUpdated, domain.Detail{Shipment: &domain.Shipment{ID: "17", Status: "ready_for_pickup"}}},
			{"stars only", domain.ReviewCreated, domain.Detail{Review: &domain.Review{ID: "17", Rating: 5}}},
			{"nothing sold", domain.DailySummary, domain.Detail{Summary: &domain.Summary{Day: domain.AddDays(at, -1)}}},
			{"today, down and new", domain.DailySummary, domain.Detail{Summary: &domain.Summary{Day: at, Orders: 2, OrdersWeekBefore: new(3), Revenue: []domain.Revenue{
				{Total: *money(t, "900", "CZK"), WeekBefore: money(t, "1200", "CZK")}, {Total: *amount, WeekBefore: money(t, "0", "EUR")},
			}}}},
		} {
			event := domain.Event{Name: sparse.name, Entity: domain.Entity{Kind: sparse.name.Kind(), ID: "17"}, At: at, Detail: sparse.detail}
			s.render(t, string(sparse.name)+": "+sparse.heading, on(sparse.name), event, shop)
		}
		missing := withoutDetail(book.Sample(domain.OrderCreated, shop))
		s.render(t, "the detail is missing", on(domain.OrderCreated), missing, shop)
		s.render(t, "the detail is missing after a wait", domain.Rule{Template: "unpaid-order"}, missing, shop)
	})
}

func TestDigestsAndNotices(t *testing.T) {
	golden(t, "service", func(t *testing.T, s *transcript, shop domain.Locale) {
		from := book.Sample(domain.OrderCreated, shop).At
		lines := []domain.DigestLine{{Title: "First", URL: "https://shop.example.com/1"}, {Title: "Second"}}
		totals := map[domain.EventName]domain.Totals{domain.OrderCreated: {*money(t, "12105", "CZK"), *money(t, "49.9", "EUR")}}
		rule := mustCompile(t, on(domain.EveryEvent), shop)
		for _, count := range []int{2, 5, 1200} {
			s.add("digest", rule.RenderDigest(domain.Digest{
				Count: count, Events: map[domain.EventName]int{domain.OrderCreated: count}, Totals: totals, Lines: lines, From: from, To: from.Add(15 * time.Minute),
			}))
		}
		mixed := domain.Digest{
			Count: 6, Events: map[domain.EventName]int{domain.StockSoldOut: 3, domain.StockLow: 1, "shoptet/brand:create": 2},
			Lines: lines, From: from, To: from.Add(domain.Day),
		}
		s.add("digest of several events", rule.RenderDigest(mixed))
		s.add("digest of reminders", mustCompile(t, domain.Rule{Template: "unpaid-order", Digest: time.Hour}, shop).RenderDigest(
			domain.Digest{Count: 2, Events: map[domain.EventName]int{domain.OrderCreated: 2}, Lines: lines, From: from, To: from.Add(time.Hour)}))

		outage := []domain.Concern{
			{Kind: domain.ConcernOutage, About: "office", Fault: domain.FaultMailDeferred, Count: 5, Orders: 3, Since: from},
			{Kind: domain.ConcernOutage, About: "supplier_1"},
		}
		s.add("reminder of an outage", book.Notice(domain.ConcernReported{Concerns: outage, Reminder: true}.Notice(), shop))
		for _, kind := range domain.ConcernKinds() {
			s.add(string(kind), book.Notice(domain.ConcernReported{Concerns: []domain.Concern{{Kind: kind, About: "sales", Count: 2}}}.Notice(), shop))
		}
		for _, kind := range noticeKinds {
			notice := domain.Notice{Kind: kind, About: "sales", Fault: domain.FaultWebhookGone, Count: 3, URL: "https://notify.example.com/go", At: from}
			if kind == domain.NoticeWelcome {
				notice.Detail = domain.Verbatim("https://notify.example.com/shops/shoptet-1")
			}
			if kind == domain.NoticeFixed {
				notice = domain.ConcernCleared{Concerns: outage, Messages: 5, Orders: 3, Lost: 1}.Notice()
				notice.At, notice.URL = from, "https://notify.example.com/go"
			}
			s.add(string(kind), book.Notice(notice, shop))
		}
	})
}
