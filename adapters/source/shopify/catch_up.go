package shopify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

// creationTime is how long after its creation a thing's updated_at may still be that of the creation.
const creationTime = 2 * time.Second

// catchUp is one step through the lists.
type catchUp struct {
	*session
	backlog sources.Backlog
}

// CatchUp implements sources.RemoteSource. Refunds and shipments have no lists, but change their order.
func (a *Adapter) CatchUp(ctx context.Context, connection sources.Connection, backlog sources.Backlog) (more bool, err error) {
	s, err := a.open(connection)
	if err != nil {
		return false, err
	}
	c := catchUp{s, backlog}
	ofOrders := append(domain.OrderChanges(),
		domain.OrderCreated, domain.RefundRecorded, domain.ShipmentCreated, domain.ShipmentUpdated, domain.ShipmentFailed)
	ofProducts := []domain.EventName{domain.ProductCreated, domain.ProductUpdated}
	lists := []remote.List{
		{Name: "orders", Events: ofOrders, Compared: domain.OrderChanges(), OldestFirst: true, Read: reader(s, ordersQuery, c.takeOrders)},
		{Name: "customers", Events: []domain.EventName{domain.CustomerCreated}, OldestFirst: true, Read: optional(reader(s, customersQuery, c.takeCustomers))},
		{Name: "products", Events: ofProducts, OldestFirst: true, Read: optional(reader(s, productsQuery, c.takeProducts))},
	}
	more, err = s.Memory.Scans.Step(ctx, s.source, s.Now(), lists, func(scans remote.Scans) error {
		return s.Remember(ctx, func(stored *memory) { stored.Scans = scans })
	})
	if more || err != nil && !remote.Declined(err) {
		return more, err
	}
	more, stockErr := s.sweepStock(ctx, backlog)
	return more, cmp.Or(stockErr, err)
}

type row interface {
	id() string
	times() (created, updated time.Time)
}

// readPage is a remote.List's Read.
type readPage = func(ctx context.Context, from, to time.Time, cursor string) (remote.Page, error)

// optional leaves a list's events to their webhooks while Shopify does not understand its query.
// The list keeps its place, so they are caught up once it does.
func optional(read readPage) readPage {
	return func(ctx context.Context, from, to time.Time, cursor string) (remote.Page, error) {
		found, err := read(ctx, from, to, cursor)
		if notUnderstood(err) {
			return remote.Page{}, nil
		}
		return found, err
	}
}

// changedFilter has quotes since only the date would count without them, and >= since > would skip the whole second.
func changedFilter(from time.Time) string {
	return "updated_at:>='" + from.UTC().Format(time.RFC3339) + "'"
}

// reader makes a readPage of a query for what has changed, and of what takes its rows.
func reader[Row row](s *session, op operation, take func(context.Context, []Row) error) readPage {
	return func(ctx context.Context, from, to time.Time, cursor string) (remote.Page, error) {
		filter := changedFilter(from)
		listed, err := askPage[Row](ctx, s, op, object{"query": filter}, cursor)
		if cursor != "" && remote.FaultOf(err) == domain.FaultSourceRefused {
			// A stored cursor may have gone stale, and would be refused for ever.
			listed, err = askPage[Row](ctx, s, op, object{"query": filter}, "")
		}
		if err != nil {
			return remote.Page{}, err
		}
		found, rows := remote.Page{Next: listed.next()}, []Row{}
		for _, node := range listed.Nodes {
			_, updated := node.times()
			found.Newest = domain.Later(found.Newest, updated)
			if node.id() != "" && !updated.After(to) {
				rows = append(rows, node)
			}
		}
		if len(rows) == 0 {
			return found, nil
		}
		return found, take(ctx, rows)
	}
}

