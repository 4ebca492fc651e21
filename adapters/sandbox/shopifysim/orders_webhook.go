package shopifysim

import "fmt"

func decimal(hundredths int64) string { return fmt.Sprintf("%d.%02d", hundredths/100, hundredths%100) }

// contact is null in the webhooks of an app that may not read it.
func contact(allowed bool, text string) any {
	if !allowed {
		return nil
	}
	return text
}

func addressBody(contacts bool) object {
	return object{
		"name": contact(contacts, "Jana Nováková"), "company": nil, "address1": contact(contacts, "Dlouhá 12"), "address2": nil,
		"city": "Brno", "zip": contact(contacts, "602 00"), "country_code": "CZ", "phone": contact(contacts, "+420601000000"),
	}
}

func (o *order) webhook(contacts bool) object {
	total, tax := o.current()
	body := o.body("Order", object{
		"name": o.number, "test": false, "note": "Zvoňte dvakrát", "tags": "dárek, velkoobchod", "source_name": "web",
		"cancelled_at": local(o.cancelled), "cancel_reason": nil, "financial_status": o.financial, "fulfillment_status": orNull(o.fulfilment),
		"currency": "CZK", "taxes_included": true, "total_price": decimal(o.total()), "current_total_price": decimal(total),
		"total_tax": decimal(int64(len(o.lines)) * lineTax), "current_total_tax": decimal(tax), "total_outstanding": "0.00",
		"total_shipping_price_set": object{"shop_money": object{"amount": decimal(shippingPrice), "currency_code": "CZK"}},
		"email":                    contact(contacts, o.buyer.email), "phone": nil, "customer": o.buyer.webhook(contacts),
		"billing_address": addressBody(contacts), "shipping_address": addressBody(contacts),
		"payment_gateway_names": []string{"Bank Deposit"}, "discount_codes": []object{{"code": "JARO"}},
		"note_attributes": []object{{"name": "Patro", "value": "3"}},
		"shipping_lines":  []object{{"title": "Zásilkovna", "price": decimal(shippingPrice), "discount_allocations": []object{}, "tax_lines": []object{}}},
		"line_items":      each(o.lines, (*line).webhook),
		"refunds":         each(o.refunds, (*refund).webhook),
		"fulfillments":    each(o.shipments, func(s *shipment) object { return s.webhook(contacts) }),
	})
	if !o.cancelled.IsZero() {
		body["cancel_reason"] = "customer"
	}
	return body
}

func (l *line) left() int {
	if l.removed {
		return 0
	}
	return 2
}

func (l *line) webhook() object {
	return object{
		"id": l.id, "name": "Káva Etiopie - 500 g", "title": "Káva Etiopie", "variant_title": "500 g", "sku": l.sku, "vendor": "Acme",
		"quantity": 2, "current_quantity": l.left(), "price": decimal(linePrice), "properties": []object{{"name": "Mletí", "value": "jemné"}},
		"discount_allocations": []object{{"amount": decimal(lineDiscount)}}, "tax_lines": []object{{"price": decimal(lineTax)}},
	}
}

func (r *refund) webhook() object {
	transactions, lines := []object{}, []object{}
	if r.line != nil {
		lines = append(lines, object{"line_item_id": r.line.id, "quantity": 2, "subtotal": decimal(lineTotal), "total_tax": decimal(lineTax)})
	} else {
		transactions = append(transactions, object{
			"kind": "refund", "status": "success", "amount": decimal(r.amount / crownsPerEuro), "currency": "EUR", "gateway": "manual", "test": false,
		})
	}
	body := r.body("Refund", object{"order_id": r.order.id, "note": "Rozbité", "transactions": transactions, "refund_line_items": lines})
	delete(body, "updated_at")
	return body
}

func (s *shipment) trackingNumber() string { return fmt.Sprintf("Z%d", s.id%1000) }

func (s *shipment) trackingURL() string { return "https://carrier.example/" + s.trackingNumber() }

func (s *shipment) webhook(contacts bool) object {
	return s.body("Fulfillment", object{
		"order_id": s.order.id, "name": s.name, "status": "success", "shipment_status": orNull(s.progress),
		"tracking_company": "Zásilkovna", "tracking_number": s.trackingNumber(), "tracking_url": s.trackingURL(),
		"email": contact(contacts, s.order.buyer.email), "destination": addressBody(contacts),
	})
}
