package stripesim

import (
	"maps"
	"slices"
	"strconv"
)

// Every payment is this buyer's, for 1210.50 CZK. Each refund is of 100 CZK.
const (
	BuyerName  = "Jana Nováková"
	BuyerEmail = "jana@example.com"

	price, refundStep = 121050, 10000
)

// Way is how a buyer pays.
type Way int

const (
	// Checkout has the order's number only in the session's client_reference_id.
	Checkout Way = iota
	// Elements has it in the metadata, and names the buyer only on the charge.
	Elements
)

// payment is an intent with its successful charge, if it has one.
type payment struct {
	intent, charge, dispute object
	refunded                int
}

func buyer() object { return object{"name": BuyerName, "email": BuyerEmail, "phone": nil} }

// add keeps an object for the API. It holds no value that is changed in place, so a shallow copy is a snapshot.
func (a *Account) add(prefix, kind string, members object) object {
	id := a.server.newID(prefix)
	a.objects[id] = object{"id": id, "object": kind, "created": a.server.now().Unix(), "currency": "czk"}
	maps.Copy(a.objects[id], members)
	return a.objects[id]
}

func (a *Account) begin(way Way) (number string, p *payment) {
	a.server.serial++
	number = strconv.Itoa(70000 + a.server.serial)
	metadata := object{}
	if way == Elements {
		metadata["order_number"] = number
	}
	p = &payment{intent: a.add("pi", "payment_intent", object{
		"amount": price, "amount_received": 0, "status": "requires_payment_method", "metadata": metadata, "payment_method_types": []string{"card"},
	})}
	a.payments[number] = p
	a.emit("payment_intent.created", p.intent)
	return number, p
}

func (a *Account) newCharge(p *payment, members object) object {
	charge := a.add("ch", "charge", members)
	maps.Copy(charge, object{
		"amount": price, "amount_refunded": 0, "payment_intent": p.intent["id"], "metadata": p.intent["metadata"],
		"billing_details": buyer(), "payment_method_details": object{"type": "card"},
	})
	return charge
}

// succeed emits the event that says least first.
func (a *Account) succeed(p *payment) {
	p.charge = a.newCharge(p, object{"status": "succeeded", "captured": true, "amount_captured": price})
	maps.Copy(p.intent, object{"status": "succeeded", "amount_received": price, "last_payment_error": nil, "latest_charge": p.charge["id"]})
	a.emit("payment_intent.succeeded", p.intent)
	a.emit("charge.succeeded", p.charge)
}

// Sell implements vendors.Simulator.
func (a *Account) Sell() string { return a.SellBy(Checkout) }

// SellBy makes a successful payment, and returns its order's number.
func (a *Account) SellBy(way Way) string {
	defer a.server.lock()()
	number, p := a.begin(way)
	a.succeed(p)
	if way == Checkout {
		a.emit("checkout.session.completed", a.add("cs", "checkout.session", object{
			"mode": "payment", "status": "complete", "payment_status": "paid", "payment_intent": p.intent["id"], "amount_total": price,
			"client_reference_id": number, "customer_details": buyer(), "payment_method_types": []string{"card"},
		}))
	}
	return number
}

// Decline makes a payment whose card is declined, and returns its order's number. Pay tries another card.
func (a *Account) Decline() string {
	defer a.server.lock()()
	const why = "Your card was declined."
	number, p := a.begin(Elements)
	a.emit("charge.failed", a.newCharge(p, object{"status": "failed", "captured": false, "failure_code": "card_declined", "failure_message": why}))
	p.intent["last_payment_error"] = object{"code": "card_declined", "message": why, "payment_method": object{"billing_details": buyer()}}
	a.emit("payment_intent.payment_failed", p.intent)
	return number
}

// Pay implements vendors.Simulator. Only a declined payment is still to be paid.
func (a *Account) Pay(number string) bool {
	defer a.server.lock()()
	p := a.payments[number]
	if p == nil || p.charge != nil {
		return false
	}
	a.succeed(p)
	return true
}

// Cancel implements vendors.Simulator. A payment can only be refunded.
func (*Account) Cancel(string) bool { return false }

// Refund implements vendors.Simulator.
func (a *Account) Refund(number string) bool {
	defer a.server.lock()()
	p := a.payments[number]
	if p == nil || p.charge == nil || p.refunded+refundStep > price {
		return false
	}
	refund := a.add("re", "refund", object{"amount": refundStep, "charge": p.charge["id"], "payment_intent": p.intent["id"], "status": "succeeded"})
	a.refunds = append(a.refunds, refund)
	a.emit("refund.created", refund)
	before := p.refunded
	p.refunded += refundStep
	p.charge["amount_refunded"] = p.refunded
	e := a.emit("charge.refunded", p.charge)
	e.previous = object{"amount_refunded": before}
	for _, refund := range slices.Backward(a.refunds) {
		if refund["charge"] == p.charge["id"] {
			e.refunds = append(e.refunds, refund)
		}
	}
	return true
}

// Dispute gives a successful payment's dispute a status, and opens it if that is its first.
func (a *Account) Dispute(number, status string) {
	defer a.server.lock()()
	p, kind := a.payments[number], "charge.dispute.updated"
	if p.dispute == nil {
		kind, p.dispute = "charge.dispute.created", a.add("dp", "dispute", object{
			"amount": price, "charge": p.charge["id"], "payment_intent": p.intent["id"], "reason": "fraudulent",
		})
	}
	p.dispute["status"] = status
	a.emit(kind, p.dispute)
}
