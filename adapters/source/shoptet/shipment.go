package shoptet

import (
	"cmp"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/domain"
	"notify/domain/lazyregexp"
)

type wireShipment struct {
	contact
	GUID      string                    `json:"guid"`
	OrderCode inbound.Text              `json:"orderCode"`
	Status    string                    `json:"status"`
	Packages  inbound.List[wirePackage] `json:"packages"`
}

type wirePackage struct {
	TrackingNumber inbound.Text           `json:"trackingNumber"`
	TrackingURL    string                 `json:"trackingUrl"`
	History        inbound.List[wireStep] `json:"history"`
}

// wireStep is a change of a parcel's status.
type wireStep struct {
	From     string    `json:"fromStatus"`
	To       string    `json:"toStatus"`
	Real     timestamp `json:"realDatetime"`
	Provider timestamp `json:"providerDatetime"`
}

// since returns when the parcel last came into a status. It is zero if its history ends in another, or has a step without a time.
func (p wirePackage) since(status string) time.Time {
	var entered, left time.Time
	for step := range p.History.All() {
		switch at := cmp.Or(step.Real.time(), step.Provider.time()); {
		case at.IsZero():
			return time.Time{}
		case step.To != status:
			left = domain.Later(left, at)
		case step.From != status:
			entered = domain.Later(entered, at)
		}
	}
	if left.After(entered) {
		return time.Time{}
	}
	return entered
}

const guidPattern = `[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}`

var guidShape = lazyregexp.New(`^` + guidPattern + `$`)

// detail compares ids only if the webhook's is a GUID: whether its "shipment id" always is one is not documented.
func (w wireShipment) detail(signal domain.Signal) (domain.Detail, bool) {
	parcel, id := w.Packages.First(), signal.Entity.ID
	return domain.Detail{Buyer: w.buyer(), Shipment: &domain.Shipment{
		ID: id, OrderRef: orderRef(w.OrderCode), Status: w.Status, StatusSince: parcel.since(w.Status), Customer: w.person(),
		TrackingNumber: string(parcel.TrackingNumber), TrackingURL: parcel.TrackingURL,
	}}, w.GUID != "" && (!guidShape.MatchString(id) || strings.EqualFold(w.GUID, id))
}
