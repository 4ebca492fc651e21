package woocommerce_test

import (
	"testing"

	"notify/adapters/source/sourcetest"
	"notify/domain"
)

func TestAnOrderHasItsParticulars(t *testing.T) {
	r := receiver()
	request := r.Signed(r.Changed(t, `"payment_method":"cod","coupon_lines":[{"code":"jaro"}],"shipping_tax":"18.69",`+
		`"shipping":{"first_name":"Eva","address_1":"Hlavná 1","postcode":"010 01","country":"SK"},`+
		`"meta_data":[{"key":"_billing_ic","value":"01234567"},{"key":"_billing_dic_dph","value":"SK2020"},{"key":"_billing_dic","value":"2020"},`+
		`{"key":"Ref","value":"PO-1"},{"key":"_secret","value":"x"},{"key":"box","value":{"a":1}},{"key":"is_vat_exempt","value":"no"}],`+
		`"line_items":[{"name":"Shirt","variation_id":7,"quantity":3,"total":"100.00","total_tax":"0.00","meta_data":[`+
		`{"key":"pa_color","value":"red","display_key":"Color","display_value":"Red"},{"key":"Print","value":"A &amp; B"},{"key":"_reduced_stock","value":"3"}]}]`))
	o := r.Signal(t, request).Detail.Order
	sourcetest.Same(t, []domain.Item{{
		Name: "Shirt - Red", Variant: "Red", Note: "Print: A & B", Quantity: "3",
		Total: sourcetest.Money(t, "100", "CZK"), UnitPrice: sourcetest.Money(t, "33.33", "CZK"),
	}}, o.Items)
	sourcetest.Same(t, []string{"01234567", "SK2020", "jaro"}, append([]string{o.Customer.CompanyID, o.Customer.VATID}, o.Coupons...))
	sourcetest.Same(t, []domain.Attribute{{Name: "Ref", Value: "PO-1"}}, o.Attributes)
	sourcetest.Same(t, &domain.Address{Name: "Eva", Street: "Hlavná 1", Zip: "010 01", Country: "SK"}, o.ShippingAddress)
	sourcetest.Same(t, sourcetest.Money(t, "107.69", "CZK"), o.ShippingTotal)
	sourcetest.Same(t, true, o.CashOnDelivery)
	r.ToleratesOddMembers(t, sourcetest.Sample{Request: request, Strict: []string{"id", "total", "currency"}})
}
