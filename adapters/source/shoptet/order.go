package shoptet

import (
	"cmp"
	"encoding/json"

	"notify/adapters/source/inbound"
	"notify/domain"
)

// cancelledStatus is the id of the built-in status, whatever a shop has renamed it to.
const cancelledStatus = "-4"

// wireOrderHead is the part of an order that is no personal data, which a list shows too.
type wireOrderHead struct {
	Code     inbound.Text           `json:"code"`
	GUID     inbound.Strict[string] `json:"guid"`
	Created  timestamp              `json:"creationTime"`
	Changed  inbound.Scalar         `json:"changeTime"`
	Paid     json.RawMessage        `json:"paid"`
	CashDesk bool                   `json:"cashDeskOrder"`
	Price    price                  `json:"price"`
	Status   struct {
		ID   inbound.Text `json:"id"`
		Name string       `json:"name"`
	} `json:"status"`
}

// state reports false if the order's identity, amounts or payment state cannot be read.
func (w wireOrderHead) state() (domain.Order, bool) {
	order := domain.Order{
		ID: string(w.Code), Number: string(w.Code), Currency: w.Price.Currency,
		CreatedAt: w.Created.time(), ChangedAt: timestamp(w.Changed.Text).time(),
	}
	order.UID = cmp.Or(w.GUID.Value, uidOf(order.ID, order.CreatedAt))
	// Null means never changed. An odd time is unknown.
	if w.Changed.Text == "" {
		order.ChangedAt = order.CreatedAt
	}
	// A name without its id would pass for another status.
	if w.Status.ID != "" {
		order.Status, order.StatusID, order.Cancelled = w.Status.Name, string(w.Status.ID), w.Status.ID == cancelledStatus
	}
	switch string(w.Paid) {
	case "true", "false":
		order.Paid = new(string(w.Paid) == "true")
	case "null":
		// Shoptet leaves null on every order that nobody marked, and on sales over the counter.
		order.Paid, order.CashDesk = new(w.CashDesk), w.CashDesk
	case "":
	default:
		return order, false
	}
	var priced bool
	order.Total, order.ToPay, priced = w.Price.amounts()
	identified := order.ID != "" && (order.UID != "" || w.Created == "")
	return order, priced && identified
}

type wireOrder struct {
	wireOrderHead
	contact
	AdminURL  string                     `json:"adminUrl"`
	Payment   named                      `json:"paymentMethod"`
	Shipping  named                      `json:"shipping"`
	Payments  inbound.List[wireMethod]   `json:"paymentMethods"`
	Shippings inbound.List[wireMethod]   `json:"shippings"`
	Items     inbound.List[wireOrderRow] `json:"items"`
	particulars
}

// wireMethod is an element of paymentMethods or of shippings.
type wireMethod struct {
	Payment  named `json:"paymentMethod"`
	Shipping named `json:"shipping"`
	named
}

// methodName prefers the order's own member, which can be null while the list has the name.
func methodName(own named, listed inbound.List[wireMethod]) string {
	if own.Name != "" {
		return own.Name
	}
	for method := range listed.All() {
		if name := cmp.Or(method.Payment.Name, method.Shipping.Name, method.Name); name != "" {
			return name
		}
	}
	return ""
}

func (w wireOrder) detail(signal domain.Signal) (domain.Detail, bool) {
	order, readable := w.state()
	if !readable || order.ID != signal.Entity.ID {
		return domain.Detail{}, false
	}
	order.Customer.Person, order.Note, order.AdminURL = w.person(), w.Notes.CustomerRemark, w.AdminURL
	order.PaymentMethod, order.ShippingMethod = methodName(w.Payment, w.Payments), methodName(w.Shipping, w.Shippings)
	w.addRows(&order)
	w.addParticulars(&order)
	return domain.Detail{Order: &order, Buyer: w.buyer()}, true
}
