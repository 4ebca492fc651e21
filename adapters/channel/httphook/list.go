package httphook

import "notify/domain"

// listData has all of a list's orders and products. `complete` is false if some order may be missing or out of date.
func listData(list domain.OrderList) data {
	orders, products, totals := make([]data, len(list.Orders)), make([]data, len(list.Products)), make([]data, len(list.Totals))
	for i := range list.Orders {
		orders[i] = orderData(domain.Event{Name: domain.ListOrders, Detail: domain.Detail{Order: &list.Orders[i]}})
		if i < len(list.Members) {
			orders[i]["source"] = list.Members[i].Source
		}
	}
	for i, product := range list.Products {
		products[i] = data{"sku": known(product.SKU), "name": known(product.Name), "location": known(product.Location), "quantity": product.Quantity}
	}
	for i := range list.Totals {
		totals[i] = data{}.withMoney("amount", &list.Totals[i], "")
	}
	complete := list.CompleteSince.IsZero() && len(list.UnheardSources)+list.Outdated+list.Unjudged+list.Withheld+list.LeftOut == 0
	return data{
		"count": list.Count, "since": list.Since.UTC().Format(timeLayout), "complete": complete,
		"totals": totals, "orders": orders, "products": products,
	}
}
