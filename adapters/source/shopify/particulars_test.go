package shopify_test

import (
	"testing"

	"notify/adapters/source/sourcetest"
	"notify/domain"
)

func TestAnOrderHasItsParticulars(t *testing.T) {
	r := receiver()
	request := order(t, r, "orders/create", 0, `"tags":"VIP, b2b,","source_name":"pos","discount_codes":[{"code":"JARO"}],`+
		`"payment_gateway_names":["Cash on Delivery (COD)"],"taxes_included":false,`+
		`"note_attributes":[{"name":"Ref","value":7},{"name":"_app","value":"x"},{"name":"Empty","value":""}],`+
		`"fulfillments":[{"status":"cancelled","tracking_number":"Z0"},{"status":"success","tracking_number":"Z1"}],`+
		`"shipping_address":{"name":"Eva","address1":"Hlavná 1","address2":"2. p.","country_code":"sk","phone":"+421900000000"},`+
		`"shipping_lines":[{"price":"89.00","discount_allocations":[{"amount":"9.00"}],"tax_lines":[{"price":"16.80"}]}],`+
		`"line_items":[{"name":"Mug","quantity":1,"properties":[{"name":"Text","value":"Eva"},{"name":"_id","value":"1"}]}]`)
	o := r.Signal(t, request).Detail.Order
	sourcetest.Same(t, [][]string{{"VIP", "b2b"}, {"JARO"}}, [][]string{o.Tags, o.Coupons})
	sourcetest.Same(t, []bool{true, true}, []bool{o.PointOfSale, o.CashOnDelivery})
	sourcetest.Same(t, []domain.Attribute{{Name: "Ref", Value: "7"}}, o.Attributes)
	sourcetest.Same(t, &domain.Address{Name: "Eva", Street: "Hlavná 1, 2. p.", Country: "SK"}, o.ShippingAddress)
	sourcetest.Same(t, []string{"Z1", "+421900000000", "Text: Eva"}, []string{o.TrackingNumber, o.Customer.Phone, o.Items[0].Note})
	sourcetest.Same(t, []*domain.Money{sourcetest.Money(t, "96.80", "CZK"), nil}, []*domain.Money{o.ShippingTotal, o.ItemsTotal})
	r.ToleratesOddMembers(t, sourcetest.Sample{Request: request, Strict: []string{"id", "admin_graphql_api_id", "total_price", "currency", "financial_status"}})
}

func TestTheTaxThatIsTakenOffBelongsToTheTotal(t *testing.T) {
	r := receiver()
	for members, want := range map[string]*domain.Money{
		`"current_total_price":"605.00","current_total_tax":"105.00"`: sourcetest.Money(t, "500", "CZK"),
		`"current_total_price":"605.00"`:                              nil,
		`"total_tax":null`:                                            nil,
	} {
		sourcetest.Same(t, want, r.Signal(t, order(t, r, "orders/updated", 0, members)).Detail.Order.TotalWithoutTax)
	}
}
