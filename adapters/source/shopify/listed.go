package shopify

import (
	"encoding/json"
	"time"

	"notify/adapters/source/inbound"
	"notify/domain"
)

// listedPrefix begins the topic of a webhook that is made up from a list. No request can name one, for its space.
const listedPrefix = "listed "

// listing is the body of a made-up webhook. It holds nothing personal, so only goods have their detail in it.
type listing struct {
	Entity   domain.Entity    `json:"entity"`
	Order    string           `json:"order,omitempty"`
	At       time.Time        `json:"at"`
	Event    domain.EventName `json:"event,omitempty"`
	Revision string           `json:"revision,omitempty"`
	Baseline bool             `json:"baseline,omitempty"`
	Detail   *domain.Detail   `json:"detail,omitempty"`
}

func (l listing) signal() domain.Signal {
	signal := domain.Signal{Entity: l.Entity, Order: l.Order, At: l.At, Detail: l.Detail, Fetch: l.Detail == nil}
	switch l.Entity.Kind {
	case domain.KindOrder:
		signal.Derive, signal.Listed = true, true
	case domain.KindStock:
		signal.Measured, signal.Baseline = true, l.Baseline
	default:
		signal.Events, signal.Revision = []domain.EventName{l.Event}, l.Revision
	}
	if l.Entity.Kind == domain.KindCustomer {
		signal.Buyer.ID = l.Entity.ID
	}
	return signal
}

func (l listing) webhook() domain.Webhook {
	body, _ := json.Marshal(l) // its time was read from RFC 3339
	return domain.Webhook{Topic: listedPrefix + string(l.Entity.Kind), Body: body, RepeatKeys: []string{listedPrefix + inbound.Digest(body)}}
}

func readListed(webhook domain.Webhook) ([]domain.Signal, error) {
	listed, err := inbound.Decode[listing](webhook.Body)
	if err != nil {
		return nil, err
	}
	return []domain.Signal{listed.signal()}, nil
}
