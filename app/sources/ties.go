package sources

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"notify/app"
	"notify/domain"
)

// Ties are what a signal and its detail are about.
type Ties struct {
	// Firm are the entity itself, its payments, and its order if the source keeps that.
	Firm []domain.Tie
	// Quoted is an order that the entity only refers to, as a card payment does. Two people's can have the same number.
	Quoted []domain.Tie
}

// All lists both kinds.
func (t Ties) All() []domain.Tie { return slices.Concat(t.Firm, t.Quoted) }

// IdentifierOf is for the installation that gave an entity its key.
func IdentifierOf(view app.View, sourceID, key string) Identifier {
	ids := Identifier{view: view, source: sourceID}
	if strings.HasPrefix(key, "@") {
		ids.prefix = key[:strings.Index(key, "/")+1]
	}
	return ids
}

// Ties identifies what a signal is about, as things stood at the given time. The detail may be nil.
func (i Identifier) Ties(signal domain.Signal, detail *domain.Detail, at time.Time) (ties Ties, err error) {
	// A request for erasure is about no entity, though it names its shop as one.
	if signal.Erase != "" {
		return ties, nil
	}
	ties.Firm = paymentTies(i.source, signal)
	if entity := signal.Entity; entity.Kind != domain.KindOrder && entity.ID != "" {
		key := entity.Key
		if key == "" {
			if key, err = i.Entity(entity.ID, signal.Occurrences(detail), detail); err != nil {
				return ties, err
			}
		}
		ties.Firm = append(ties.Firm, domain.Tie{Source: i.source, Kind: entity.Kind, Key: key})
	}
	id := orderNamed(signal, detail)
	if id == "" {
		return ties, nil
	}
	order, err := i.orderAt(id, detail, at)
	switch tie := (domain.Tie{Source: i.source, Kind: domain.KindOrder, Key: order.Key}); {
	case order.Bygone:
	case signal.OrderID() != "" || signal.Fetch:
		ties.Firm = append(ties.Firm, tie)
	default:
		ties.Quoted = append(ties.Quoted, tie)
	}
	return ties, err
}

// orderAt finds the order that had an id at a time, since a number can pass to someone else's.
func (i Identifier) orderAt(id string, detail *domain.Detail, at time.Time) (order Identity, err error) {
	if detail == nil || detail.Order == nil {
		order, err = i.Holder(id)
	} else {
		order, err = i.Order(id, *detail.Order, false)
		if detail.Order.UID != "" {
			return order, err
		}
	}
	if err != nil || !order.Known.Heard {
		return order, err
	}
	return i.holderAt(order, i.Key(id), at)
}

func orderNamed(signal domain.Signal, detail *domain.Detail) string {
	if detail != nil && detail.OrderRef() != nil {
		return cmp.Or(signal.OrderID(), detail.OrderRef().OrderID)
	}
	return signal.OrderID()
}

func paymentTies(sourceID string, signal domain.Signal) (ties []domain.Tie) {
	for _, id := range signal.Payments {
		ties = append(ties, domain.Tie{Source: sourceID, Kind: domain.KindPayment, Key: id})
	}
	return ties
}

// WebhookTags returns the tags under which a webhook is stored: its buyers, and the orders and payments that it belongs to.
// An order's own webhook needs no tag for that, since the log files it under the order. Nor does one that holds only ids.
func WebhookTags(keys app.Hasher, shopID, sourceID string, signals []domain.Signal) (tags []string) {
	for _, signal := range signals {
		ties := paymentTies(sourceID, signal)
		if id := orderNamed(signal, signal.Detail); id != "" && !signal.Fetch && signals[0].Entity.Kind != domain.KindOrder {
			ties = append(ties, domain.Tie{Source: sourceID, Kind: domain.KindOrder, Key: id})
		}
		tags = append(append(tags, app.BuyerTags(keys, shopID, sourceID, signal.Buyer)...), app.TieTags(keys, shopID, ties...)...)
	}
	return tags
}
