package shoptet

import (
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"notify/domain"
	"notify/domain/lazyregexp"
)

// listedTopic marks the webhooks that are made up for orders found in a list. Shoptet's own all hold a colon.
const listedTopic = "order-listed"

const (
	customerDeleted = "customer:delete"
	systemSubject   = "addon"
)

// meaning is what one of Shoptet's events says in the catalogue's terms.
type meaning struct {
	event  domain.EventName
	derive bool
	// onChange says that Shoptet sends it only when it becomes true.
	onChange bool
	// recurs says that it can happen to an entity again. An order's changes are distinguished by its state.
	recurs bool
}

var meanings = map[string]meaning{
	"order:create":                {event: domain.OrderCreated, derive: true},
	"order:massCreate":            {event: domain.OrderCreated, derive: true},
	"order:update":                {derive: true},
	"order:massUpdate":            {derive: true},
	"order:paid":                  {event: domain.OrderPaid, derive: true, onChange: true},
	"order:massPaid":              {event: domain.OrderPaid, derive: true, onChange: true},
	"order:cancel":                {event: domain.OrderCancelled, derive: true},
	"order:delete":                {event: domain.OrderDeleted},
	listedTopic:                   {derive: true},
	"invoice:create":              {event: domain.InvoiceIssued},
	"creditNote:create":           {event: domain.CreditNoteIssued},
	"proofPayment:create":         {event: domain.PaymentRecorded},
	"customer:create":             {event: domain.CustomerCreated},
	"product:create":              {event: domain.ProductCreated},
	"product:massCreate":          {event: domain.ProductCreated},
	"product:update":              {event: domain.ProductUpdated, recurs: true},
	"product:massUpdate":          {event: domain.ProductUpdated, recurs: true},
	"stock:minStockSupplyReached": {event: domain.StockLow, recurs: true},
	"stock:soldOut":               {event: domain.StockSoldOut, recurs: true},
	"stock:inStock":               {event: domain.StockReplenished, recurs: true},
	"productReview:created":       {event: domain.ReviewCreated},
	"projectReview:create":        {event: domain.ReviewCreated},
	"shipment:create":             {event: domain.ShipmentCreated},
	"shipment:update":             {event: domain.ShipmentUpdated, recurs: true},
	"shipment:fail":               {event: domain.ShipmentFailed, recurs: true},
}

// derivedFrom replaces meanings, for registering, where an event follows from an order's state. An order
// can be created paid or cancelled. order:cancel is never used: it has no mass form and excludes order:update.
var derivedFrom = map[domain.EventName][]string{
	domain.OrderPaid:          {"order:create", "order:massCreate", "order:paid", "order:massPaid"},
	domain.OrderCancelled:     {"order:create", "order:massCreate", "order:update", "order:massUpdate"},
	domain.OrderStatusChanged: {"order:create", "order:massCreate", "order:update", "order:massUpdate"},
}

// excludedBy maps an event to the wider one that Shoptet will not register beside it.
var excludedBy = map[string]string{
	"order:cancel":           "order:update",
	"customer:disableOrders": "customer:update",
	"customer:enableOrders":  "customer:update",
}

var installStatuses = map[string]domain.InstallStatus{
	"addon:suspend":   domain.Suspended,
	"addon:terminate": domain.Suspended,
	"addon:approve":   domain.Active,
	"addon:uninstall": domain.Uninstalled,
}

// knownTopics are the events that could be registered in August 2026.
var knownTopics = slices.Concat(
	topicsOf(`availability brand category creditNote customer customerGroup deliveryNote discountCoupon invoice order product
		productVariant proformaInvoice proofPayment quantityDiscount salesChannel sectionArticle supplier warranty`, "create update delete"),
	topicsOf("category product productVariant", "massCreate massUpdate massDelete"),
	topicsOf("mailingListEmail pricelist", "create delete"),
	topicsOf("orderHistoryRemarks orderStatusesList paymentMethod shippingMethod", "change"),
	topicsOf("customer", "disableOrders enableOrders import"),
	topicsOf("discountCoupon", "massCreate massDelete"),
	topicsOf("eshop", "billingInformation currencies design mandatoryFields projectDomain settingsInformation"),
	topicsOf("order", "cancel paid massCreate massUpdate massPaid"),
	topicsOf("productVariantPrice", "update massUpdate"),
	topicsOf("quantityDiscount", "massUpdate massDelete"),
	topicsOf("shipment", "create update fail"),
	topicsOf("shippingRequest", "cancelled confirmed"),
	topicsOf("stock", "inStock minStockSupplyReached movement soldOut"),
	[]string{"invoice:massUpdate", "job:finished", "productReview:created", "projectReview:create"},
)

func topicsOf(subjects, actions string) []string {
	var topics []string
	for subject := range strings.FieldsSeq(subjects) {
		for action := range strings.FieldsSeq(actions) {
			topics = append(topics, subject+":"+action)
		}
	}
	return topics
}

func subjectOf(topic string) string {
	subject, _, _ := strings.Cut(topic, ":")
	return subject
}

var topicShape = lazyregexp.New(`^[a-zA-Z][a-zA-Z0-9]{0,49}:[a-zA-Z][a-zA-Z0-9]{0,49}$`)

// CheckTopic lets an unknown event pass, since Shoptet adds new ones, unless it looks like a misspelling of a known one.
func (*Adapter) CheckTopic(topic string) error {
	const slip = 2 // edits
	nearMiss := func(known string) bool {
		return levenshtein.ComputeDistance(strings.ToLower(topic), strings.ToLower(known)) <= slip
	}
	switch {
	case slices.Contains(knownTopics, topic):
		return nil
	case subjectOf(topic) == systemSubject:
		return domain.Fail(domain.Invalid, "shoptet.topic_addon")
	case !topicShape.MatchString(topic):
		return domain.Fail(domain.Invalid, "shoptet.topic_shape", domain.DidYouMean(topic, knownTopics))
	case slices.ContainsFunc(knownTopics, nearMiss):
		return domain.Fail(domain.Invalid, "shoptet.topic_unknown", topic, domain.DidYouMean(topic, knownTopics))
	default:
		return nil
	}
}

// Yields lists the catalogue events that some Shoptet event leads to.
func (*Adapter) Yields() []domain.EventName {
	return slices.DeleteFunc(domain.Catalogue(), func(event domain.EventName) bool { return len(topicsFor(event)) == 0 })
}

func topicsFor(event domain.EventName) []string {
	if sourceType, topic, native := event.Native(); native {
		if sourceType != Type || subjectOf(topic) == systemSubject {
			return nil
		}
		return []string{topic}
	}
	if topics, derived := derivedFrom[event]; derived {
		return topics
	}
	var topics []string
	for topic, meaning := range meanings {
		if meaning.event == event {
			topics = append(topics, topic)
		}
	}
	return topics
}

// planTopics returns, sorted, what to register for these events and what had to give way to a wider event.
func planTopics(events []domain.EventName) (wanted, excluded []string) {
	needed := map[string]bool{}
	for _, event := range events {
		for _, topic := range topicsFor(event) {
			needed[topic] = true
			// A token with the right to new customers has the right to deleted ones too, so here a refusal is worth reporting.
			if topic == "customer:create" {
				needed[customerDeleted] = true
			}
		}
	}
	for _, topic := range slices.Sorted(maps.Keys(needed)) {
		if needed[excludedBy[topic]] {
			excluded = append(excluded, topic)
		} else {
			wanted = append(wanted, topic)
		}
	}
	return wanted, excluded
}
