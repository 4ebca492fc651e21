package domain

// OrderCountVariable is the variable that costs a source a call of its own.
const OrderCountVariable = "order.customer.order_count"

// DropUnusedContacts removes each street and phone number whose variable is not used.
func (d Detail) DropUnusedContacts(used func(variable string) bool) {
	drop := func(variable string, text *string) {
		if *text != "" && !used(variable) {
			*text = ""
			if d.Order != nil {
				d.Order.Dropped = append(d.Order.Dropped, variable)
			}
		}
	}
	switch {
	case d.Order != nil:
		drop("order.customer.phone", &d.Order.Customer.Phone)
		if address := d.Order.ShippingAddress; address != nil {
			drop("order.shipping_address.street", &address.Street)
		}
		if address := d.Order.BillingAddress; address != nil {
			drop("order.billing_address.street", &address.Street)
		}
	case d.Payment != nil:
		drop("payment.customer.phone", &d.Payment.Customer.Phone)
	case d.Refund != nil:
		drop("refund.customer.phone", &d.Refund.Customer.Phone)
	case d.Dispute != nil:
		drop("dispute.customer.phone", &d.Dispute.Customer.Phone)
	case d.Invoice != nil:
		drop("invoice.customer.phone", &d.Invoice.Customer.Phone)
	case d.CreditNote != nil:
		drop("credit_note.customer.phone", &d.CreditNote.Customer.Phone)
	case d.Shipment != nil:
		drop("shipment.customer.phone", &d.Shipment.Customer.Phone)
	case d.Customer != nil:
		drop("customer.phone", &d.Customer.Phone)
	}
}
