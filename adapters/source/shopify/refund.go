package shopify

import (
	"cmp"

	"notify/adapters/source/inbound"
	"notify/domain"
)

type refund struct {
	head
	OrderID      inbound.Text              `json:"order_id"`
	Note         string                    `json:"note"`
	Transactions inbound.List[transaction] `json:"transactions"`
}

type transaction struct {
	Kind     inbound.Strict[string] `json:"kind"`
	Status   inbound.Strict[string] `json:"status"`
	Amount   inbound.Scalar         `json:"amount"`
	Currency inbound.Text           `json:"currency"`
	Gateway  string                 `json:"gateway"`
	Test     bool                   `json:"test"`
}

// returnsMoney excludes the voiding of an authorisation, and a refund that the gateway turned down.
func (t transaction) returnsMoney() bool {
	return cmp.Or(t.Kind.Value, "refund") == "refund" && t.Status.Value != "failure" && t.Status.Value != "error"
}

func readRefund(webhook domain.Webhook) (domain.Signal, error) {
	sent, err := inbound.Decode[refund](webhook.Body)
	if err != nil {
		return domain.Signal{}, err
	}
	if !sent.is("Refund", sent.Transactions.Present()) || sent.OrderID.ID() == "" {
		return domain.Signal{}, notA("a refund")
	}
	created, _ := sent.times()
	signal := domain.Signal{Entity: domain.Entity{Kind: domain.KindRefund, ID: sent.ID.ID()}, Order: sent.OrderID.ID(), At: created}

	var last transaction
	var amount *domain.Money
	var returned, unread bool
	for transaction, err := range sent.Transactions.Each() {
		switch {
		case err != nil:
			unread = true
		case !transaction.returnsMoney():
		case returned:
			last, amount = transaction, inbound.Plus(amount, transaction.Amount.Text)
		default:
			last, amount, returned = transaction, transaction.Amount.MoneyOrNil(transaction.Currency.Currency()), true
		}
	}
	switch {
	case unread && !returned:
		return domain.Signal{}, domain.Because("shopify.refund_unknown")
	case unread:
		amount = nil
	case !returned:
		// Shopify also calls it a refund when an unpaid order is cancelled or an item is taken off.
		signal.Remark = domain.Because("shopify.no_money")
		return signal, nil
	}
	code := last.Currency.Currency()
	signal.Events = []domain.EventName{domain.RefundRecorded}
	signal.Detail = &domain.Detail{Test: last.Test, Refund: &domain.Transfer{
		ID: signal.Entity.ID, OrderRef: domain.OrderRef{OrderID: signal.Order},
		Amount: amount, Currency: code, Status: last.Status.Value, Method: last.Gateway, Reason: sent.Note,
		AdminURL: adminURL(webhook, "orders", signal.Order),
	}}
	return signal, nil
}
