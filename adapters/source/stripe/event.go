package stripe

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/domain"
)

type head struct {
	ID   inbound.Text `json:"id"`
	Type string       `json:"type"`
}

type event struct {
	head
	Created  inbound.Text           `json:"created"`
	Livemode inbound.Optional[bool] `json:"livemode"`
	Data     struct {
		Object   object `json:"object"`
		Previous struct {
			AmountRefunded inbound.Scalar `json:"amount_refunded"`
		} `json:"previous_attributes"`
	} `json:"data"`
}

// object has the members that matter of a checkout session, payment intent, charge, invoice, refund and dispute.
type object struct {
	ID            inbound.Text          `json:"id"`
	Object        string                `json:"object"`
	Created       inbound.Text          `json:"created"`
	PaymentIntent reference             `json:"payment_intent"`
	Charge        reference             `json:"charge"`
	Invoice       inbound.Text          `json:"invoice"`
	Mode          string                `json:"mode"`
	Status        string                `json:"status"`
	PaymentStatus inbound.Scalar        `json:"payment_status"`
	Captured      inbound.Strict[*bool] `json:"captured"`
	AttemptCount  inbound.Text          `json:"attempt_count"`

	Currency       inbound.Text   `json:"currency"`
	Amount         inbound.Scalar `json:"amount"`
	AmountTotal    inbound.Scalar `json:"amount_total"`
	AmountReceived inbound.Scalar `json:"amount_received"`
	AmountCaptured inbound.Scalar `json:"amount_captured"`
	AmountRefunded inbound.Scalar `json:"amount_refunded"`
	AmountPaid     inbound.Scalar `json:"amount_paid"`
	AmountDue      inbound.Scalar `json:"amount_due"`

	Reason         string `json:"reason"`
	FailureMessage string `json:"failure_message"`
	FailureCode    string `json:"failure_code"`
	Outcome        struct {
		Reason string `json:"reason"`
	} `json:"outcome"`
	LastPaymentError struct {
		Code          string `json:"code"`
		DeclineCode   string `json:"decline_code"`
		Message       string `json:"message"`
		PaymentMethod struct {
			BillingDetails contact `json:"billing_details"`
		} `json:"payment_method"`
	} `json:"last_payment_error"`
	// Refunds is listed, newest first, only by API versions before 2022-11-15.
	Refunds struct {
		Data inbound.List[listedRefund] `json:"data"`
	} `json:"refunds"`

	PaymentMethodTypes   inbound.List[string] `json:"payment_method_types"`
	PaymentMethodDetails struct {
		Type string `json:"type"`
	} `json:"payment_method_details"`

	ClientReferenceID inbound.Text `json:"client_reference_id"`
	Metadata          struct {
		OrderID     inbound.Text `json:"order_id"`
		OrderNumber inbound.Text `json:"order_number"`
	} `json:"metadata"`

	Customer        inbound.Text `json:"customer"`
	CustomerDetails contact      `json:"customer_details"`
	BillingDetails  contact      `json:"billing_details"`
	Shipping        contact      `json:"shipping"`
	CustomerName    string       `json:"customer_name"`
	CustomerEmail   string       `json:"customer_email"`
	CustomerPhone   inbound.Text `json:"customer_phone"`
	ReceiptEmail    string       `json:"receipt_email"`
	Email           string       `json:"email"`
	Evidence        struct {
		Name  string `json:"customer_name"`
		Email string `json:"customer_email_address"`
	} `json:"evidence"`
}

type listedRefund struct {
	ID     inbound.Text `json:"id"`
	Amount inbound.Text `json:"amount"`
	Reason string       `json:"reason"`
}

// reference is another object's id, or that object expanded.
type reference struct {
	inbound.Scalar
	status string
}

func (r *reference) UnmarshalJSON(data []byte) error {
	expanded, _ := inbound.Decode[struct {
		ID     inbound.Text `json:"id"`
		Status string       `json:"status"`
	}](data)
	if expanded.ID == "" {
		return r.Scalar.UnmarshalJSON(data)
	}
	r.Text, r.status = expanded.ID, expanded.Status
	return nil
}

type contact struct {
	Phone inbound.Text `json:"phone"`
	Name  string       `json:"name"`
	Email string       `json:"email"`
}

