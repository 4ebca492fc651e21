package woocommerce

import (
	"cmp"
	"net/url"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/domain"
	"notify/domain/lazyregexp"
)

const (
	// justPaid is how long after a payment a webhook that shows it still announces it.
	justPaid = time.Minute
	// fillingTime is how long an empty order waits for the update that brings its items and total.
	fillingTime = 20 * time.Second
)

// The topics that the catalogue's events come from.
const (
	orderCreated    = "order.created"
	orderUpdated    = "order.updated"
	orderDeleted    = "order.deleted"
	customerCreated = "customer.created"
	productCreated  = "product.created"
	productUpdated  = "product.updated"
)

// Translate gives the signal of what a webhook is about, followed by those of an order's refunds or of a product's stock.
func (*Source) Translate(source domain.Source, webhook domain.Webhook) (signals []domain.Signal, err error) {
	switch code := errorCode(webhook.Body); {
	case code != "" && hasAPI(source):
		return nil, domain.Because("woocommerce.error_body_api", code)
	case code != "":
		return nil, domain.Because("woocommerce.error_body", code)
	}
	from := shopOf(source, webhook)
	if read, listed := listedTopics[webhook.Topic]; listed && len(webhook.Headers) == 0 {
		signals, err = read(from, webhook.Body)
		return inbound.Shorten(webhook.Body, signals...), err
	}
	switch webhook.Topic {
	case "":
		return nil, domain.Because("inbound.no_topic", topicHeader)
	case orderCreated, orderUpdated, orderDeleted, "order.restored":
		signals, err = from.readOrder(webhook)
	case customerCreated:
		signals, err = from.readCustomer(webhook)
	case productCreated, productUpdated:
		signals, err = from.readProduct(webhook)
	default:
		signals, err = from.readOther(webhook)
	}
	if err != nil {
		return nil, err
	}
	signals[0].Native = domain.NativeEvent(Type, webhook.Topic)
	return inbound.Shorten(webhook.Body, signals...), nil
}

// Restores implements sources.Restorer.
func (*Source) Restores(why domain.Reason) bool {
	return why.Code == "woocommerce.error_body" || why.Code == "woocommerce.error_body_api"
}

// restError begins what WooCommerce sends when the webhook's author may not read what it is about.
var restError = lazyregexp.New(`^\s*\{\s*"code"\s*:\s*"((?:woocommerce|rest)_\w{1,80})"`)

func errorCode(body []byte) string {
	if found := restError.FindSubmatch(body); found != nil {
		return string(found[1])
	}
	return ""
}

func (s shop) readOther(webhook domain.Webhook) ([]domain.Signal, error) {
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
	signal := domain.Signal{At: sent.Modified.Time(gmtLayout), Buyer: s.buyer(cmp.Or(sent.Email, sent.Billing.Email), sent.CustomerID)}
	if id := sent.ID.ID(); id != "" {
		signal.Entity = domain.Entity{Kind: domain.Kind(resource), ID: id}
	}
	return []domain.Signal{signal}, nil
}

func (s shop) readOrder(webhook domain.Webhook) ([]domain.Signal, error) {
	sent, err := inbound.Decode[order](webhook.Body)
	if err != nil {
		return nil, err
	}
	if sent.ID.ID() == "" {
		return nil, domain.Because("woocommerce.api_version")
	}
	signal := domain.Signal{
		Entity: domain.Entity{Kind: domain.KindOrder, ID: sent.ID.ID()},
		At:     sent.modified(), Buyer: s.buyer(sent.Billing.Email, sent.CustomerID),
	}
	// The bin is no status to compare: restoring a cancelled order would cancel it again.
	if webhook.Topic == orderDeleted && sent.Status+string(sent.Created) == "" || sent.Status == binned && sent.Total.Text != "" {
		signal.Events = []domain.EventName{domain.OrderDeleted}
		return []domain.Signal{signal}, nil
	}
	// Products and coupons have an id and a status too, but no total or currency.
	if sent.Status == "" && sent.Currency == "" || sent.Total.Text == "" && !sent.draft() {
		return nil, domain.Because("inbound.not_an_order")
	}

	detail, err := s.describeOrder(sent)
	if err != nil {
		return nil, err
	}
	order, since := detail.Order, s.source.State.Since
	signal.Derive, signal.Detail = true, &detail
	if order.Draft {
		signal.Remark = domain.Because("woocommerce.draft")
		return []domain.Signal{signal}, nil
	}

	if unfilled(order) {
		signal.Delay = fillingTime
	}
	if webhook.Topic == orderCreated && inbound.JustCreated(order.CreatedAt, signal.At) {
		signal.Events = append(signal.Events, domain.OrderCreated)
	}
	// An order from before the source was added has no known state to compare, but its payment has a date.
	paidAt := sent.paidAt()
	if !since.Covers(domain.OrderPaid, order.CreatedAt) && since.Covers(domain.OrderPaid, paidAt) && signal.At.Sub(paidAt) <= justPaid {
		signal.Events = append(signal.Events, domain.OrderPaid)
	}

	refunds := refundSignals(s.source, sent.refunds(), signal)
	if len(refunds) == 0 && sent.Refunds.Len() > 0 {
		signal.Remark = domain.Because("woocommerce.undated_refunds")
	}
	return append([]domain.Signal{signal}, refunds...), nil
}

func (s shop) describeOrder(sent order) (domain.Detail, error) {
	order, err := sent.describe()
	if err != nil {
		return domain.Detail{}, err
	}
	// This is the classic editor's address, which the newer order storage redirects to its own.
	order.AdminURL = s.adminURL("post.php?post=" + url.QueryEscape(order.ID) + "&action=edit")
	return domain.Detail{Order: order, Buyer: s.buyer(sent.Billing.Email, sent.CustomerID)}, nil
}
