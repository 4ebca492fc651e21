package domain

import (
	"cmp"
	"fmt"
	"maps"
	"strings"
	"time"
)

// Tie names an order, a payment or another entity of one source, by its lasting key.
// What shares a tie with a buyer's data is that buyer's too, whether or not it names them.
type Tie struct {
	Source string `json:"source"`
	Kind   Kind   `json:"kind"`
	Key    string `json:"key"`
}

// TieTo returns the tie of an entity whose key is known.
func TieTo(source string, entity Entity) Tie {
	return Tie{Source: source, Kind: entity.Kind, Key: entity.Identity()}
}

// ErasedTag remembers that a buyer or a tie was erased on request.
type ErasedTag struct {
	Tag string
	// Request is the entry that asked for it, and At its time.
	Request EntryID
	At      time.Time
	// Expires is set for a buyer's tag, which is itself personal data.
	Expires time.Time
}

// Follows reports whether the erasure came after what a source dates at the given time. lag is how long after its own
// stamp the source's webhook arrived. A short one may be a clock that is behind, which must not make a new order an old one.
func (t ErasedTag) Follows(happened time.Time, lag time.Duration) bool {
	if lag > 0 && lag <= clockDrift {
		happened = happened.Add(lag)
	}
	return happened.Before(SourceTime(t.At))
}

// IsNear reports whether a clock that is behind could give a time after the erasure as the given one.
func (t ErasedTag) IsNear(happened time.Time) bool { return t.At.Sub(happened) <= clockDrift }

// Anonymous returns what may be kept and said of an erased buyer's order, payment or document: numbers, amounts and statuses.
// It lists what stays, so that a field added later is left out.
func (d Detail) Anonymous() *Detail {
	kept := &Detail{
		Payment: d.Payment.anonymous(), Refund: d.Refund.anonymous(), Dispute: d.Dispute.anonymous(),
		Invoice: d.Invoice.anonymous(), CreditNote: d.CreditNote.anonymous(),
		Revision: d.Revision, UID: d.UID, CreatedAt: d.CreatedAt, Test: d.Test,
	}
	if o := d.Order; o != nil {
		kept.Order = &Order{
			ID: o.ID, Number: o.Number, Total: o.Total, ToPay: o.ToPay, Currency: o.Currency, Status: o.Status, StatusID: o.StatusID,
			Paid: o.Paid, Cancelled: o.Cancelled, CreatedAt: o.CreatedAt, ChangedAt: o.ChangedAt, AdminURL: o.AdminURL,
			UID: o.UID, CashDesk: o.CashDesk, Draft: o.Draft,
			TotalWithoutTax: o.TotalWithoutTax, ItemsTotal: o.ItemsTotal, ShippingTotal: o.ShippingTotal, StatusSince: o.StatusSince,
		}
	}
	if c := d.Customer; c != nil {
		kept.Customer = &Customer{ID: c.ID}
	}
	if r := d.Review; r != nil {
		kept.Review = &Review{ID: r.ID, Rating: r.Rating, OrderRef: r.OrderRef}
	}
	if s := d.Shipment; s != nil {
		kept.Shipment = &Shipment{ID: s.ID, Status: s.Status, StatusSince: s.StatusSince, OrderRef: s.OrderRef}
	}
	return kept
}

func (t *Transfer) anonymous() *Transfer {
	if t == nil {
		return nil
	}
	return &Transfer{ID: t.ID, OrderRef: t.OrderRef, Amount: t.Amount, Currency: t.Currency, Status: t.Status, AdminURL: t.AdminURL}
}

func (d *Document) anonymous() *Document {
	if d == nil {
		return nil
	}
	return &Document{
		ID: d.ID, Number: d.Number, OrderRef: d.OrderRef, InvoiceID: d.InvoiceID, Amount: d.Amount, Currency: d.Currency, AdminURL: d.AdminURL,
		Paid: d.Paid, DueAt: d.DueAt,
	}
}

// Person returns whom the detail names as the buyer.
func (d Detail) Person() Person {
	switch {
	case d.Order != nil:
		return d.Order.Customer.Person
	case d.transfer() != nil:
		return d.transfer().Customer
	case d.document() != nil:
		return d.document().Customer
	case d.Customer != nil:
		return d.Customer.Person
	}
	return Person{}
}

// Named returns the buyer's name in the signal or its detail, in the form in which names are compared. The detail may be nil.
func (s Signal) Named(detail *Detail) string {
	name := s.BuyerName
	if detail != nil {
		name = cmp.Or(detail.Person().Name, name)
	}
	return strings.ToLower(strings.Join(strings.Fields(name), " "))
}

// KeptAfterUninstall is how long buyers' data outlasts the add-on through which it came.
const KeptAfterUninstall = 30 * Day

// Departure is the erasure that follows the uninstallation of a source.
type Departure struct {
	// Instance is the e-shop that left.
	Instance Instance  `json:"instance,omitzero"`
	Due      time.Time `json:"due"`
	Done     bool      `json:"done,omitempty"`
}

// SetDeparture records a source's departure or, with the zero value, that it is back.
func (s *ShopState) SetDeparture(sourceID string, departure Departure) {
	next := map[string]Departure{}
	maps.Copy(next, s.Departures)
	next[sourceID], s.Departures = departure, next
	if departure.Due.IsZero() {
		delete(next, sourceID)
	}
}

// DataErased records an erasure, without saying whose.
type DataErased struct {
	Scope    ErasureScope `json:"scope"`
	Payloads int          `json:"payloads"`
}

func (DataErased) Type() EntryType { return "data.erased" }
func (f DataErased) Describe() string {
	return fmt.Sprintf("personal data erased (%s), payloads: %d", f.Scope, f.Payloads)
}

// DataExported records that one buyer's data was given out, without saying whose.
type DataExported struct {
	Payloads int `json:"payloads"`
}

func (DataExported) Type() EntryType { return "data.exported" }
func (f DataExported) Describe() string {
	return fmt.Sprintf("a buyer's data exported, payloads: %d", f.Payloads)
}

// IsOver reports whether the e-shop is back under a source: installed again, or reached with a token that works.
func (d Departure) IsOver(source *Source) bool {
	if source == nil || source.State.InstallStatus == Uninstalled {
		return false
	}
	return source.State.InstallStatus != "" || source.State.Connected && d.Instance == Instance{Type: source.Type, Name: source.State.Instance}
}
