package shopify

import (
	"encoding/json"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/domain"
)

// listedPrefix begins the topic of a webhook that is made up from a list. No request can name one, for its space.
const listedPrefix = "listed "

// listedTopics are those whose events a list can also bring, beside the orders' own.
var listedTopics = []string{"refunds/create", "customers/create", "products/create", "products/update", "fulfillments/create", "fulfillments/update"}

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

// webhook is dropped by the backlog if the real one has come.
func (l listing) webhook() domain.Webhook {
	body, _ := json.Marshal(l) // its time was read from RFC 3339
	return domain.Webhook{
		Topic: listedPrefix + string(l.Entity.Kind), Body: body,
		RepeatKeys: []string{listedPrefix + inbound.Digest(body)}, FormerKeys: seenKeys([]domain.Signal{l.signal()}),
	}
}

func readListed(webhook domain.Webhook) ([]domain.Signal, error) {
	listed, err := inbound.Decode[listing](webhook.Body)
	if err != nil {
		return nil, err
	}
	return []domain.Signal{listed.signal()}, nil
}

// seenKeys are the repeat keys by which a list's row finds the real webhook about the same change.
func seenKeys(signals []domain.Signal) (keys []string) {
	for _, signal := range signals {
		for _, event := range signal.Events {
			// A failure comes with every later change of its parcel too, and those are no repeats.
			if event != domain.ShipmentFailed {
				keys = append(keys, strings.Join([]string{"seen", string(event), signal.Entity.ID, signal.Revision}, " "))
			}
		}
	}
	return keys
}
