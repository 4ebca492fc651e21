package shopifysim

import (
	"cmp"
	"strings"
)

// moneyBag drops a trailing zero, as the API does and webhooks do not.
func moneyBag(hundredths int64) object {
	money := func(hundredths int64, currency string) object {
		return object{"amount": strings.TrimSuffix(decimal(hundredths), "0"), "currencyCode": currency}
	}
	return object{"shopMoney": money(hundredths, "CZK"), "presentmentMoney": money(hundredths/crownsPerEuro, "EUR")}
}

func (r *request) contact(value any) any { return r.protected(OrdersAndContacts, value) }

func (r *request) addressNode() object {
	return object{
		"name": r.contact("Jana Nováková"), "address1": r.contact("Dlouhá 12"), "city": "Brno", "zip": r.contact("602 00"),
		"countryCodeV2": "CZ", "phone": r.contact("+420601000000"),
	}
}

func (o *order) displayFulfilment() string {
	if o.onHold {
		return "ON_HOLD"
	}
	return map[string]string{"": "UNFULFILLED", "partial": "PARTIALLY_FULFILLED", "fulfilled": "FULFILLED"}[o.fulfilment]
}

func (r *request) orderNode(o *order) object {
	total, tax := o.current()
	shipping := object{"title": "Zásilkovna", "originalPriceSet": moneyBag(shippingPrice), "discountAllocations": []object{}, "taxLines": []object{}}
	node := o.node("Order", object{
		"name": o.number, "test": false, "note": "Zvoňte dvakrát", "tags": []string{"dárek", "velkoobchod"}, "sourceName": "web",
		"cancelledAt": utc(o.cancelled), "displayFinancialStatus": strings.ToUpper(o.financial), "displayFulfillmentStatus": o.displayFulfilment(),
		"taxesIncluded": true, "totalPriceSet": moneyBag(o.total()), "currentTotalPriceSet": moneyBag(total), "totalOutstandingSet": moneyBag(0),
		"totalTaxSet": moneyBag(int64(len(o.lines)) * lineTax), "currentTotalTaxSet": moneyBag(tax), "totalShippingPriceSet": moneyBag(shippingPrice),
		"email": r.contact(o.buyer.email), "phone": r.contact(nil), "customer": r.needing("read_customers", r.customerNode(o.buyer)),
		"billingAddress": r.addressNode(), "shippingAddress": r.addressNode(),
		"paymentGatewayNames": []string{"Bank Deposit"}, "discountCodes": []string{"JARO"},
		"customAttributes": []object{{"key": "Patro", "value": "3"}},
		"shippingLines":    connection([]object{shipping}, func(line object) object { return line }),
		"lineItems":        connection(o.lines, (*line).node),
		"refunds":          each(o.refunds, r.refundNode),
		"fulfillments":     each(o.shipments, r.shipmentNode),
	})
	if !o.cancelled.IsZero() {
		node["cancelReason"] = "CUSTOMER"
	}
	return node
}

func (l *line) node() object {
	return object{
		"id": globalID("LineItem", l.id), "name": "Káva Etiopie - 500 g", "title": "Káva Etiopie", "variantTitle": "500 g", "sku": l.sku,
		"vendor": "Acme", "quantity": 2, "currentQuantity": l.left(), "originalUnitPriceSet": moneyBag(linePrice),
		"customAttributes":    []object{{"key": "Mletí", "value": "jemné"}},
		"discountAllocations": []object{{"allocatedAmountSet": moneyBag(lineDiscount)}}, "taxLines": []object{{"priceSet": moneyBag(lineTax)}},
	}
}

func (r *request) refundNode(made *refund) object {
	amounts, lines := []int64{made.amount}, []*line(nil)
	if made.line != nil {
		amounts, lines = nil, []*line{made.line}
	}
	return made.node("Refund", object{
		"note": "Rozbité", "totalRefundedSet": moneyBag(made.amount), "order": func(object) any { return r.orderNode(made.order) },
		"transactions": connection(amounts, func(amount int64) object {
			return object{"kind": "REFUND", "status": "SUCCESS", "gateway": "manual", "test": false, "amountSet": moneyBag(amount)}
		}),
		"refundLineItems": connection(lines, func(l *line) object {
			return object{"lineItem": l.node(), "quantity": 2, "subtotalSet": moneyBag(lineTotal), "totalTaxSet": moneyBag(lineTax)}
		}),
	})
}

func (r *request) shipmentNode(s *shipment) object {
	return s.node("Fulfillment", object{
		"name": s.name, "status": "SUCCESS", "displayStatus": strings.ToUpper(cmp.Or(s.progress, "fulfilled")),
		"trackingInfo": []object{{"number": s.trackingNumber(), "url": s.trackingURL()}},
		"order":        func(object) any { return r.orderNode(s.order) },
	})
}
