package woocommerce

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/domain"
)

const (
	// justPaid is how long after a payment a webhook that shows it still announces it.
	justPaid = time.Minute
	// recentOrder is the age up to which the latest refund of an order cannot be long past.
	recentOrder = 30 * domain.Day
	// fillingTime is how long an empty order waits for the update that brings its items and total.
	fillingTime = 20 * time.Second
	// maxRefunds is how many of an order's refunds are read. WooCommerce lists the newest first.
	maxRefunds = 100
)

// Translate gives an order's signal, followed by one for each of its refunds that may be new.
func (Source) Translate(source domain.Source, webhook domain.Webhook) (signals []domain.Signal, err error) {
	if code := errorCode(webhook.Body); code != "" {
		return nil, domain.Because("woocommerce.error_body", code)
	}
	switch webhook.Topic {
	case "":
		return nil, domain.Because("inbound.no_topic", topicHeader)
	case "order.created", "order.updated", "order.restored", "order.deleted":
		signals, err = readOrder(source.State.Since, webhook)
	default:
		signals, err = readOther(webhook)
	}
	if err != nil {
		return nil, err
	}
	signals[0].Native = domain.NativeEvent(Type, webhook.Topic)
	return inbound.Shorten(webhook.Body, signals...), nil
}

// restError begins what WooCommerce sends when the webhook's author may not read what it is about.
var restError = regexp.MustCompile(`^\s*\{\s*"code"\s*:\s*"((?:woocommerce|rest)_\w{1,80})"`)

func errorCode(body []byte) string {
	if found := restError.FindSubmatch(body); found != nil {
		return string(found[1])
	}
	return ""
}

func readOther(webhook domain.Webhook) ([]domain.Signal, error) {
	sent, err := inbound.Decode[struct {
		ID         inbound.Text `json:"id"`
		Modified   inbound.Text `json:"date_modified_gmt"`
		CustomerID inbound.Text `json:"customer_id"`
		Email      string       `json:"email"`
		Billing    contact      `json:"billing"`
	}](webhook.Body)
	if err != nil {
		return nil, err
	}
	resource, _, _ := strings.Cut(webhook.Topic, ".")
	if resource == "customer" {
		sent.CustomerID = sent.ID
	}
	signal := domain.Signal{At: sent.Modified.Time(gmtLayout), Buyer: buyer(webhook, cmp.Or(sent.Email, sent.Billing.Email), sent.CustomerID)}
	if id := sent.ID.ID(); id != "" {
		signal.Entity = domain.Entity{Kind: domain.Kind(resource), ID: id}
	}
	return []domain.Signal{signal}, nil
}

// buyer leaves out the customer id 0, which all guests share. Every site counts its customers from 1.
func buyer(webhook domain.Webhook, email string, id inbound.Text) domain.Buyer {
	if id == "0" || id.ID() == "" {
		return domain.Buyer{Email: email}
	}
	return domain.Buyer{Email: email, ID: id.ID(), Site: webhook.Origin}
}

func readOrder(since domain.Watermarks, webhook domain.Webhook) ([]domain.Signal, error) {
	sent, err := inbound.Decode[order](webhook.Body)
	if err != nil {
		return nil, err
	}
	if sent.ID.ID() == "" {
		return nil, domain.Because("woocommerce.api_version")
	}
	signal := domain.Signal{
		Entity: domain.Entity{Kind: domain.KindOrder, ID: sent.ID.ID()},
		At:     sent.modified(), Buyer: buyer(webhook, sent.Billing.Email, sent.CustomerID),
	}
	// The bin is no status to compare: restoring a cancelled order would cancel it again.
	if webhook.Topic == "order.deleted" && sent.Status+string(sent.Created) == "" || sent.Status == "trash" && sent.Total.Text != "" {
		signal.Events = []domain.EventName{domain.OrderDeleted}
		return []domain.Signal{signal}, nil
	}
	// Products and coupons have an id and a status too, but no total or currency.
	if sent.Status == "" && sent.Currency == "" || sent.Total.Text == "" && !sent.draft() {
		return nil, domain.Because("inbound.not_an_order")
	}

	order, err := sent.describe()
	if err != nil {
		return nil, err
	}
	order.AdminURL = adminURL(webhook, order.ID)
	signal.Derive, signal.Detail = true, &domain.Detail{Order: order, Buyer: signal.Buyer}
	if order.Draft {
		signal.Remark = domain.Because("woocommerce.draft")
		return []domain.Signal{signal}, nil
	}

	if unfilled(order) {
		signal.Delay = fillingTime
	}
	if webhook.Topic == "order.created" && inbound.JustCreated(order.CreatedAt, signal.At) {
		signal.Events = append(signal.Events, domain.OrderCreated)
	}
	// An order from before the source was added has no known state to compare, but its payment has a date.
	paidAt := sent.paidAt()
	if !since.Covers(domain.OrderPaid, order.CreatedAt) && since.Covers(domain.OrderPaid, paidAt) && signal.At.Sub(paidAt) <= justPaid {
		signal.Events = append(signal.Events, domain.OrderPaid)
	}

	refunds := newRefunds(sent.Refunds, since, order.CreatedAt, signal.At)
	if len(refunds) == 0 && sent.Refunds.Len() > 0 {
		signal.Remark = domain.Because("woocommerce.undated_refunds")
	}
	signals := []domain.Signal{signal}
	for _, refund := range refunds {
		signals = append(signals, refund.signal(signal))
	}
	return signals, nil
}

// newRefunds picks the refunds that may be news. Every update lists all of them, without
// dates; one that was announced before is dropped as a repeat. The newest comes first,
// so that a signal keeps its place however many are picked.
func newRefunds(listed inbound.List[refund], since domain.Watermarks, placed, modified time.Time) []refund {
	var refunds []refund
	for refund := range listed.All() {
		if refund.ID.ID() != "" {
			refunds = append(refunds, refund)
		}
		if len(refunds) == maxRefunds {
			break
		}
	}
	slices.SortFunc(refunds, func(a, b refund) int { return cmp.Or(len(b.ID)-len(a.ID), cmp.Compare(b.ID, a.ID)) })
	switch {
	case len(refunds) == 0 || since.Covers(domain.RefundRecorded, placed):
		return refunds
	case modified.Sub(placed) <= recentOrder:
		return refunds[:1]
	default:
		return nil
	}
}

func (r refund) signal(of domain.Signal) domain.Signal {
	order, id := of.Detail.Order, r.ID.ID()
	// A refund has no date, but is no older than its order.
	detail := &domain.Detail{Buyer: of.Buyer, CreatedAt: order.CreatedAt, Refund: &domain.Transfer{
		ID: id, OrderRef: domain.OrderRef{OrderID: order.ID, OrderNumber: order.Number},
		Amount: inbound.Text(strings.TrimPrefix(string(r.Total), "-")).MoneyOrNil(order.Currency), Currency: order.Currency,
		Method: order.PaymentMethod, Reason: plainLabel(r.Reason), AdminURL: order.AdminURL,
		Customer: order.Customer.Person,
	}}
	if order.UID != "" {
		detail.UID = order.UID + "/" + id
	}
	return domain.Signal{
		Entity: domain.Entity{Kind: domain.KindRefund, ID: id}, Order: order.ID, At: of.At,
		Events: []domain.EventName{domain.RefundRecorded}, Buyer: of.Buyer, Detail: detail,
	}
}
