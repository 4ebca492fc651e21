package shoptetsim

import "cmp"

var billingMethods = map[int]string{1: "Dobírka", 2: "Převodem", 3: "Hotově", 4: "Kartou"}

// renderParticulars has the members that only some orders fill in, and the sections that are sent on request.
func renderParticulars(order *Order, included func(section string) bool) object {
	rendered := object{}
	if order.Delivery != (Customer{}) {
		rendered["deliveryAddress"], rendered["addressesEqual"] = renderPostalAddress(order.Delivery), false
	}
	if order.BillingMethod != 0 {
		rendered["billingMethod"] = object{"id": order.BillingMethod, "name": billingMethods[order.BillingMethod]}
	}
	if order.Source != "" {
		rendered["source"] = object{"id": 1, "name": order.Source}
	}
	if included("notes") {
		fields := []object{}
		for i, field := range order.Fields {
			fields = append(fields, object{"index": i + 1, "label": field[0], "text": orNull(field[1])})
		}
		rendered["notes"] = object{
			"customerRemark": orNull(order.Note), "eshopRemark": orNull(order.ShopNote),
			"trackingNumber": orNull(order.TrackingNumber), "trackingUrl": nil, "additionalFields": fields,
		}
	}
	if included("shippingDetails") {
		rendered["shippingDetails"] = nil
		if order.PickupPoint != "" {
			rendered["shippingDetails"] = object{"branchId": "4", "name": order.PickupPoint}.
				withNulls("shippingCompanyCode note place street city zipCode countryCode link latitude longitude carrierId")
		}
	}
	return rendered
}

func renderPostalAddress(customer Customer) object {
	return object{
		"fullName": orNull(customer.Name), "company": orNull(customer.Company), "street": orNull(customer.Street),
		"houseNumber": orNull(customer.HouseNumber), "city": orNull(customer.City), "zip": orNull(customer.Zip),
		"countryCode": cmp.Or(customer.Country, "CZ"),
	}.withNulls("district additional regionName regionShortcut")
}

// renderAddress is a billing address.
func renderAddress(customer Customer) object {
	address := renderPostalAddress(customer)
	address["companyId"], address["vatId"], address["taxId"] = orNull(customer.CompanyID), orNull(customer.VATID), orNull(customer.VATID)
	return address
}