func (c catchUp) takeOrders(ctx context.Context, rows []orderNode) error {
	var orders []sources.ListedOrder
	var doubtful []domain.Webhook
	var parts []domain.Signal
	for _, node := range rows {
		state := c.stateOf(node)
		_, updated := node.times()
		// Two changes can share a second, so the state sets them apart.
		revision := fmt.Sprint(state.Status, " ", state.Paid != nil && *state.Paid)
		webhook := listing{Entity: domain.Entity{Kind: domain.KindOrder, ID: node.id()}, At: updated, Revision: revision}.webhook()
		if state.CreatedAt.IsZero() {
			doubtful = append(doubtful, webhook)
		} else {
			orders = append(orders, sources.ListedOrder{Order: state, Webhook: webhook})
		}
		parts = append(parts, c.partsOf(node)...)
	}
	slices.SortStableFunc(orders, func(a, b sources.ListedOrder) int { return a.Order.CreatedAt.Compare(b.Order.CreatedAt) })
	if err := c.backlog.Compare(ctx, orders); err != nil {
		return err
	}
	return c.backlog.Recover(ctx, append(doubtful, c.listings(parts)...))
}

// partsOf gives the signals of a listed order's refunds and shipments.
func (c catchUp) partsOf(order orderNode) (signals []domain.Signal) {
	for _, node := range order.Refunds {
		node.Order = order
		signals = append(signals, c.signalsOf("refunds/create", node.body())...)
	}
	for _, node := range order.Fulfillments {
		node.Order = order
		signals = append(signals, c.creation("fulfillments/create", node.body())...)
		// Its webhook would have told of a change of status even within the time of its creation.
		if changed := c.signalsOf("fulfillments/update", node.body()); len(changed) > 0 {
			if status := changed[0].Detail.Shipment.Status; node.wasChanged() || status != "created" && status != "requested" {
				signals = append(signals, changed...)
			}
		}
	}
	return signals
}

func (n headNode) wasChanged() bool {
	created, updated := n.times()
	return updated.Sub(created) > creationTime
}

func (c catchUp) takeCustomers(ctx context.Context, rows []customerNode) error {
	var signals []domain.Signal
	for _, node := range rows {
		signals = append(signals, c.creation("customers/create", node.body())...)
	}
	return c.backlog.Recover(ctx, c.listings(signals))
}

func (c catchUp) takeProducts(ctx context.Context, rows []productNode) error {
	var signals []domain.Signal
	for _, node := range rows {
		signals = append(signals, c.creation("products/create", node.body())...)
		if node.wasChanged() {
			signals = append(signals, c.signalsOf("products/update", node.body())...)
		}
	}
	return c.backlog.Recover(ctx, c.listings(signals))
}

// signalsOf gives the events that a row would be as a webhook of the topic.
func (c catchUp) signalsOf(topic string, body object) []domain.Signal {
	signals, _ := c.Translate(c.source, c.webhookOf(topic, body))
	return slices.DeleteFunc(signals, func(signal domain.Signal) bool { return len(signal.Events) == 0 })
}

// creation is signalsOf for the webhook that told of a row's creation, however long ago that was.
func (c catchUp) creation(topic string, body object) []domain.Signal {
	body["updated_at"] = body["created_at"]
	return slices.DeleteFunc(c.signalsOf(topic, body), func(signal domain.Signal) bool { return signal.States(domain.ShipmentFailed) })
}

// listings makes up the webhooks for signals. What is older than the lists are read for is history.
func (c catchUp) listings(signals []domain.Signal) (webhooks []domain.Webhook) {
	for _, signal := range signals {
		made := listing{Entity: signal.Entity, Order: signal.Order, At: signal.At, Event: signal.Events[0], Revision: signal.Revision}
		if signal.Entity.Kind == domain.KindProduct {
			made.Detail = signal.Detail
		}
		if !signal.At.IsZero() && !signal.At.Before(c.source.State.ListsFrom) {
			webhooks = append(webhooks, made.webhook())
		}
	}
	return webhooks
}
