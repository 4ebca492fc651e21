package domain

import (
	"cmp"
	"slices"
	"time"
)

// Webhook is a verified request, as the log keeps it.
type Webhook struct {
	// Topic is the source's own name for the event; empty if the body is unreadable.
	Topic string `json:"topic,omitempty"`
	// RepeatKeys identify the request within its source: one that shares any key
	// with an earlier one is a repeat. Only keyed hashes of them are stored.
	RepeatKeys []string `json:"-"`
	// FormerKeys are those under which stored webhooks may be known. They find a repeat, but are not claimed.
	FormerKeys []string `json:"-"`
	// Headers are those needed to translate or audit the request, never a credential.
	Headers map[string]string `json:"headers,omitempty"`
	// Origin is the shop's domain as the request gave it, for sources whose headers are not signed.
	Origin string `json:"origin,omitempty"`
	Body   []byte `json:"-"`
}

// Signal is what a webhook says about one entity, in the catalogue's terms.
// Translating the same webhook again gives the same signals.
type Signal struct {
	Entity Entity `json:"entity"`
	// Instance names the installation of the shop system, if the webhook tells it and numbers recur between installations.
	Instance string `json:"instance,omitempty"`
	// Order is the id of the order that another entity belongs to, if the webhook tells it.
	Order string `json:"order,omitempty"`
	// Payments are the ids of the payment that the entity is or belongs to, in a source that has no orders to tie them together.
	Payments []string `json:"payments,omitempty"`
	// At is when it happened. Zero means when the webhook arrived.
	At time.Time `json:"at,omitzero"`

	// Events are those that the webhook states outright. They are believed.
	Events []EventName `json:"events,omitempty"`
	// Derive says that the order may have changed in any way, so created, paid,
	// cancelled and status_changed follow from comparing it with its last known state.
	Derive bool `json:"derive,omitempty"`
	// OnChange says that the source states these events only when they become true,
	// so that a later statement is a new change even if nobody saw it taken back.
	OnChange bool `json:"on_change,omitempty"`
	// Measured says that a product's stock may have changed, so its events follow from comparing it with its last known level.
	Measured bool `json:"measured,omitempty"`
	// Baseline marks a Measured signal from a first look at the stock, whose level is only noted.
	Baseline bool `json:"baseline,omitempty"`
	// Undated says that only the fetched detail's CreatedAt tells when the events happened, and so whether they are news.
	Undated bool `json:"undated,omitempty"`
	// Bulk marks one entity of a mass event.
	Bulk bool `json:"bulk,omitempty"`
	// Listed marks an order that a list has shown as changed at At, so a fetch that denies it is in doubt.
	Listed bool `json:"listed,omitempty"`
	// Delay is how long to wait for a later webhook, because the detail looks unfinished.
	Delay time.Duration `json:"delay,omitempty"`
	// Native is the source's own name for the event, raised only for a rule that asks for it.
	Native EventName `json:"native,omitempty"`
	// Revision tells apart events that can happen to one entity more than once,
	// such as product.updated. Empty means once for ever. Orders need none.
	Revision string `json:"revision,omitempty"`

	// Detail is set if the webhook carried it.
	Detail *Detail `json:"-"`
	// Fetch says that the detail has to be asked for.
	Fetch bool `json:"fetch,omitempty"`
	// Buyer is whose personal data the webhook's body holds or, with Erase, whose to erase.
	Buyer Buyer `json:"-"`
	// BuyerName is what a webhook without a detail calls the buyer.
	BuyerName string `json:"-"`
	// Began is when the payment or order that it is about was made, if that is known.
	Began time.Time `json:"began,omitzero"`

	// InstallStatus, if set, is the add-on's new status.
	InstallStatus InstallStatus `json:"standing,omitempty"`
	// Erase asks for personal data to be erased.
	Erase ErasureScope `json:"erase,omitempty"`
	// EraseOrders are the ids of orders that the request lists as the buyer's, whomever they name.
	EraseOrders []string `json:"-"`
	// Remark says in the log why the webhook yields no catalogue event, where that is not obvious.
	Remark Reason `json:"remark,omitzero"`
}

// States reports whether the webhook states the event outright.
func (s Signal) States(event EventName) bool { return slices.Contains(s.Events, event) }

// Occurrences returns the events that the signal states of an entity other than an order. The detail may be nil.
func (s Signal) Occurrences(detail *Detail) []Occurrence {
	revision := s.Revision
	if detail != nil {
		revision = cmp.Or(detail.Revision, revision)
	}
	occurrences := make([]Occurrence, len(s.Events))
	for i, event := range s.Events {
		occurrences[i] = Occurrence{Name: event, At: s.At, Transition: revision}
	}
	return occurrences
}

// OrderID returns the order that the signal is about or belongs to, if any.
func (s Signal) OrderID() string {
	if s.Entity.Kind == KindOrder {
		return s.Entity.ID
	}
	return s.Order
}

// ErasureScope is how much an erasure covers.
type ErasureScope string

// The scopes of erasure.
const (
	EraseBuyer       ErasureScope = "buyer"
	EraseSource      ErasureScope = "source"
	EraseShop        ErasureScope = "shop"
	EraseUninstalled ErasureScope = "uninstalled"
	EraseByAge       ErasureScope = "retention"
)
