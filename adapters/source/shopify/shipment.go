package shopify

import (
	"cmp"
	"context"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/domain"
	"notify/domain/lazyregexp"
)

// shipment is what Shopify calls a fulfillment.
type shipment struct {
	head
	OrderID        inbound.Text `json:"order_id"`
	Name           string       `json:"name"`
	Status         string       `json:"status"`
	ShipmentStatus string       `json:"shipment_status"`
	TrackingNumber inbound.Text `json:"tracking_number"`
	TrackingURL    string       `json:"tracking_url"`
	Email          string       `json:"email"`
	Destination    address      `json:"destination"`
}

// The statuses that mean that a parcel will not arrive.
const (
	requestFailed  = "request_failed"
	deliveryFailed = "failed"
)

// fulfillmentStatuses are the shop's side of a parcel. With "success", the carrier's status counts.
var fulfillmentStatuses = map[string]string{"cancelled": "canceled", "error": requestFailed, "failure": requestFailed}

// carrierStatuses are a webhook's shipment_status and the API's displayStatus, in Notify's words.
var carrierStatuses = map[string]string{
	"": "created", "submitted": "created", "fulfilled": "created", "marked_as_fulfilled": "created", "confirmed": "created",
	"label_purchased": "created", "label_printed": "created", "label_voided": "canceled", "canceled": "canceled",
	"carrier_picked_up": "in_transit", "in_transit": "in_transit", "out_for_delivery": "in_transit",
	"ready_for_pickup": "ready_for_pickup", "delivered": "delivered", "picked_up": "delivered",
	"attempted_delivery": "carrier_issue", "delayed": "carrier_issue", "failure": deliveryFailed, "not_delivered": deliveryFailed,
}

func (s shipment) status() string {
	status := cmp.Or(fulfillmentStatuses[s.Status], carrierStatuses[s.ShipmentStatus], "other")
	if status == "created" && (s.Status == "pending" || s.Status == "open") {
		return "requested"
	}
	return status
}

// revision tells a parcel's changes apart, also within one second.
func (s shipment) revision() string {
	_, updated := s.times()
	return updated.Format(time.RFC3339) + " " + s.status() + " " + inbound.Digest([]byte(s.TrackingNumber))[:8]
}

// parcelSuffix is what a parcel's name has after its order's.
var parcelSuffix = lazyregexp.New(`(\.|-F)\d+$`)

func readShipment(_ domain.Source, webhook domain.Webhook) []domain.Signal {
	sent, err := inbound.Decode[shipment](webhook.Body)
	if err != nil || !sent.is("Fulfillment", sent.Status != "") || sent.OrderID.ID() == "" {
		return nil
	}
	created, updated := sent.times()
	base := domain.Signal{
		Entity: domain.Entity{Kind: domain.KindShipment, ID: sent.ID.ID()}, Order: sent.OrderID.ID(), At: updated, Buyer: domain.Buyer{Email: sent.Email},
	}
	described := domain.Shipment{
		ID: base.Entity.ID, OrderRef: domain.OrderRef{OrderID: base.Order}, Status: sent.status(), StatusSince: updated,
		TrackingNumber: string(sent.TrackingNumber), TrackingURL: sent.TrackingURL,
		Customer: domain.Person{Name: sent.Destination.Name, Company: sent.Destination.Company, Email: sent.Email, Phone: string(sent.Destination.Phone)},
	}
	if suffix := parcelSuffix.FindString(sent.Name); suffix != "" {
		described.OrderNumber = strings.TrimSuffix(sent.Name, suffix)
	}
	var signals []domain.Signal
	state := func(event domain.EventName, revision string) {
		signal := base
		signal.Events, signal.Revision, signal.Detail = []domain.EventName{event}, revision, &domain.Detail{Shipment: new(described)}
		signal.Detail.Test = webhook.Headers[testHeader] == "true"
		if event == domain.ShipmentCreated {
			signal.At = created
		}
		signals = append(signals, signal)
	}
	switch {
	case webhook.Topic == "fulfillments/update":
		state(domain.ShipmentUpdated, sent.revision())
	case inbound.JustCreated(created, updated):
		state(domain.ShipmentCreated, "")
	}
	if described.Status == requestFailed || described.Status == deliveryFailed {
		state(domain.ShipmentFailed, described.Status) // once, however often the failed parcel is edited
	}
	return signals
}

type shipmentNode struct {
	headNode
	Status, DisplayStatus string
	TrackingInfo          []struct{ Number, URL inbound.Text }
	Order                 orderNode
}

func (n shipmentNode) body() object {
	return n.with("Fulfillment", object{
		"order_id": n.Order.LegacyResourceID, "name": n.Order.Name + ".1",
		"status": strings.ToLower(n.Status), "shipment_status": strings.ToLower(n.DisplayStatus),
		"tracking_number": first(n.TrackingInfo).Number, "tracking_url": first(n.TrackingInfo).URL,
		"email": n.Order.Email, "destination": n.Order.ShippingAddress.body(),
	})
}

func (s *session) fetchShipment(ctx context.Context, signal domain.Signal) (*domain.Detail, error) {
	node, err := askOne[shipmentNode](ctx, s, shipmentQuery, "Fulfillment", signal.Entity.ID)
	if err != nil {
		return nil, err
	}
	signals := readShipment(s.source, s.webhookOf("fulfillments/update", node.body()))
	if len(signals) == 0 {
		return nil, remote.Unreadable(shipmentQuery.field)
	}
	now := signals[0]
	now.Detail.Buyer = now.Buyer
	// The parcel may have moved on since it was listed, and that change must not be announced again by its own webhook.
	if signal.States(domain.ShipmentUpdated) {
		now.Detail.Revision = now.Revision
	}
	return now.Detail, nil
}
