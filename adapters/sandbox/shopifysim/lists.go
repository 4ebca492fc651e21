package shopifysim

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// record is what every resource has.
type record struct {
	id               int64
	created, updated time.Time
}

func (s *Server) newRecord() record { return record{id: s.newID(), created: s.now(), updated: s.now()} }

func (r *record) base() *record { return r }

type resource interface{ base() *record }

func globalID(kind string, id int64) string { return fmt.Sprintf("gid://shopify/%s/%d", kind, id) }

// node begins a resource as the API gives it, in UTC.
func (r *record) node(kind string, fields object) object {
	fields["id"], fields["legacyResourceId"] = globalID(kind, r.id), strconv.FormatInt(r.id, 10)
	fields["createdAt"], fields["updatedAt"] = utc(r.created), utc(r.updated)
	return fields
}

// body begins a resource as a webhook gives it, in the shop's time.
func (r *record) body(kind string, members object) object {
	members["id"], members["admin_graphql_api_id"] = r.id, globalID(kind, r.id)
	members["created_at"], members["updated_at"] = local(r.created), local(r.updated)
	return members
}

func utc(at time.Time) any { return timeIn(at, time.UTC) }

func local(at time.Time) any { return timeIn(at, time.FixedZone("", 60*60)) }

func timeIn(at time.Time, zone *time.Location) any {
	if at.IsZero() {
		return nil
	}
	return at.In(zone).Format(time.RFC3339)
}

func orNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}

func each[T any](items []T, render func(T) object) []object {
	rendered := make([]object, len(items))
	for i, item := range items {
		rendered[i] = render(item)
	}
	return rendered
}

// byID resolves a field that takes a global id. What does not exist is null, with no error.
func byID[T resource](kind string, items []T, render func(T) object) resolver {
	return func(args object) any {
		for _, item := range items {
			if args["id"] == globalID(kind, item.base().id) {
				return render(item)
			}
		}
		return nil
	}
}

// connection pages through items in their own order.
func connection[T any](items []T, render func(T) object) resolver {
	return func(args object) any {
		return page(items, args, func(i int) string { return fmt.Sprintf("%09d", i) }, render)
	}
}

// page takes items that are sorted by their cursors.
func page[T any](items []T, args object, cursor func(int) string, render func(T) object) object {
	after, _ := args["after"].(string)
	start := 0
	for after != "" && start < len(items) && cursor(start) <= after {
		start++
	}
	end := min(start+number(args["first"]), len(items))
	info := object{"hasNextPage": end < len(items)}
	if end > start {
		info["endCursor"] = cursor(end - 1)
	}
	return object{"nodes": each(items[start:end], render), "pageInfo": info}
}

var updatedFilter = regexp.MustCompile(`^updated_at:>='([^']+)'$`)

// matching applies a filter, whose terms must all hold.
func matching[T resource](r *request, items []T, filter string) []T {
	for term := range strings.FieldsSeq(filter) {
		if id, byID := strings.CutPrefix(term, "id:"); byID {
			items = slices.DeleteFunc(items, func(item T) bool { return strconv.FormatInt(item.base().id, 10) != id })
			continue
		}
		var from time.Time
		if parts := updatedFilter.FindStringSubmatch(term); parts != nil {
			from, _ = time.Parse(time.RFC3339, parts[1])
		}
		if from.IsZero() {
			r.mistake("the filter %q is not a quoted time with >=", filter)
		}
		items = slices.DeleteFunc(items, func(item T) bool { return item.base().updated.Before(from) })
	}
	return items
}

// search resolves a list that can be filtered and sorted. A reversed one has only its first page.
func search[T resource](r *request, items []T, render func(T) object) resolver {
	return func(args object) any {
		filter, _ := args["query"].(string)
		found := matching(r, slices.Clone(items), filter)
		key := func(item T) string {
			at := item.base().created
			if args["sortKey"] == "UPDATED_AT" {
				at = item.base().updated
			}
			return fmt.Sprintf("%012d-%d", at.Unix(), item.base().id)
		}
		slices.SortFunc(found, func(a, b T) int { return strings.Compare(key(a), key(b)) })
		if args["reverse"] == true {
			slices.Reverse(found)
		}
		return page(found, args, func(i int) string { return key(found[i]) }, render)
	}
}

func (r *request) queryRoot() object {
	orders := r.readableOrders()
	var refunds []*refund
	var shipments []*shipment
	for _, order := range orders {
		refunds, shipments = append(refunds, order.refunds...), append(shipments, order.shipments...)
	}
	scopes := each(r.granted, func(scope string) object { return object{"handle": scope} })
	personal := func(scope string, field resolver) any { return r.needing(scope, r.protected(OrdersOnly, field)) }
	return object{
		"shop":                   object{"name": "Kavárna", "ianaTimezone": "Europe/Prague", "currencyCode": "CZK"},
		"shopLocales":            r.needing("read_locales", []object{{"locale": "en", "primary": false}, {"locale": "cs", "primary": true}}),
		"currentAppInstallation": object{"accessScopes": scopes},
		"webhookSubscriptions":   connection(r.appSubscriptions(), (*subscription).node),
		"order":                  personal("read_orders", byID("Order", orders, r.orderNode)),
		"orders":                 personal("read_orders", search(r, orders, r.orderNode)),
		"refund":                 personal("read_orders", byID("Refund", refunds, r.refundNode)),
		"fulfillment":            personal("read_orders", byID("Fulfillment", shipments, r.shipmentNode)),
		"customer":               personal("read_customers", byID("Customer", r.customers, r.customerNode)),
		"customers":              personal("read_customers", search(r, r.customers, r.customerNode)),
		"product":                r.needing("read_products", byID("Product", r.products, r.productNode)),
		"products":               r.needing("read_products", search(r, r.products, r.productNode)),
		"productVariants":        r.needing("read_products", r.searchVariants),
		"inventoryItem":          r.needing("read_inventory", byID("InventoryItem", r.products, r.inventoryNode)),
	}
}
