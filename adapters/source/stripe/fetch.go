package stripe

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

// fetchable are the resources that reminders read, by what their ids begin with.
var fetchable = map[string]resource{
	"pi": {"/v1/payment_intents", "Payment Intents"},
	"ch": {"/v1/charges", "Charges"}, "py": {"/v1/charges", "Charges"},
	"re": refundsResource, "pyr": refundsResource,
	"dp": {"/v1/disputes", "Disputes"}, "du": {"/v1/disputes", "Disputes"},
}

var refundsResource = resource{"/v1/refunds", "Refunds"}

// Fetch implements sources.RemoteSource. Only reminders need it. They keep their event's detail, whose buyer and order
// may be from a checkout, and get the present status. If Stripe will not tell that, they are judged as without a key.
func (s *Source) Fetch(ctx context.Context, connection sources.Connection, signal domain.Signal) (domain.Detail, error) {
	session, err := s.open(connection)
	if err != nil {
		return domain.Detail{}, err
	}
	present, err := session.fetch(ctx, signal)
	switch {
	case signal.Detail == nil:
		return present, err
	case remote.Declined(err) || remote.FaultOf(err) == domain.FaultTokenRefused:
		return *signal.Detail, nil
	case err != nil:
		return domain.Detail{}, err
	}
	detail := *signal.Detail
	detail.Payment, detail.Refund = updated(detail.Payment, present.Payment), updated(detail.Refund, present.Refund)
	detail.Dispute = updated(detail.Dispute, present.Dispute)
	return detail, nil
}

func updated(then, now *domain.Transfer) *domain.Transfer {
	if then == nil || now == nil {
		return then
	}
	transfer := *then
	transfer.Status, transfer.Reason = cmp.Or(now.Status, then.Status), cmp.Or(now.Reason, then.Reason)
	if now.Status == "succeeded" && then.Status == "failed" {
		transfer.Reason = ""
	}
	return &transfer
}

var errNotFetchable = remote.Fail(domain.FaultSourceRefused, "stripe.not_fetchable")

func (s *session) fetch(ctx context.Context, signal domain.Signal) (detail domain.Detail, err error) {
	var present event
	kind := signal.Entity.Kind
	prefix, _, _ := strings.Cut(signal.Entity.ID, "_")
	switch charge, _, ofCharge := strings.Cut(signal.Entity.ID, ":"); {
	case kind != domain.KindPayment && kind != domain.KindRefund && kind != domain.KindDispute || fetchable[prefix].path == "":
		err = errNotFetchable
	case ofCharge:
		present.Data.Object, err = s.refundOf(ctx, charge, signal)
	default:
		present.Data.Object, err = s.object(ctx, fetchable[prefix], signal.Entity.ID)
	}
	if err != nil {
		return detail, err
	}
	present.Livemode.Value = new(isLive(s.key))
	o := present.Data.Object
	detail.Buyer, detail.Test = o.buyer(), present.test()
	switch kind {
	case domain.KindPayment:
		detail.Payment, err = present.presentPayment()
	case domain.KindRefund:
		detail.Refund, err = present.ownTransfer()
	default:
		detail.Dispute, err = present.ownTransfer()
	}
	if err != nil {
		return domain.Detail{}, errNotFetchable
	}
	return detail, nil
}

// presentPayment describes a payment intent or a charge in the words that its events have.
func (e event) presentPayment() (*domain.Transfer, error) {
	o := e.Data.Object
	amount := o.Amount
	if o.Status == "succeeded" {
		amount = cmp.Or(o.AmountReceived, o.AmountCaptured, o.Amount)
	}
	transfer, err := e.transfer(o.ID.ID(), amount, o.ID.ID())
	if err != nil {
		return nil, err
	}
	transfer.Status, transfer.Reason = o.Status, cmp.Or(o.LastPaymentError.Message, o.FailureMessage)
	// An intent that has failed waits for another card.
	if o.Status == "requires_payment_method" {
		transfer.Status = "failed"
	}
	return transfer, nil
}

func (s *session) object(ctx context.Context, of resource, id string) (object, error) {
	body, err := s.call(ctx, http.MethodGet, of, id, nil)
	if err != nil {
		return object{}, err
	}
	found, err := inbound.Decode[object](body)
	if err != nil || found.ID.ID() != id {
		return object{}, remote.Unreadable("GET " + of.path)
	}
	return found, nil
}

// refundOf finds the refund that a charge.refunded event told of without naming it: the charge's newest by then, of that amount.
func (s *session) refundOf(ctx context.Context, charge string, signal domain.Signal) (object, error) {
	rows, _, err := s.list(ctx, refundsResource, url.Values{"charge": {charge}})
	for _, row := range rows {
		refund, _ := inbound.Decode[object](row)
		if refund.Charge.ID() == charge && !timeOf(refund.Created).After(signal.At) && refund.couldBe(signal.Detail) {
			return refund, nil
		}
	}
	return object{}, cmp.Or(err, errNotFetchable)
}

func (o object) couldBe(known *domain.Detail) bool {
	if known == nil || known.Refund == nil || known.Refund.Amount == nil {
		return true
	}
	code := o.Currency.Currency()
	amount, _ := o.Amount.MinorMoney(code, exponent(code))
	return amount != nil && amount.Equal(*known.Refund.Amount)
}