func (e event) at() time.Time { return timeOf(e.Created) }

// began is known only of a charge: a checkout or a payment intent may be made long before it is paid.
func (o object) began() time.Time {
	if o.Object != "charge" {
		return time.Time{}
	}
	return timeOf(o.Created)
}

func timeOf(created inbound.Text) time.Time {
	seconds, err := strconv.ParseUint(string(created), 10, 36)
	if err != nil || seconds == 0 {
		// Thin events spell their time out.
		return created.Time(time.RFC3339)
	}
	return time.Unix(int64(seconds), 0).UTC()
}

func (e event) test() bool { return e.Livemode.Value != nil && !*e.Livemode.Value }

// transfer describes an amount of the event's object. The link leads to the given payment.
func (e event) transfer(id string, minor inbound.Scalar, payment string) (*domain.Transfer, error) {
	o := e.Data.Object
	code := o.Currency.Currency()
	amount, err := minor.MinorMoney(code, exponent(code))
	if err != nil {
		return nil, err
	}
	transfer := &domain.Transfer{
		ID: id, Amount: amount, Currency: code, Customer: o.person(), Method: o.PaymentMethodDetails.Type,
		OrderRef: domain.OrderRef{
			OrderID:     firstNumber(o.Metadata.OrderID.ID()),
			OrderNumber: firstNumber(string(o.Metadata.OrderNumber), string(o.ClientReferenceID), o.Metadata.OrderID.ID()),
		},
	}
	// The list is what was on offer, so it shows what was used only if it has one entry.
	if transfer.Method == "" && o.PaymentMethodTypes.Len() == 1 {
		transfer.Method = o.PaymentMethodTypes.First()
	}
	if payment != "" && !strings.HasPrefix(payment, "cs_") {
		dashboard := "https://dashboard.stripe.com/"
		if e.test() {
			dashboard += "test/"
		}
		transfer.AdminURL = dashboard + "payments/" + url.PathEscape(payment)
	}
	return transfer, nil
}

func (o object) person() domain.Person {
	declined := o.LastPaymentError.PaymentMethod.BillingDetails
	return domain.Person{
		Name: cmp.Or(o.CustomerDetails.Name, o.BillingDetails.Name, o.CustomerName, declined.Name, o.Evidence.Name, o.Shipping.Name),
		Email: cmp.Or(o.CustomerDetails.Email, o.BillingDetails.Email, o.CustomerEmail, o.ReceiptEmail,
			declined.Email, o.Evidence.Email, o.Email),
		Phone: string(cmp.Or(o.CustomerDetails.Phone, o.BillingDetails.Phone, o.CustomerPhone, declined.Phone, o.Shipping.Phone)),
	}
}

func (o object) buyer() domain.Buyer {
	buyer := domain.Buyer{Email: o.person().Email, ID: o.Customer.ID()}
	if o.Object == "customer" {
		buyer.ID = o.ID.ID()
	}
	return buyer
}

// payments ties a refund or a dispute, which need not name the buyer, to the payment that does.
func (o object) payments() (ids []string) {
	named := []string{o.PaymentIntent.ID(), o.Charge.ID()}
	if o.Object == "charge" || o.Object == "payment_intent" {
		named = append(named, o.ID.ID())
	}
	for _, id := range named {
		if id != "" {
			ids = append(ids, id)
		}
	}
	return ids
}

// exponent follows Stripe's own list, which is not ISO 4217's: ISK and UGX
// have no minor unit but are sent times 100, and MGA has one but is sent whole.
func exponent(code string) int {
	switch code {
	case "BIF", "CLP", "DJF", "GNF", "JPY", "KMF", "KRW", "MGA", "PYG", "RWF", "VND", "VUV", "XAF", "XOF", "XPF":
		return 0
	case "BHD", "JOD", "KWD", "OMR", "TND":
		return 3
	default:
		return 2
	}
}

// firstNumber picks the first that is no email address. Some shops put their buyer's there, and an order's number is never erased.
func firstNumber(candidates ...string) string {
	for _, candidate := range candidates {
		if candidate != "" && !strings.Contains(candidate, "@") {
			return candidate
		}
	}
	return ""
}
