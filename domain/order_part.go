package domain

import "cmp"

// NoItemsListed is the code of the verdict on an order that has no items to choose from.
const NoItemsListed = "verdict.no_items"

// Part returns what somebody may know of the order who deals with only some of its items: those, their worth,
// and who gets them how. The fields are listed one by one, so that a new one stays hidden until it is added here.
func (o Order) Part(items []Item) Order {
	part := Order{
		Partial: true, Items: items,
		ID: o.ID, UID: o.UID, Number: o.Number, Currency: o.Currency, CreatedAt: o.CreatedAt, ChangedAt: o.ChangedAt,
		Status: o.Status, StatusID: o.StatusID, PreviousStatus: o.PreviousStatus, StatusSince: o.StatusSince,
		Paid: o.Paid, Cancelled: o.Cancelled, Fulfilled: o.HasLeft(), PaymentMethod: o.PaymentMethod, CashOnDelivery: o.CashOnDelivery,
		SalesChannel: o.SalesChannel, PointOfSale: o.PointOfSale, CashDesk: o.CashDesk,
		Customer: o.Customer, Note: o.Note, BillingAddress: o.BillingAddress,
		ShippingAddress: o.ShippingAddress, ShippingMethod: o.ShippingMethod, PickupPoint: o.PickupPoint,
	}
	part.Total = part.SumOfItems()
	part.ItemsTotal = part.Total
	// Nothing is owed for a part of an order for which nothing is owed.
	if owed := cmp.Or(o.ToPay, o.Total); owed != nil && owed.IsZero() {
		part.ToPay = owed
	}
	return part
}
