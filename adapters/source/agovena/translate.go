package agovena

import (
	"cmp"
	"slices"
	"time"

	"notify/adapters/source/inbound"
	"notify/domain"
)

type envelope struct {
	ID        inbound.Text `json:"id"`
	Type      string       `json:"type"`
	CreatedAt inbound.Text `json:"created_at"`
	Data      data         `json:"data"`
}

// data has the members of all six events.
type data struct {
	OrderID       inbound.Text   `json:"order_id"`
	OrderNumber   inbound.Text   `json:"order_number"`
	PaymentID     inbound.Text   `json:"payment_id"`
	RefundID      inbound.Text   `json:"refund_id"`
	CreditNoteID  inbound.Text   `json:"credit_note_id"`
	InvoiceID     inbound.Text   `json:"invoice_id"`
	Status        inbound.Text   `json:"status"`
	PaymentStatus inbound.Text   `json:"payment_status"`
	Total         inbound.Scalar `json:"total"`
	Amount        inbound.Scalar `json:"amount"`
	Currency      inbound.Text   `json:"currency"`
}

// Translate believes the envelope's type, which is signed.
func (s Source) Translate(source domain.Source, webhook domain.Webhook) ([]domain.Signal, error) {
	sent, err := inbound.Decode[envelope](webhook.Body)
	if err != nil {
		return nil, err
	}
	if inbound.Topic(sent.Type) == "" {
		return nil, domain.Because("agovena.no_type")
	}
	signal := domain.Signal{Native: domain.NativeEvent(Type, sent.Type), At: sent.CreatedAt.Time(time.RFC3339)}
	event := domain.EventName(sent.Type)
	if !slices.Contains(s.Yields(), event) {
		if id := sent.ID.ID(); id != "" {
			signal.Entity = domain.Entity{Kind: "event", ID: id}
		}
		return inbound.Shorten(webhook.Body, signal), nil
	}

	id, detail, err := sent.Data.describe(event, signal.At, source.Settings["precision"].PerCurrency)
	if err != nil {
		return nil, err
	}
	if id == "" {
		return nil, domain.Because("agovena.no_id", event.Kind())
	}
	signal.Entity, signal.Events, signal.Detail = domain.Entity{Kind: event.Kind(), ID: id}, []domain.EventName{event}, &detail
	if ref := detail.OrderRef(); ref != nil {
		signal.Order = ref.OrderID
	}
	return inbound.Shorten(webhook.Body, signal), nil
}

func (d data) describe(event domain.EventName, at time.Time, precision map[string]int) (id string, detail domain.Detail, err error) {
	code := d.Currency.Currency()
	places, set := precision[code]
	if !set {
		places = defaultPrecision
	}
	amount, err := cmp.Or(d.Total, d.Amount).MinorMoney(code, places)
	if err != nil {
		return "", detail, err
	}
	ref := domain.OrderRef{OrderID: d.OrderID.ID(), OrderNumber: string(d.OrderNumber)}
	transfer := func(id string) *domain.Transfer {
		return &domain.Transfer{ID: id, OrderRef: ref, Amount: amount, Currency: code, Status: string(d.Status)}
	}

	if event.Kind() != domain.KindOrder {
		// Another installation counts from 1 again. Each of these is sent as it is made, which distinguishes the two.
		detail.CreatedAt = at
	}
	switch event.Kind() {
	case domain.KindPayment:
		id = d.PaymentID.ID()
		detail.Payment = transfer(id)
	case domain.KindRefund:
		id = d.RefundID.ID()
		detail.Refund = transfer(id)
	case domain.KindCreditNote:
		id = d.CreditNoteID.ID()
		detail.CreditNote = &domain.Document{ID: id, OrderRef: ref, InvoiceID: d.InvoiceID.ID(), Amount: amount, Currency: code}
	default:
		id = ref.OrderID
		detail.Order = &domain.Order{
			ID: id, Number: cmp.Or(ref.OrderNumber, id), Total: amount, Currency: code, Status: string(d.Status),
			Paid: d.paid(event), Cancelled: event == domain.OrderCancelled || d.Status == "cancelled", ChangedAt: at,
		}
		if event == domain.OrderCreated {
			detail.Order.CreatedAt = at
		}
	}
	if detail.MovedNoMoney() {
		// The same payment is news again when it goes through.
		detail.Revision = string(d.Status)
	}
	return id, detail, nil
}

// paid counts a refunded order as paid: it was, and must not become paid a second time.
func (d data) paid(event domain.EventName) *bool {
	switch {
	case event == domain.OrderPaid, d.Status == "paid",
		slices.Contains([]inbound.Text{"paid", "refunded", "partially_refunded"}, d.PaymentStatus):
		return new(true)
	case d.PaymentStatus != "", d.Status == "pending", event == domain.OrderCreated:
		return new(false)
	default:
		return nil
	}
}
