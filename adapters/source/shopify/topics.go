package shopify

import (
	"slices"
	"strings"

	"notify/domain"
)

// The app's scopes.
const (
	readOrders       = "read_orders"
	readAllOrders    = "read_all_orders"
	readCustomers    = "read_customers"
	readProducts     = "read_products"
	readInventory    = "read_inventory"
	readFulfillments = "read_fulfillments"
)

const stockTopic = "INVENTORY_LEVELS_UPDATE"

// eventTopics are the subscriptions that each event needs, as the API spells them.
// An order can be created paid, and a deleted one is described by what was last seen of it.
var eventTopics = map[domain.EventName][]string{
	domain.OrderCreated:       {"ORDERS_CREATE"},
	domain.OrderPaid:          {"ORDERS_CREATE", "ORDERS_UPDATED", "ORDERS_PAID"},
	domain.OrderStatusChanged: {"ORDERS_CREATE", "ORDERS_UPDATED"},
	domain.OrderCancelled:     {"ORDERS_CREATE", "ORDERS_UPDATED", "ORDERS_CANCELLED"},
	domain.OrderDeleted:       {"ORDERS_CREATE", "ORDERS_DELETE"},
	domain.RefundRecorded:     {"REFUNDS_CREATE"},
	domain.CustomerCreated:    {"CUSTOMERS_CREATE"},
	domain.ProductCreated:     {"PRODUCTS_CREATE"},
	domain.ProductUpdated:     {"PRODUCTS_UPDATE"},
	domain.StockLow:           {stockTopic},
	domain.StockSoldOut:       {stockTopic},
	domain.StockReplenished:   {stockTopic},
	domain.ShipmentCreated:    {"FULFILLMENTS_CREATE"},
	domain.ShipmentUpdated:    {"FULFILLMENTS_UPDATE"},
	domain.ShipmentFailed:     {"FULFILLMENTS_CREATE", "FULFILLMENTS_UPDATE"},
}

// complianceTopics are set in an app's configuration, and cannot be subscribed to.
var complianceTopics = []string{"customers/data_request", "customers/redact", "shop/redact"}

// topicsFor lists the subscriptions that the events need.
func topicsFor(events []domain.EventName) (topics []string) {
	for _, event := range events {
		topics = append(topics, eventTopics[event]...)
		if _, topic, native := event.Native(); native && !slices.Contains(complianceTopics, topic) {
			topics = append(topics, strings.ToUpper(strings.NewReplacer("/", "_", ".", "_").Replace(topic)))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(topics)))
}

// topicScope is the scope that a subscription needs, or empty if that is not known.
func topicScope(topic string) string {
	subject, _, _ := strings.Cut(topic, "_")
	return topicScopes[subject]
}

var topicScopes = map[string]string{
	"ORDERS": readOrders, "REFUNDS": readOrders, "CUSTOMERS": readCustomers, "PRODUCTS": readProducts,
	"INVENTORY": readInventory, "FULFILLMENTS": readFulfillments,
}

// scopesFor lists the scopes that the events' subscriptions, lists and fetches need.
func scopesFor(events []domain.EventName) (scopes []string) {
	for _, topic := range topicsFor(events) {
		if scope := topicScope(topic); scope != "" {
			scopes = append(scopes, scope)
		}
	}
	for _, event := range events {
		switch event.Kind() {
		case domain.KindStock:
			scopes = append(scopes, readProducts)
		case domain.KindShipment:
			scopes = append(scopes, readOrders)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(scopes)))
}
