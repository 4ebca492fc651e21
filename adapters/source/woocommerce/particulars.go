package woocommerce

import (
	"cmp"
	"slices"
	"strings"

	"notify/adapters/source/inbound"
	"notify/domain"
)

// particulars are the members that an order can do without.
type particulars struct {
	Tax           inbound.Text         `json:"total_tax"`
	ShippingTotal inbound.Text         `json:"shipping_total"`
	ShippingTax   inbound.Scalar       `json:"shipping_tax"`
	CreatedVia    string               `json:"created_via"`
	Coupons       inbound.List[coupon] `json:"coupon_lines"`
	Meta          inbound.List[meta]   `json:"meta_data"`
}

type coupon struct {
	Code inbound.Text `json:"code"`
}

// meta is a field of a plug-in's, or an attribute of a variation. One that holds an object reads as empty.
type meta struct {
	Key          inbound.Text `json:"key"`
	Value        inbound.Text `json:"value"`
	DisplayKey   inbound.Text `json:"display_key"`
	DisplayValue inbound.Text `json:"display_value"`
}

func (o order) person() domain.Person {
	return domain.Person{
		Name: cmp.Or(o.Billing.name(), o.Shipping.name()), Company: unescape(o.Billing.Company), Email: o.Billing.Email,
		Phone: string(cmp.Or(o.Billing.Phone, o.Shipping.Phone)),
	}
}

func (c contact) address() *domain.Address {
	return inbound.Address(domain.Address{
		Name: c.name(), Company: unescape(c.Company), Street: unescape(inbound.Join(", ", c.Line1, string(c.Line2))),
		City: unescape(c.City), Zip: string(c.Postcode), Country: c.Country,
	})
}

// addParticulars needs the order's items and total.
func (o order) addParticulars(described *domain.Order) {
	described.TotalWithoutTax, described.ItemsTotal = inbound.Less(described.Total, o.Tax), described.SumOfItems()
	described.ShippingTotal = inbound.Plus(o.ShippingTotal.MoneyOrNil(described.Currency), o.ShippingTax.Text)
	described.ShippingAddress, described.BillingAddress = o.Shipping.address(), o.Billing.address()
	// A shop that ships only to the billing address leaves the other empty.
	if described.ShippingAddress == nil && o.ShippingLines.Len() > 0 {
		described.ShippingAddress = o.Billing.address()
	}
	described.Coupons = inbound.Texts(o.Coupons.All(), func(c coupon) string { return unescape(string(c.Code)) })
	described.SalesChannel = o.CreatedVia
	described.PointOfSale = slices.Contains([]string{"pos", "pos-rest-api", "woocommerce-pos"}, o.CreatedVia)
	described.CashOnDelivery = inbound.NamesCashOnDelivery(o.PaymentMethod) || inbound.NamesCashOnDelivery(described.PaymentMethod)

	customer := &described.Customer
	for field := range o.Meta.All() {
		// These are the keys of the Czech and Slovak plug-ins. In Slovakia DIČ is not the VAT number.
		switch value := string(field.Value); strings.TrimPrefix(string(field.Key), "_") {
		case "billing_ic":
			customer.CompanyID = cmp.Or(value, customer.CompanyID)
		case "billing_dic":
			customer.VATID = cmp.Or(customer.VATID, value)
		case "billing_dic_dph":
			customer.VATID = cmp.Or(value, customer.VATID)
		case "is_vat_exempt": // WooCommerce's own, on every order
		default:
			if !inbound.IsHidden(field.Key) {
				inbound.AddAttribute(described, string(field.Key), plainNote(value))
			}
		}
	}
}

func (l lineItem) describe(code string) domain.Item {
	item := domain.Item{
		Name: plainLabel(string(l.Name)), SKU: string(l.SKU),
		Quantity: l.Quantity.Quantity(), Total: inbound.Plus(l.Total.MoneyOrNil(code), l.TotalTax.Text),
	}
	// The line's own price is without tax.
	item.UnitPrice = inbound.PriceOfOne(item.Total, item.Quantity)

	var variant, note []string
	for field := range l.Meta.All() {
		switch value := plainLabel(string(cmp.Or(field.DisplayValue, field.Value))); {
		case inbound.IsHidden(field.Key):
		case l.variesBy(field.Key, value, item.Name):
			variant = inbound.AddText(variant, value)
		default:
			note = inbound.AddText(note, inbound.Labelled(plainLabel(string(cmp.Or(field.DisplayKey, field.Key))), value))
		}
	}
	item.Variant, item.Note = strings.Join(variant, ", "), strings.Join(note, "; ")
	// WooCommerce leaves three or more attributes out of the name.
	if slices.ContainsFunc(variant, func(value string) bool { return !strings.Contains(item.Name, value) }) {
		item.Name = inbound.Join(" - ", item.Name, item.Variant)
	}
	return item
}

// variesBy tells a variation's attribute from a plug-in's field. The shop's shared attributes
// have a prefix, and a product's own show only in its name, as in "Shirt - Red, XL".
func (l lineItem) variesBy(key inbound.Text, value, name string) bool {
	if l.Variation == "" || l.Variation == "0" {
		return false
	}
	return strings.HasPrefix(string(key), "pa_") ||
		strings.HasSuffix(name, " "+value) || strings.Contains(name, " "+value+", ")
}
