package shoptet

import (
	"cmp"
	"strings"

	"notify/adapters/source/inbound"
	"notify/domain"
)

type wireOrderRow struct {
	Type       string       `json:"itemType"`
	Name       inbound.Text `json:"name"`
	Variant    inbound.Text `json:"variantName"`
	Code       inbound.Text `json:"code"`
	Amount     inbound.Text `json:"amount"`
	Price      rowPrice     `json:"itemPrice"`
	UnitPrice  rowPrice     `json:"unitPrice"`
	Supplier   inbound.Text `json:"supplierName"`
	Brand      inbound.Text `json:"brand"`
	Remark     inbound.Text `json:"remark"`
	Additional inbound.Text `json:"additionalField"`
	Location   inbound.Text `json:"stockLocation"`
	// Surcharges are as the shop has edited them, and Ordered as the buyer chose them.
	Surcharges   inbound.List[named]         `json:"specificSurchargeParameters"`
	Ordered      inbound.List[wireSurcharge] `json:"surchargeParameters"`
	OrderedTexts inbound.List[string]        `json:"surchargeParametersTexts"`
}

type rowPrice struct {
	WithVAT inbound.Text `json:"withVat"`
}

type wireSurcharge struct {
	Parameter named `json:"parameterName"`
	Value     struct {
		Description inbound.Text `json:"description"`
	} `json:"parameterValue"`
}

// addRows sorts the rows into goods, shipping and coupons. A kind that Shoptet adds later is shown as goods.
func (w wireOrder) addRows(order *domain.Order) {
	if w.Items.Present() {
		order.ShippingTotal = optionalMoney("0.00", order.Currency)
	}
	for row, err := range w.Items.Each() {
		if err != nil {
			order.ShippingTotal = nil // it may have been this row
			continue
		}
		switch row.Type {
		case "shipping":
			order.ShippingTotal = inbound.Plus(order.ShippingTotal, row.Price.WithVAT)
			if row.Price.WithVAT == "" {
				order.ShippingTotal = nil
			}
		case "discount-coupon":
			order.Coupons = inbound.AddText(order.Coupons, string(cmp.Or(row.Code, row.Name)))
		case "billing", "volume-discount", "deposit":
		default:
			inbound.AddItem(order, row.item(order.Currency))
		}
	}
	order.ItemsTotal = order.SumOfItems()
}

func (r wireOrderRow) item(currency string) domain.Item {
	return domain.Item{
		Name: withVariant(string(r.Name), string(r.Variant)), Variant: string(r.Variant), SKU: string(r.Code), Quantity: r.Amount.Quantity(),
		Total: optionalMoney(r.Price.WithVAT, currency), UnitPrice: optionalMoney(r.UnitPrice.WithVAT, currency),
		Supplier: string(r.Supplier), Brand: string(r.Brand), Location: string(r.Location),
		Note: inbound.Join("; ", string(r.Remark), string(r.Additional)), Surcharges: strings.Join(r.surcharges(), "; "),
	}
}

func (r wireOrderRow) surcharges() []string {
	switch {
	case r.Surcharges.Present():
		return inbound.Texts(r.Surcharges.All(), func(s named) string { return s.Name })
	case r.Ordered.Len() > 0:
		return inbound.Texts(r.Ordered.All(), func(s wireSurcharge) string {
			return inbound.Join(": ", s.Parameter.Name, string(s.Value.Description))
		})
	default:
		return inbound.Texts(r.OrderedTexts.All(), strings.TrimSpace)
	}
}
