package shoptetsim

import (
	"fmt"
	"net/http"
)

type shipment struct {
	orderCode      string
	recipient      Customer
	status         string
	trackingNumber string
	history        []object
}

// Ship hands an order to a carrier, raises shipment:create and returns the shipment's GUID.
func (s *Shop) Ship(orderCode string, options ...Option) (guid string) {
	guid = newGUID()
	s.act(options, func() []occurrence {
		s.shipments[guid] = &shipment{orderCode, s.order(orderCode).Customer, "created", fmt.Sprintf("Z%010d", s.nextID()), []object{}}
		return []occurrence{{event: "shipment:create", instance: guid}}
	})
	return guid
}

// SetShipmentStatus raises shipment:fail for "failed", and shipment:update for any other, such as "in_transit".
func (s *Shop) SetShipmentStatus(guid, status string, options ...Option) {
	s.act(options, func() []occurrence {
		sent := mustHave(s.shipments, "shipment", guid)
		sent.history = append(sent.history, object{
			"fromStatus": sent.status, "toStatus": status, "realDatetime": s.stamp(s.now()), "providerDatetime": s.stamp(s.now()), "note": "",
		})
		sent.status = status
		if status == "failed" {
			return []occurrence{{event: "shipment:fail", instance: guid}}
		}
		return []occurrence{{event: "shipment:update", instance: guid}}
	})
}

func (s *Shop) getShipment(r *http.Request) reply {
	guid := r.PathValue("guid")
	sent := s.shipments[guid]
	if sent == nil {
		return notFound("shipment")
	}
	return found(object{
		"guid": guid, "orderCode": sent.orderCode, "status": sent.status, "shipmentType": "standard", "serviceCode": "parcel",
		"carrierAddress": object{
			"name": "Sklad", "countryCode": "CZ", "street": "Skladová 1", "senderName": s.config.Name, "contactPerson": AdministratorName,
		}.withNulls("isDefault type"),
		"customer": object{
			"name": sent.recipient.Name, "street": sent.recipient.Street, "email": orNull(sent.recipient.Email), "phone": orNull(sent.recipient.Phone),
		},
		"packages": []object{{
			"trackingNumber": sent.trackingNumber, "trackingUrl": "https://carrier.example.com/" + sent.trackingNumber, "history": sent.history,
		}},
	})
}
