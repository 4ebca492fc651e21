package shoptet

import (
	"cmp"

	"notify/adapters/source/inbound"
	"notify/domain"
)

// cashOnDelivery is the id of that billing method in every shop.
const cashOnDelivery = "1"

// particulars are the members that an order can do without.
type particulars struct {
	Delivery       wireAddress            `json:"deliveryAddress"`
	AddressesEqual inbound.Optional[bool] `json:"addressesEqual"`
	Source         named                  `json:"source"`
	BillingMethod  struct {
		ID inbound.Text `json:"id"`
	} `json:"billingMethod"`
	Pickup struct {
		Name   inbound.Text `json:"name"`
		Place  string       `json:"place"`
		City   string       `json:"city"`
		Branch inbound.Text `json:"branchId"`
	} `json:"shippingDetails"`
	Notes struct {
		CustomerRemark string                  `json:"customerRemark"`
		ShopRemark     string                  `json:"eshopRemark"`
		TrackingNumber inbound.Text            `json:"trackingNumber"`
		Fields         inbound.List[wireField] `json:"additionalFields"`
	} `json:"notes"`
}

type wireField struct {
	Label inbound.Text `json:"label"`
	Text  inbound.Text `json:"text"`
}

type wireAddress struct {
	FullName   string       `json:"fullName"`
	Company    string       `json:"company"`
	Street     string       `json:"street"`
	House      inbound.Text `json:"houseNumber"`
	Additional string       `json:"additional"`
	City       string       `json:"city"`
	Zip        inbound.Text `json:"zip"`
	Country    string       `json:"countryCode"`
	CompanyID  inbound.Text `json:"companyId"`
	VATID      inbound.Text `json:"vatId"`
}

func (a wireAddress) address() *domain.Address {
	return inbound.Address(domain.Address{
		Name: a.FullName, Company: a.Company, Street: inbound.Join(", ", inbound.Join(" ", a.Street, string(a.House)), a.Additional),
		City: a.City, Zip: string(a.Zip), Country: a.Country,
	})
}

func (w wireOrder) addParticulars(order *domain.Order) {
	order.TotalWithoutTax = optionalMoney(w.Price.WithoutVAT, order.Currency)
	order.SalesChannel, order.PointOfSale = w.Source.Name, w.CashDesk
	order.CashOnDelivery = w.BillingMethod.ID == cashOnDelivery || inbound.NamesCashOnDelivery(order.PaymentMethod)
	order.ShopNote, order.TrackingNumber = w.Notes.ShopRemark, string(w.Notes.TrackingNumber)
	for field := range w.Notes.Fields.All() {
		inbound.AddAttribute(order, string(field.Label), string(field.Text))
	}
	order.PickupPoint = string(w.Pickup.Name)
	if w.Pickup.Branch != "" {
		order.PickupPoint = cmp.Or(order.PickupPoint, inbound.Join(", ", w.Pickup.Place, w.Pickup.City, string(w.Pickup.Branch)))
	}
	order.ShippingAddress, order.BillingAddress = w.Delivery.address(), w.Billing.address()
	// Shoptet gives a delivery address only if it is another one.
	if equal := w.AddressesEqual.Value; order.ShippingAddress == nil && (equal == nil || *equal) {
		order.ShippingAddress = w.Billing.address()
	}
}
