package woocommerce

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/domain"
)

const (
	// recentOrder is the age up to which the latest refund of an order cannot be long past.
	recentOrder = 30 * domain.Day
	// maxRefunds is how many of an order's refunds are read. WooCommerce lists the newest first.
	maxRefunds = 100
)

// refund has a negative total and no date inside its order, and an amount and a date in the order's list of refunds.
type refund struct {
	ID      inbound.Text `json:"id"`
	Reason  string       `json:"reason"`
	Total   inbound.Text `json:"total"`
	Amount  inbound.Text `json:"amount"`
	Created inbound.Text `json:"date_created_gmt"`
}

// refunds puts the newest first, so that a signal keeps its place however many are picked.
func (o order) refunds() (refunds []refund) {
	for refund := range o.Refunds.All() {
		if refund.ID.ID() != "" {
			refunds = append(refunds, refund)
		}
		if len(refunds) == maxRefunds {
			break
		}
	}
	slices.SortFunc(refunds, func(a, b refund) int { return compareIDs(b.ID, a.ID) })
	return refunds
}

func compareIDs(a, b inbound.Text) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }

// refundSignals gives the refunds that may be news. Every update lists all of them, without
// dates; one that was announced before is dropped as a repeat.
func refundSignals(source domain.Source, refunds []refund, of domain.Signal) (signals []domain.Signal) {
	order := of.Detail.Order
	for i, refund := range refunds {
		signal := undatedRefund(refund.ID.ID(), order.ID, order.CreatedAt)
		switch {
		case source.State.Since.Covers(domain.RefundRecorded, order.CreatedAt),
			!hasAPI(source) && i == 0 && of.At.Sub(order.CreatedAt) <= recentOrder:
			signal.At, signal.Fetch, signal.Undated, signal.Detail = of.At, false, false, refund.describe(*of.Detail)
		case !hasAPI(source):
			return signals
		}
		signal.Buyer = of.Buyer
		signals = append(signals, signal)
	}
	return signals
}

// undatedRefund has a refund fetched for its date. Until then it is known only to be no older than its order.
func undatedRefund(id, orderID string, placed time.Time) domain.Signal {
	return domain.Signal{
		Entity: domain.Entity{Kind: domain.KindRefund, ID: id}, Order: orderID, At: placed,
		Events: []domain.EventName{domain.RefundRecorded}, Fetch: true, Undated: true,
	}
}

func (r refund) describe(of domain.Detail) *domain.Detail {
	order, id := of.Order, r.ID.ID()
	amount := inbound.Text(strings.TrimPrefix(string(cmp.Or(r.Amount, r.Total)), "-"))
	detail := &domain.Detail{Buyer: of.Buyer, CreatedAt: cmp.Or(r.Created.Time(gmtLayout), order.CreatedAt), Refund: &domain.Transfer{
		ID: id, OrderRef: domain.OrderRef{OrderID: order.ID, OrderNumber: order.Number},
		Amount: amount.MoneyOrNil(order.Currency), Currency: order.Currency,
		Method: order.PaymentMethod, Reason: plainLabel(r.Reason), AdminURL: order.AdminURL,
		Customer: order.Customer.Person,
	}}
	if order.UID != "" {
		detail.UID = order.UID + "/" + id
	}
	return detail
}
