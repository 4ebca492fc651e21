package shopify

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"notify/adapters/source/inbound"
)

type orderNode struct {
	headNode
	Name, Note, Email, Phone, SourceName, CancelledAt, CancelReason inbound.Text
	DisplayFinancialStatus, DisplayFulfillmentStatus                string
	Test, TaxesIncluded                                             bool
	Tags, DiscountCodes, PaymentGatewayNames                        []string
	CustomAttributes                                                []attributeNode

	TotalPriceSet, CurrentTotalPriceSet, TotalOutstandingSet moneyBag
	TotalTaxSet, CurrentTotalTaxSet, TotalShippingPriceSet   moneyBag

	Customer                        customerNode
	ShippingAddress, BillingAddress addressNode
	LineItems                       page[lineNode]
	ShippingLines                   page[shippingNode]
	Refunds                         []refundNode
	Fulfillments                    []shipmentNode
}

func (n orderNode) body() object {
	return n.with("Order", object{
		"name": n.Name, "note": n.Note, "email": n.Email, "phone": n.Phone, "source_name": n.SourceName, "test": n.Test,
		"cancelled_at": n.CancelledAt, "cancel_reason": n.CancelReason,
		"financial_status": strings.ToLower(n.DisplayFinancialStatus), "fulfillment_status": n.fulfillmentStatus(),
		"currency": n.TotalPriceSet.ShopMoney.CurrencyCode, "taxes_included": n.TaxesIncluded,
		"total_price": n.TotalPriceSet.amount(), "current_total_price": n.CurrentTotalPriceSet.amount(),
		"total_tax": n.TotalTaxSet.amount(), "current_total_tax": n.CurrentTotalTaxSet.amount(),
		"total_outstanding":        n.TotalOutstandingSet.amount(),
		"total_shipping_price_set": object{"shop_money": object{"amount": n.TotalShippingPriceSet.amount()}},
		"tags":                     strings.Join(n.Tags, ","),
		"payment_gateway_names":    n.PaymentGatewayNames,
		"discount_codes":           bodies(n.DiscountCodes, func(code string) object { return object{"code": code} }),
		"note_attributes":          bodies(n.CustomAttributes, attributeNode.body),
		"customer":                 n.Customer.body(),
		"shipping_address":         n.ShippingAddress.body(),
		"billing_address":          n.BillingAddress.body(),
		"line_items":               bodies(n.LineItems.Nodes, lineNode.body),
		"shipping_lines":           n.shippingLines(),
		"refunds":                  bodies(n.Refunds, refundNode.body),
		"fulfillments":             bodies(n.Fulfillments, shipmentNode.body),
	})
}

// shippingLines is nil if they were not read, since an empty list would say that shipping is free.
func (n orderNode) shippingLines() []object {
	if n.ShippingLines.Nodes == nil {
		return nil
	}
	return bodies(n.ShippingLines.Nodes, shippingNode.body)
}

// fulfillmentStatus makes a webhook's four statuses of the API's ten.
func (n orderNode) fulfillmentStatus() string {
	switch n.DisplayFulfillmentStatus {
	case "FULFILLED", "RESTOCKED":
		return strings.ToLower(n.DisplayFulfillmentStatus)
	case "PARTIALLY_FULFILLED":
		return "partial"
	case "UNFULFILLED", "":
		return ""
	}
	// The others, such as ON_HOLD, speak of what is left to send, and hide that a part has gone.
	if slices.ContainsFunc(n.Fulfillments, func(sent shipmentNode) bool { return sent.Status == "SUCCESS" }) {
		return "partial"
	}
	return ""
}

type attributeNode struct{ Key, Value inbound.Text }

func (n attributeNode) body() object { return object{"name": n.Key, "value": n.Value} }

type (
	adjustmentsNode struct {
		DiscountAllocations []discountNode
		TaxLines            []taxNode
	}
	discountNode struct{ AllocatedAmountSet moneyBag }
	taxNode      struct{ PriceSet moneyBag }
)

// with adds the adjustments to a line's body.
func (n adjustmentsNode) with(body object) object {
	body["discount_allocations"] = bodies(n.DiscountAllocations, func(d discountNode) object { return object{"amount": d.AllocatedAmountSet.amount()} })
	body["tax_lines"] = bodies(n.TaxLines, func(t taxNode) object { return object{"price": t.PriceSet.amount()} })
	return body
}

type lineNode struct {
	ID                                                                string
	Name, Title, VariantTitle, SKU, Vendor, Quantity, CurrentQuantity inbound.Text
	OriginalUnitPriceSet                                              moneyBag
	CustomAttributes                                                  []attributeNode
	adjustmentsNode
}

func (n lineNode) body() object {
	return n.with(object{
		"id": path.Base(n.ID), "name": n.Name, "title": n.Title, "variant_title": n.VariantTitle, "sku": n.SKU, "vendor": n.Vendor,
		"quantity": n.Quantity, "current_quantity": n.CurrentQuantity, "price": n.OriginalUnitPriceSet.amount(),
		"properties": bodies(n.CustomAttributes, attributeNode.body),
	})
}

type shippingNode struct {
	Title            string
	OriginalPriceSet moneyBag
	adjustmentsNode
}

func (n shippingNode) body() object {
	return n.with(object{"title": n.Title, "price": n.OriginalPriceSet.amount()})
}

type refundNode struct {
	headNode
	Note             string
	TotalRefundedSet moneyBag
	Transactions     page[transactionNode]
	RefundLineItems  page[removedLineNode]
	Order            orderNode
}

func (n refundNode) body() object {
	transactions := n.Transactions.Nodes
	if len(transactions) == 0 && n.TotalRefundedSet.isPositive() {
		transactions = []transactionNode{{Kind: "REFUND", AmountSet: n.TotalRefundedSet, Test: n.Order.Test}}
	}
	body := object{"order_id": n.Order.LegacyResourceID, "note": n.Note, "transactions": bodies(transactions, transactionNode.body)}
	// A part of an edit would give a total that the order never had.
	if !n.RefundLineItems.PageInfo.HasNextPage {
		body["refund_line_items"] = bodies(n.RefundLineItems.Nodes, removedLineNode.body)
	}
	return n.with("Refund", body)
}

type transactionNode struct {
	Kind, Status, Gateway string
	Test                  bool
	AmountSet             moneyBag
}

// body is in the currency that the buyer paid in, as a webhook's is.
func (n transactionNode) body() object {
	paid := cmp.Or(n.AmountSet.PresentmentMoney, n.AmountSet.ShopMoney)
	return object{
		"kind": strings.ToLower(n.Kind), "status": strings.ToLower(n.Status), "gateway": n.Gateway, "test": n.Test,
		"amount": paid.Amount, "currency": paid.CurrencyCode,
	}
}

type removedLineNode struct {
	LineItem                 struct{ ID string }
	Quantity                 inbound.Text
	SubtotalSet, TotalTaxSet moneyBag
}

func (n removedLineNode) body() object {
	return object{"line_item_id": path.Base(n.LineItem.ID), "quantity": n.Quantity, "subtotal": n.SubtotalSet.amount(), "total_tax": n.TotalTaxSet.amount()}
}
