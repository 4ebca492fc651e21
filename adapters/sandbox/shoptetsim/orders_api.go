package shoptetsim

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"
)

const (
	vatPercent    = 12
	maxOrderCodes = 50
	// methodGUID stands for every payment and shipping method.
	methodGUID = "6f2c8ee6-3685-11e2-a723-705ab6a2ba75"
)

func (s *Shop) getOrder(r *http.Request) reply {
	order := s.orders[r.PathValue("code")]
	if order == nil {
		return notFound("order")
	}
	return found(object{"order": s.renderOrder(s.shown(order), func(section string) bool { return includes(r, section) })})
}

// shown is the state of an order that the present request sees.
func (s *Shop) shown(order *Order) *Order {
	if s.script.stale && order.previous != nil {
		return order.previous
	}
	return order
}

// listOrders shows the newest first, so a new order shifts every page.
func (s *Shop) listOrders(r *http.Request) reply {
	created, createdOK := periodOf(r, "creationTimeFrom", "creationTimeTo")
	changed, changedOK := periodOf(r, "changeTimeFrom", "changeTimeTo")
	if !createdOK || !changedOK {
		return badTime()
	}
	email := r.URL.Query().Get("email")
	matches := func(order *Order) bool {
		return created.holds(order.CreatedAt) && changed.holds(order.ChangedAt) && (email == "" || strings.EqualFold(email, order.Customer.Email))
	}
	if text := r.URL.Query().Get("orderCodes"); text != "" {
		codes := strings.Split(text, ",")
		if len(codes) > maxOrderCodes {
			return refuse(http.StatusBadRequest, "invalid-parameter", "At most 50 order codes are allowed.")
		}
		matches = func(order *Order) bool { return slices.Contains(codes, order.Code) } // in place of other filters
	}
	var listed []*Order
	for _, order := range slices.Backward(s.orderList) {
		if matches(order) {
			listed = append(listed, s.shown(order))
		}
	}
	return paged(r, listing{"orders", 50, 50}, listed, func(order *Order) object {
		row := s.renderOrderHead(order)
		row["fullName"], row["company"], row["remark"] = orNull(order.Customer.Name), orNull(order.Customer.Company), orNull(order.Note)
		return row.withRaw(order.Odd)
	})
}

// orderChange is the last thing that happened under a code.
type orderChange struct {
	code, kind string
	at         time.Time
}

func (s *Shop) noteChange(code, kind string) {
	s.orderChanges = append(s.orderChanges, orderChange{code, kind, s.now()})
}

func (s *Shop) listOrderChanges(r *http.Request) reply {
	since, ok := timeParameter(r, "from")
	if !ok || since.IsZero() {
		return badTime()
	}
	kind, seen := r.URL.Query().Get("changeType"), map[string]bool{}
	var listed []orderChange
	for _, change := range slices.Backward(s.orderChanges) {
		if !seen[change.code] && !change.at.Before(since) && (kind == "" || kind == change.kind) {
			listed = append(listed, change)
		}
		seen[change.code] = true
	}
	return paged(r, listing{"changes", 20, 1000}, listed, func(change orderChange) object {
		return object{"code": change.code, "changeTime": s.stamp(change.at), "changeType": change.kind}
	})
}

// renderOrderHead holds what the list and the detail share.
func (s *Shop) renderOrderHead(order *Order) object {
	price := renderTotal(order.Total(), order.Currency)
	price["toPay"] = amount(order.ToPay())
	head := object{
		"code": order.Code, "guid": order.GUID, "creationTime": s.stamp(order.CreatedAt), "changeTime": s.stamp(order.ChangedAt),
		"email": orNull(order.Customer.Email), "phone": orNull(order.Customer.Phone), "customerGuid": orNull(order.Customer.GUID),
		"cashDeskOrder": order.CashDesk, "adminUrl": s.storefrontURL() + "admin/objednavky-detail/?code=" + order.Code,
		"status": renderStatus(order.Status), "paid": order.Paid, "price": price,
		"shipping": renderMethod(order.ShippingMethod), "paymentMethod": renderMethod(order.PaymentMethod),
	}
	if order.NoGUID {
		head["guid"] = nil
	}
	if !order.Paid && !order.Marked {
		head["paid"] = nil
	}
	if order.MethodsListedOnly {
		head.withNulls("shipping paymentMethod")
	}
	return head
}

