package shopify

import (
	"strings"

	"notify/adapters/source/inbound"
	"notify/domain"
)

// particulars are the members that an order can do without.
type particulars struct {
	Phone        inbound.Text              `json:"phone"`
	Tax          inbound.Text              `json:"total_tax"`
	CurrentTax   inbound.Text              `json:"current_total_tax"`
	Tags         string                    `json:"tags"`
	SourceName   inbound.Text              `json:"source_name"`
	Coupons      inbound.List[coupon]      `json:"discount_codes"`
	Attributes   inbound.List[property]    `json:"note_attributes"`
	Fulfillments inbound.List[fulfillment] `json:"fulfillments"`
	Shipping     struct {
		ShopMoney struct {
			Amount inbound.Text `json:"amount"`
		} `json:"shop_money"`
	} `json:"total_shipping_price_set"`
}

type address struct {
	Name    string       `json:"name"`
	Company string       `json:"company"`
	Line1   string       `json:"address1"`
	Line2   inbound.Text `json:"address2"`
	City    string       `json:"city"`
	Zip     inbound.Text `json:"zip"`
	Country string       `json:"country_code"`
	Phone   inbound.Text `json:"phone"`
}

func (a address) describe() *domain.Address {
	return inbound.Address(domain.Address{
		Name: a.Name, Company: a.Company, Street: inbound.Join(", ", a.Line1, string(a.Line2)), City: a.City, Zip: string(a.Zip), Country: a.Country,
	})
}

type shippingLine struct {
	Title string       `json:"title"`
	Price inbound.Text `json:"price"`
	adjustments
}

type coupon struct {
	Code inbound.Text `json:"code"`
}

type property struct {
	Name  inbound.Text `json:"name"`
	Value inbound.Text `json:"value"`
}

func (p property) text() string {
	if inbound.IsHidden(p.Name) {
		return ""
	}
	return inbound.Labelled(string(p.Name), string(p.Value))
}

type fulfillment struct {
	Status         string       `json:"status"`
	TrackingNumber inbound.Text `json:"tracking_number"`
}

// addParticulars needs the order's items and total.
func (o order) addParticulars(described *domain.Order) {
	described.TotalWithoutTax, described.ItemsTotal = o.withoutTax(described.Total), described.SumOfItems()
	described.ShippingTotal = o.shippingTotal(described.Currency)
	described.ShippingAddress, described.BillingAddress = o.ShippingAddress.describe(), o.BillingAddress.describe()
	described.Coupons = inbound.Texts(o.Coupons.All(), func(c coupon) string { return string(c.Code) })
	described.Tags = inbound.Texts(strings.SplitSeq(o.Tags, ","), strings.TrimSpace)
	described.SalesChannel, described.PointOfSale = string(o.SourceName), o.SourceName == "pos"
	described.CashOnDelivery = inbound.NamesCashOnDelivery(described.PaymentMethod)
	for attribute := range o.Attributes.All() {
		if !inbound.IsHidden(attribute.Name) {
			inbound.AddAttribute(described, string(attribute.Name), string(attribute.Value))
		}
	}
	for sent := range o.Fulfillments.All() {
		if sent.TrackingNumber != "" && sent.Status != "cancelled" {
			described.TrackingNumber = string(sent.TrackingNumber)
			break
		}
	}
}

// withoutTax takes off the tax that belongs to the total: the one as placed, or the one after edits.
func (o order) withoutTax(total *domain.Money) *domain.Money {
	is := func(amount inbound.Text) bool {
		money := amount.MoneyOrNil(total.CurrencyCode())
		return money != nil && money.Equal(*total)
	}
	switch {
	case total == nil:
		return nil
	case is(o.TotalPrice.Text):
		return inbound.Less(total, o.Tax)
	case is(o.CurrentTotalPrice):
		return inbound.Less(total, o.CurrentTax)
	default:
		return nil
	}
}

// shippingTotal is after discounts and with tax, which only the lines state.
func (o order) shippingTotal(code string) *domain.Money {
	stated := o.Shipping.ShopMoney.Amount
	total := stated.MoneyOrNil(code)
	if stated == "" && o.ShippingLines.Present() {
		total = inbound.Text("0").MoneyOrNil(code)
	}
	for line, err := range o.ShippingLines.Each() {
		if err != nil || stated == "" && line.Price == "" {
			return nil
		}
		if stated == "" {
			total = inbound.Plus(total, line.Price)
		}
		total = line.applyTo(total, o.TaxesIncluded)
	}
	return total
}
