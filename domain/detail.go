package domain

import "time"

// Detail is the state of one entity at one moment. At most one of its entities is set.
type Detail struct {
	Order      *Order     `json:"order,omitempty" doc:"The order"`
	Payment    *Transfer  `json:"payment,omitempty" doc:"The payment"`
	Refund     *Transfer  `json:"refund,omitempty" doc:"The refund"`
	Dispute    *Transfer  `json:"dispute,omitempty" doc:"The disputed payment"`
	Invoice    *Document  `json:"invoice,omitempty" doc:"The invoice"`
	CreditNote *Document  `json:"credit_note,omitempty" doc:"The credit note"`
	Customer   *Customer  `json:"customer,omitempty" doc:"The customer"`
	Product    *Product   `json:"product,omitempty" doc:"The product"`
	Stock      *Stock     `json:"stock,omitempty" doc:"The product variant's stock"`
	Review     *Review    `json:"review,omitempty" doc:"The review"`
	Shipment   *Shipment  `json:"shipment,omitempty" doc:"The shipment"`
	Summary    *Summary   `json:"summary,omitempty" doc:"The trade of a day, a week or a month"`
	List       *OrderList `json:"list,omitempty" doc:"The recent open orders that meet the condition"`
	Silence    *Silence   `json:"silence,omitempty" doc:"The time without an order"`

	// Buyer is whose personal data the detail holds.
	Buyer Buyer `json:"buyer,omitzero"`
	// Revision, if set, replaces the signal's, for a source that can tell two
	// changes apart only by looking at the entity.
	Revision string `json:"revision,omitempty"`
	// UID and CreatedAt are set for an entity other than an order whose id can be given out again, as an invoice's number.
	UID       string    `json:"uid,omitempty"`
	CreatedAt time.Time `json:"created_at,omitzero"`
	// Test marks what the source made in its test mode.
	Test bool `json:"test,omitempty"`
}

// Buyer identifies a person for erasure. Either part may be empty.
type Buyer struct {
	Email string `json:"email,omitempty"`
	ID    string `json:"id,omitempty"`
	// Site is the installation that gave out the ID, where another would give out the same.
	Site string `json:"site,omitempty"`
}

func (d Detail) transfer() *Transfer {
	switch {
	case d.Payment != nil:
		return d.Payment
	case d.Refund != nil:
		return d.Refund
	default:
		return d.Dispute
	}
}

func (d Detail) document() *Document {
	if d.Invoice != nil {
		return d.Invoice
	}
	return d.CreditNote
}

// Amount returns the money that the entity is about, if any.
func (d Detail) Amount() *Money {
	switch {
	case d.Order != nil:
		return d.Order.Total
	case d.transfer() != nil:
		return d.transfer().Amount
	case d.document() != nil:
		return d.document().Amount
	default:
		return nil
	}
}

// OrderRef returns the entity's tie to an order, or nil for an entity that has none.
func (d Detail) OrderRef() *OrderRef {
	switch {
	case d.transfer() != nil:
		return &d.transfer().OrderRef
	case d.document() != nil:
		return &d.document().OrderRef
	case d.Review != nil:
		return &d.Review.OrderRef
	case d.Shipment != nil:
		return &d.Shipment.OrderRef
	default:
		return nil
	}
}
