package shopify

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/domain"
)

// An order's total_price and quantities still count what an edit took off. The current_
// members do not, but refunds and cancellation lower them too. Once either has happened, the
// edits are found among the order's refunds instead, as those that have no transaction.

// cancellingTime is how long before an order's cancellation its items may be taken off as part of it.
const cancellingTime = time.Minute

type lineItem struct {
	ID              inbound.Text           `json:"id"`
	Name            string                 `json:"name"`
	Title           string                 `json:"title"`
	VariantTitle    string                 `json:"variant_title"`
	SKU             inbound.Text           `json:"sku"`
	Quantity        inbound.Text           `json:"quantity"`
	CurrentQuantity inbound.Text           `json:"current_quantity"`
	Price           inbound.Text           `json:"price"`
	Vendor          inbound.Text           `json:"vendor"`
	Properties      inbound.List[property] `json:"properties"`
	adjustments
}

// adjustments lie between the price of a line and what is paid for it.
type adjustments struct {
	Discounts inbound.List[discount] `json:"discount_allocations"`
	Taxes     inbound.List[tax]      `json:"tax_lines"`
}

// applyTo is nil if the price or an adjustment is unknown.
func (a adjustments) applyTo(total *domain.Money, taxesIncluded bool) *domain.Money {
	for discount, err := range a.Discounts.Each() {
		total = inbound.Plus(total, "-"+discount.Amount)
		if err != nil || total == nil {
			return nil
		}
	}
	if !taxesIncluded {
		for tax, err := range a.Taxes.Each() {
			total = inbound.Plus(total, tax.Price)
			if err != nil || total == nil || tax.Price == "" {
				return nil
			}
		}
	}
	return total
}

type discount struct {
	Amount inbound.Text `json:"amount"`
}

type tax struct {
	Price inbound.Text `json:"price"`
}

type listedRefund struct {
	CreatedAt    inbound.Text              `json:"created_at"`
	Transactions inbound.List[struct{}]    `json:"transactions"`
	Lines        inbound.List[removedLine] `json:"refund_line_items"`
}

type removedLine struct {
	LineID   inbound.Text `json:"line_item_id"`
	Quantity inbound.Text `json:"quantity"`
	Subtotal inbound.Text `json:"subtotal"`
	Tax      inbound.Text `json:"total_tax"`
}

// addGoods gives the order its items, and lowers its total by what edits took off.
func (o order) addGoods(described *domain.Order) {
	code, hasTransactions := described.Currency, o.hasRefundTransactions()
	current := o.CurrentTotalPrice.MoneyOrNil(code)
	undone := o.cancelled() || o.refunded() || hasTransactions

	var removed map[inbound.Text]int64
	switch {
	case !undone && current != nil:
		described.Total = current
	case o.refunded() && !hasTransactions:
		// The refund cannot be distinguished from the edits.
	default:
		described.Total, removed = o.withoutEdits(described.Total)
	}

	for line := range o.LineItems.All() {
		quantity := line.Quantity.Quantity()
		if ordered, gone := count(line.Quantity), removed[line.ID]; 0 < gone && gone <= ordered {
			quantity = domain.Quantity(strconv.FormatInt(ordered-gone, 10))
		}
		if !undone {
			quantity = cmp.Or(line.CurrentQuantity.Quantity(), quantity)
		}
		if quantity != "0" {
			inbound.AddItem(described, line.describe(quantity, code, o.TaxesIncluded))
		}
	}
}

// describe gives the vendor as both supplier and brand: shops use the one field for either.
func (l lineItem) describe(quantity domain.Quantity, code string, taxesIncluded bool) domain.Item {
	item := domain.Item{
		Name: cmp.Or(l.Name, strings.TrimSuffix(l.Title+" - "+l.VariantTitle, " - ")), Variant: l.VariantTitle,
		SKU: string(l.SKU), Quantity: quantity, Total: l.total(quantity, code, taxesIncluded), UnitPrice: l.Price.MoneyOrNil(code),
		Supplier: string(l.Vendor), Brand: string(l.Vendor), Note: strings.Join(inbound.Texts(l.Properties.All(), property.text), "; "),
	}
	if !taxesIncluded {
		item.UnitPrice = inbound.PriceOfOne(item.Total, quantity)
	}
	return item
}

func (o order) hasRefundTransactions() bool {
	for refund := range o.Refunds.All() {
		if refund.Transactions.Len() > 0 {
			return true
		}
	}
	return false
}

// edits yields the refunds that only took items off. A cancellation leaves one like them, as the last.
func (o order) edits(yield func(listedRefund) bool) {
	var last listedRefund
	isEdit := func(refund listedRefund) bool { return refund.Lines.Present() && refund.Transactions.Len() == 0 }
	for refund := range o.Refunds.All() {
		if refund.Lines.Len() == 0 {
			continue
		}
		if isEdit(last) && !yield(last) {
			return
		}
		last = refund
	}
	made := last.CreatedAt.Time(time.RFC3339)
	if isEdit(last) && (!o.cancelled() || !made.IsZero() && o.CancelledAt.Time(time.RFC3339).Sub(made) > cancellingTime) {
		yield(last)
	}
}

// withoutEdits returns the total less what edits took off, and how many they took off each line.
// If that cannot be worked out, the order stays as it was placed.
func (o order) withoutEdits(placed *domain.Money) (*domain.Money, map[inbound.Text]int64) {
	total, removed := placed, map[inbound.Text]int64{}
	for edit := range o.edits {
		for line, err := range edit.Lines.Each() {
			total = inbound.Plus(total, "-"+line.Subtotal)
			if line.Tax != "" && !o.TaxesIncluded {
				total = inbound.Plus(total, "-"+line.Tax)
			}
			if err != nil || total == nil || total.IsNegative() || len(removed) > inbound.MaxItems {
				return placed, nil
			}
			if line.LineID != "" {
				removed[line.LineID] += count(line.Quantity)
			}
		}
	}
	return total, removed
}

// count reads a quantity, which at Shopify is a whole number. It is 0 if the text is none.
func count(quantity inbound.Text) int64 {
	number, _ := strconv.ParseInt(string(quantity), 10, 32)
	return number
}

// total is what so many of the line cost after discounts and with tax, or nil if that is unknown.
func (l lineItem) total(quantity domain.Quantity, code string, taxesIncluded bool) *domain.Money {
	price, ordered := l.Price.MoneyOrNil(code), l.Quantity.Quantity()
	if price == nil {
		return nil
	}
	goods, err := price.Mul(string(ordered))
	if err != nil {
		return nil
	}
	total := l.applyTo(&goods, taxesIncluded)
	if total == nil || quantity == ordered {
		return total
	}
	// Discounts and taxes are stated for the quantity that was ordered.
	share, err := total.Share(quantity, ordered)
	if err != nil {
		return nil
	}
	return &share
}
