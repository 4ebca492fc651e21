package stripe

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"notify/adapters/source/inbound"
	"notify/domain"
)

// reading is what an event amounts to: a catalogue event about one entity, or the reason for none.
type reading struct {
	event  domain.EventName
	entity string
	detail domain.Detail
	remark domain.Reason
}

var readers = map[string]func(event) (reading, error){
	"checkout.session.completed":               event.paid,
	"checkout.session.async_payment_succeeded": event.paid,
	"payment_intent.succeeded":                 event.paid,
	"charge.succeeded":                         event.paid,
	"charge.captured":                          event.paid,
	"invoice.paid":                             event.paid,
	"invoice.payment_succeeded":                event.paid,

	"checkout.session.async_payment_failed": event.failed,
	"payment_intent.payment_failed":         event.failed,
	"charge.failed":                         event.failed,
	"invoice.payment_failed":                event.failed,

	"charge.refunded":        event.chargeRefunded,
	"refund.created":         event.refundCreated,
	"charge.dispute.created": event.disputed,
}

// Translate gives every family's event about one payment the same entity, so that it is announced once.
func (*Source) Translate(source domain.Source, webhook domain.Webhook) ([]domain.Signal, error) {
	// Members change their type between API versions, and an endpoint may be on any.
	sent, err := inbound.Decode[event](webhook.Body)
	if err != nil {
		return nil, err
	}
	if inbound.Topic(sent.Type) == "" {
		return nil, domain.Because("stripe.no_type")
	}
	o := sent.Data.Object
	signal := domain.Signal{Native: domain.NativeEvent(Type, sent.Type), At: sent.at(), Began: o.began(), Buyer: o.buyer(), Payments: o.payments()}

	var read reading
	if reader := readers[sent.Type]; reader != nil {
		if o.ID.ID() == "" {
			return nil, domain.Because("stripe.no_id")
		}
		// Under any other id than its own, a payment would be announced twice.
		if o.PaymentIntent.Odd() || o.PaymentIntent.Text == "" && o.Charge.Odd() {
			return nil, domain.Because("stripe.odd_id")
		}
		if read, err = reader(sent); err != nil {
			return nil, err
		}
	}
	if read.event == "" {
		signal.Remark, signal.BuyerName = read.remark, o.person().Name
		if id := o.ID.ID(); id != "" {
			signal.Entity = domain.Entity{Kind: domain.Kind(cmp.Or(inbound.Topic(o.Object), sent.family())), ID: id}
		}
		return inbound.Shorten(webhook.Body, signal), nil
	}

	read.detail.Buyer, read.detail.Test = signal.Buyer, sent.test()
	signal.Entity = domain.Entity{Kind: read.event.Kind(), ID: read.entity}
	signal.Events, signal.Detail = []domain.EventName{read.event}, &read.detail
	if read.event == domain.PaymentRecorded && keyOf(source) != "" && webhook.Headers[listedHeader] == "" {
		signal.Delay = sent.waitForFuller()
	}
	return inbound.Shorten(webhook.Body, signal), nil
}

func (e event) family() string {
	family, _, _ := strings.Cut(e.Type, ".")
	return family
}

// payment returns the id that all families share: the payment intent's, where there is one.
// It is empty for an invoice or a subscription's checkout that does not name its payment.
func (e event) payment() string {
	o := e.Data.Object
	if named := cmp.Or(o.PaymentIntent.ID(), o.Charge.ID()); named != "" {
		return named
	}
	if e.family() == "invoice" || e.family() == "checkout" && (o.Mode == "subscription" || o.Invoice != "") {
		return ""
	}
	return o.ID.ID()
}

func (o object) uncaptured() bool { return o.Captured.Value != nil && !*o.Captured.Value }

func (e event) paid() (reading, error) {
	o, payment := e.Data.Object, e.payment()
	switch {
	case o.PaymentStatus.Odd():
		return reading{}, domain.Because("stripe.paid_unknown")
	case e.family() == "checkout" && o.PaymentStatus.Text != "paid":
		return reading{remark: domain.Because("stripe.unpaid")}, nil
	case o.uncaptured():
		return reading{remark: domain.Because("stripe.uncaptured")}, nil
	case payment == "":
		return reading{remark: domain.Because("stripe.no_payment", "payment_intent.succeeded")}, nil
	}
	transfer, err := e.transfer(payment, cmp.Or(o.AmountReceived, o.AmountCaptured, o.AmountPaid, o.AmountTotal, o.Amount), payment)
	if err != nil {
		return reading{}, err
	}
	transfer.Status = "succeeded"
	return reading{event: domain.PaymentRecorded, entity: payment, detail: domain.Detail{Payment: transfer}}, nil
}

