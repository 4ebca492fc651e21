// Package channeltest holds the tests that every deliver.Channel has to pass, and the fixtures that channels' own tests share.
package channeltest

import (
	"context"
	"errors"
	"net/netip"
	"testing"
	"time"

	"notify/adapters/outbound"
	"notify/adapters/sandbox/inbox"
	"notify/app/deliver"
	"notify/domain"
)

// AdminURL is the link of the sample order.
const AdminURL = "https://kavarna.example/admin/objednavky-detail/?id=123&tab=1"

// Total is the sample order's total, with the no-break spaces of Czech.
const Total = "1\u00a0210,50\u00a0Kč"

// Rig is a channel and the strict inbox that it sends to.
type Rig struct {
	Inbox   *inbox.Inbox
	Channel deliver.Channel
	// Destination leads to the webhook or mailbox called Name.
	Destination domain.Destination
	Name        string
	// Unreachable, if set, is the channel's own fault for a connection that fails or hangs.
	Unreachable domain.Fault
	// NoReplies is for a destination whose later messages stand alone, though the first is edited.
	NoReplies bool
}

// StartInbox returns an inbox without rate limits that closes with the test.
func StartInbox(t testing.TB) *inbox.Inbox {
	t.Helper()
	in, err := inbox.Start(inbox.Config{NoRateLimits: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(in.Close)
	return in
}

// Client returns a guarded client that may use loopback and knows no host but localhost.
func Client(t testing.TB) *outbound.Client {
	client := outbound.New(outbound.Config{
		Allow: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")},
		Resolve: func(_ context.Context, _, host string) ([]netip.Addr, error) {
			if host != "localhost" {
				return nil, errors.New("no such host")
			}
			return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, nil
		},
	})
	t.Cleanup(client.Close)
	return client
}

// Order returns a new order, as a message and as an event.
func Order() domain.OutboundMessage {
	at := time.Date(2026, 3, 14, 9, 26, 53, 0, time.FixedZone("CET", 3600))
	total, _ := domain.ParseMoney("1210.50", "CZK") // a constant that parses
	return domain.OutboundMessage{
		DeliveryID: "0195934f-6f80-7000-8000-00000000d001",
		EnvelopeID: "0195934f-6f80-7000-8000-00000000e001",
		Message: domain.Message{
			Title:    "Nová objednávka 2026000123",
			Body:     "- 2× **Etiopie Guji 250 g**\n- 1× Hrnek\n\n> Prosím zabalit jako dárek.",
			Fields:   []domain.Field{{Name: "Celkem", Value: Total}, {Name: "Zákazník", Value: "Jana Nováková"}, {Name: "Platba", Value: "Kartou"}},
			Link:     domain.Link{URL: AdminURL, Label: "Otevřít objednávku"},
			Color:    0x16A34A,
			Footer:   "Kavárna U Mostu · 14. 3. 2026 9:26",
			At:       at,
			Language: domain.Czech,
		},
		Event: domain.Event{
			Name: domain.OrderCreated, Source: "eshop", Entity: domain.Entity{Kind: domain.KindOrder, ID: "123"}, At: at,
			Detail: domain.Detail{Order: &domain.Order{
				ID: "123", Number: "2026000123", Total: total, Currency: "CZK", Status: "Nevyřízená", Paid: new(false),
				Customer: domain.Orderer{Person: domain.Person{Name: "Jana Nováková", Email: "jana@example.com"}}, Note: "Prosím zabalit jako dárek.",
			}},
		},
	}
}

// URL is the settings of a destination that has only its URL.
func URL(address domain.Secret) domain.Settings { return domain.Settings{"url": {Text: address}} }

// Send makes one attempt.
func (r Rig) Send(ctx context.Context, msg domain.OutboundMessage) domain.Outcome {
	msg.Recipient = r.Name
	return r.Channel.Send(ctx, r.Destination, msg)
}

// Deliver sends a message that has to be accepted, and returns it as it arrived.
func (r Rig) Deliver(t testing.TB, msg domain.OutboundMessage) inbox.Received {
	t.Helper()
	if outcome := r.Send(t.Context(), msg); outcome.Disposition != domain.Accepted {
		t.Fatalf("outcome = %+v; the inbox's last refusal: %s", outcome, r.Inbox.Counts().LastRefusal)
	}
	messages := r.Inbox.Messages()
	return messages[len(messages)-1]
}

// Answer returns the outcome of sending the sample order to a destination that behaves as given.
func (r Rig) Answer(t *testing.T, behaviour inbox.Behaviour) domain.Outcome {
	r.Inbox.Script(r.Name, behaviour)
	return r.Send(t.Context(), Order())
}
