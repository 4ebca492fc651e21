package woocommerce

import (
	"encoding/json"
	"fmt"
	"time"

	"notify/adapters/source/inbound"
	"notify/app/sources"
	"notify/domain"
)

// The topics of the webhooks that catching up makes up. They have no headers, which tells them from any that was received.
const (
	orderListed      = "order.listed"
	creationListed   = "order.listed_new"
	paymentListed    = "order.listed_paid"
	deletionListed   = "order.listed_in_bin"
	refundListed     = "refund.listed"
	customerListed   = "customer.listed"
	reviewListed     = "review.listed"
	newProductListed = "product.listed_new"
	productListed    = "product.listed"
	stockListed      = "stock.listed"
)

var listedTopics = map[string]func(shop, []byte) ([]domain.Signal, error){
	orderListed: reading(func(_ shop, note listedNote) []domain.Signal { return []domain.Signal{note.changedOrder()} }),
	creationListed: reading(func(_ shop, note listedNote) []domain.Signal {
		return []domain.Signal{note.changedOrder(domain.OrderCreated)}
	}),
	paymentListed: reading(func(_ shop, note listedNote) []domain.Signal {
		return []domain.Signal{note.changedOrder(domain.OrderPaid)}
	}),
	deletionListed: reading(func(_ shop, note listedNote) []domain.Signal {
		return []domain.Signal{{Entity: domain.Entity{Kind: domain.KindOrder, ID: note.ID}, At: note.At, Events: []domain.EventName{domain.OrderDeleted}}}
	}),
	refundListed: reading(func(_ shop, note listedNote) []domain.Signal {
		signal := undatedRefund(note.ID, note.Order, note.At)
		signal.Listed = true
		return []domain.Signal{signal}
	}),
	customerListed: reading(func(s shop, sent customer) []domain.Signal { return []domain.Signal{s.newCustomer(sent)} }),
	reviewListed:   reading(func(_ shop, sent review) []domain.Signal { return []domain.Signal{sent.signal()} }),
	newProductListed: reading(func(s shop, sent product) []domain.Signal {
		return []domain.Signal{sent.signal(s.settings(), domain.ProductCreated)}
	}),
	productListed: reading(func(s shop, sent product) []domain.Signal { return sent.signals(s.settings(), domain.ProductUpdated) }),
	stockListed: reading(func(s shop, sent product) []domain.Signal {
		signal := sent.stockSignal(s.settings())
		signal.Baseline = true
		return []domain.Signal{signal}
	}),
}

func reading[Body any](signals func(shop, Body) []domain.Signal) func(shop, []byte) ([]domain.Signal, error) {
	return func(s shop, body []byte) ([]domain.Signal, error) {
		sent, err := inbound.Decode[Body](body)
		if err != nil {
			return nil, err
		}
		return signals(s, sent), nil
	}
}

// madeUp is a webhook that is a repeat of another with its topic and key.
func madeUp(topic, key string, body any) domain.Webhook {
	encoded, _ := json.Marshal(body) // the bodies hold only texts, and times that were parsed
	return domain.Webhook{Topic: topic, RepeatKeys: []string{topic + " " + key}, Body: encoded}
}

// key also tells a row from that of another installation with the same id.
func (r row) key() string { return fmt.Sprint(r.id, " ", r.created.Unix()) }

// listedNote is the body for an order or a refund. It holds nothing personal, since it may wait in a task.
type listedNote struct {
	ID    string    `json:"id"`
	Order string    `json:"order_id,omitempty"`
	At    time.Time `json:"at,omitzero"`
}

func (n listedNote) changedOrder(stated ...domain.EventName) domain.Signal {
	return domain.Signal{Entity: domain.Entity{Kind: domain.KindOrder, ID: n.ID}, At: n.At, Events: stated, Derive: true, Listed: true, Fetch: true}
}

// listedOrder has an order fetched. Two changes can share a second, so its state is part of the key.
func listedOrder(order row, state string) domain.Webhook {
	return madeUp(orderListed, fmt.Sprint(order.key(), " ", order.modified.Unix(), " ", state), listedNote{ID: order.id, At: order.modified})
}

func listedState(row row, order domain.Order) sources.ListedOrder {
	return sources.ListedOrder{Order: stateOf(order), Webhook: listedOrder(row, fmt.Sprint(order.Status, " ", order.Paid != nil && *order.Paid))}
}

// stateOf leaves out all that is personal.
func stateOf(order domain.Order) domain.Order {
	return domain.Order{
		ID: order.ID, Number: order.Number, UID: order.UID, Total: order.Total, Currency: order.Currency, Status: order.Status,
		Paid: order.Paid, Cancelled: order.Cancelled, CreatedAt: order.CreatedAt, ChangedAt: order.ChangedAt,
	}
}

func listedCreation(order row) domain.Webhook {
	return madeUp(creationListed, order.key(), listedNote{ID: order.id, At: order.created})
}

func listedPayment(order row, paidAt time.Time) domain.Webhook {
	return madeUp(paymentListed, order.key(), listedNote{ID: order.id, At: paidAt})
}

func listedDeletion(order row) domain.Webhook {
	return madeUp(deletionListed, order.key(), listedNote{ID: order.id, At: order.modified})
}

func listedRefund(order row, refund refund) domain.Webhook {
	return madeUp(refundListed, order.key()+" "+refund.ID.ID(), listedNote{ID: refund.ID.ID(), Order: order.id, At: order.created})
}

// listedStock has a level noted, once for each time that rules begin to follow the stock.
func listedStock(sent product, since time.Time) domain.Webhook {
	return madeUp(stockListed, fmt.Sprint(sent.stateKey(), " ", since.Unix()), sent)
}