func (s *Shop) renderOrder(order *Order, included func(section string) bool) object {
	items := make([]object, 0, len(order.Items)+2)
	add := func(itemType string, item Item) {
		items = append(items, renderItem(len(items)+1, itemType, item, order.Status, included))
	}
	for _, item := range order.Items {
		add("product", item)
	}
	shippings, payments := []object{}, []object{}
	if order.ShippingMethod != "" {
		add("shipping", Item{Name: order.ShippingMethod, Quantity: 1, UnitPrice: order.ShippingPrice})
		shippings = append(shippings, object{"shipping": renderMethod(order.ShippingMethod), "itemId": len(items)})
	}
	if order.PaymentMethod != "" {
		add("billing", Item{Name: order.PaymentMethod, Quantity: 1})
		payments = append(payments, object{"paymentMethod": renderMethod(order.PaymentMethod), "itemId": len(items)})
	}
	if order.Coupon != "" {
		add("discount-coupon", Item{Name: order.Coupon, Quantity: 1, UnitPrice: -order.Discount})
	}
	rendered := s.renderOrderHead(order).withNulls("externalCode clientIPAddress billingMethod deliveryAddress")
	maps.Copy(rendered, object{
		"stockId": 1, "addressesEqual": true, "vatPayer": true, "billingAddress": renderAddress(order.Customer), "items": items,
		"shippings": shippings, "paymentMethods": payments,
	})
	maps.Copy(rendered, renderParticulars(order, included))
	return rendered.withRaw(order.Odd)
}

func renderItem(id int, itemType string, item Item, status Status, included func(section string) bool) object {
	row := object{
		"supplierName": orNull(item.Supplier), "brand": orNull(item.Brand), "remark": orNull(item.Remark),
		"itemId": id, "itemType": itemType, "name": item.Name, "variantName": orNull(item.Variant), "code": orNull(item.SKU),
		"amount": quantity(item.Quantity), "amountUnit": "ks", "weight": "0.000", "priceRatio": "1.0000", "status": renderStatus(status),
		"unitPrice": renderLinePrice(item.UnitPrice), "itemPrice": renderLinePrice(item.UnitPrice * int64(item.Quantity)),
	}.withNulls("productGuid ean additionalField purchasePrice recyclingFee warrantyDescription amountCompleted")
	if included("stockLocation") {
		row["stockLocation"] = orNull(item.Location)
	}
	if included("surchargeParameters") {
		surcharges := []object{}
		if item.Surcharge != "" {
			surcharges = append(surcharges, object{"relationId": "1", "name": item.Surcharge, "price": amount(0)})
		}
		row["specificSurchargeParameters"] = surcharges
	}
	return row
}

func renderStatus(status Status) object { return object{"id": status.ID, "name": orNull(status.Name)} }

func renderMethod(name string) object {
	if name == "" {
		return nil
	}
	return object{"guid": methodGUID, "name": name}
}

func renderTax(withVAT int64) object {
	withoutVAT := withVAT * 100 / (100 + vatPercent)
	return object{"withVat": amount(withVAT), "withoutVat": amount(withoutVAT), "vat": amount(withVAT - withoutVAT)}
}

func renderLinePrice(withVAT int64) object {
	price := renderTax(withVAT)
	price["vatRate"] = amount(vatPercent * 100)
	return price
}

func renderTotal(withVAT int64, currency string) object {
	price := renderTax(withVAT)
	price["toPay"], price["currencyCode"], price["exchangeRate"] = amount(withVAT), currency, "1.00000000"
	return price
}