// awaitsAuthentication is false once the buyer has failed to authenticate, which has another code.
func (o object) awaitsAuthentication() bool {
	codes := []string{o.LastPaymentError.Code, o.LastPaymentError.DeclineCode, o.FailureCode, o.Outcome.Reason}
	return slices.Contains(codes, "authentication_required") || slices.Contains(codes, "invoice_payment_intent_requires_action") ||
		o.Status == "requires_action" || o.Status == "requires_source_action" || o.PaymentIntent.status == "requires_action"
}

// failed is announced once for a payment, however often it is tried: not every family distinguishes the attempts.
func (e event) failed() (reading, error) {
	o, payment := e.Data.Object, e.payment()
	switch {
	case payment == "":
		return reading{remark: domain.Because("stripe.no_payment", "payment_intent.payment_failed")}, nil
	case o.awaitsAuthentication():
		return reading{remark: domain.Because("stripe.confirming")}, nil
	case e.family() == "invoice" && (o.Charge.ID() == "" || o.AttemptCount == "0"):
		// An invoice gives no reason, and "fails" also when the buyer is only asked to authenticate.
		return reading{remark: domain.Because("stripe.no_charge")}, nil
	}
	transfer, err := e.transfer(payment, cmp.Or(o.AmountDue, o.AmountTotal, o.Amount), payment)
	if err != nil {
		return reading{}, err
	}
	transfer.Status, transfer.Reason = "failed", cmp.Or(o.LastPaymentError.Message, o.FailureMessage)
	return reading{event: domain.PaymentFailed, entity: payment, detail: domain.Detail{Payment: transfer}}, nil
}

// chargeRefunded distinguishes a charge's refunds by how much is refunded in all after each.
func (e event) chargeRefunded() (reading, error) {
	o := e.Data.Object
	if o.uncaptured() {
		return reading{remark: domain.Because("stripe.released")}, nil
	}
	total, totalErr := strconv.ParseUint(string(o.AmountRefunded.Text), 10, 63)
	before, beforeErr := strconv.ParseUint(string(cmp.Or(e.Data.Previous.AmountRefunded.Text, "0")), 10, 63)
	if totalErr != nil || beforeErr != nil || before > total {
		return reading{}, domain.Because("stripe.refund_unknown")
	}
	entity := o.ID.ID() + ":" + string(o.AmountRefunded.Text)
	id, amount, reason := entity, inbound.Text(strconv.FormatUint(total-before, 10)), ""
	// Only the first is this event's refund, even if it cannot be read.
	for newest, err := range o.Refunds.Data.Each() {
		if err == nil {
			id, amount, reason = cmp.Or(newest.ID.ID(), id), cmp.Or(newest.Amount, amount), newest.Reason
		}
		break
	}
	transfer, err := e.transfer(id, inbound.Scalar{Text: amount}, e.payment())
	if err != nil {
		return reading{}, err
	}
	transfer.Reason = reason
	return reading{event: domain.RefundRecorded, entity: entity, detail: domain.Detail{Refund: transfer}}, nil
}

// refundCreated leaves a charge's refunds to charge.refunded. Stripe sends both, with
// no id in common, and only that one comes in every API version and names the buyer.
func (e event) refundCreated() (reading, error) {
	o := e.Data.Object
	switch {
	case o.Charge.Text != "" || o.PaymentIntent.Text != "":
		return reading{remark: domain.Because("stripe.refund_event")}, nil
	case o.Status == "failed" || o.Status == "canceled":
		return reading{remark: domain.Because("stripe.refund_failed")}, nil
	}
	transfer, err := e.ownTransfer()
	return reading{event: domain.RefundRecorded, entity: o.ID.ID(), detail: domain.Detail{Refund: transfer}}, err
}

func (e event) disputed() (reading, error) {
	transfer, err := e.ownTransfer()
	return reading{event: domain.DisputeOpened, entity: e.Data.Object.ID.ID(), detail: domain.Detail{Dispute: transfer}}, err
}

// ownTransfer describes a refund or a dispute by its own id, amount, status and reason.
func (e event) ownTransfer() (*domain.Transfer, error) {
	o := e.Data.Object
	transfer, err := e.transfer(o.ID.ID(), o.Amount, cmp.Or(o.PaymentIntent.ID(), o.Charge.ID()))
	if err != nil {
		return nil, err
	}
	transfer.Status, transfer.Reason = o.Status, o.Reason
	return transfer, nil
}
