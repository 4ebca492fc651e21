package shopify_test

import (
	"fmt"
	"testing"

	"notify/adapters/source/sourcetest"
	"notify/domain"
)

const product = `{"id":3,"admin_graphql_api_id":"gid://shopify/Product/3","title":"Mug","vendor":"Acme","handle":"mug","published_at":null,` +
	`"created_at":"2026-03-14T11:30:00+02:00","updated_at":"2026-03-14T11:30:00+02:00","variants":[{"sku":"MUG","price":"9.90"}]}`

func parcel(status, carrier string, minute int) string {
	return fmt.Sprintf(`{"id":4,"order_id":1,"admin_graphql_api_id":"gid://shopify/Fulfillment/4","name":"#1001.2","status":%q,"shipment_status":%q,`+
		`"tracking_number":"Z1","email":"jana@example.com","destination":{"name":"Jana"},`+
		`"created_at":"2026-03-14T11:30:00+02:00","updated_at":"2026-03-14T11:%d:00+02:00"}`, status, carrier, 30+minute)
}

func TestAParcelsStatusesAreThoseThatRulesKnow(t *testing.T) {
	r := receiver()
	for sent, want := range map[[2]string]string{
		{"success", ""}: "created", {"pending", ""}: "requested", {"error", ""}: "request_failed", {"cancelled", "in_transit"}: "canceled",
		{"success", "label_printed"}: "created", {"success", "out_for_delivery"}: "in_transit", {"open", "in_transit"}: "in_transit",
		{"success", "ready_for_pickup"}: "ready_for_pickup", {"success", "attempted_delivery"}: "carrier_issue",
		{"success", "delivered"}: "delivered", {"success", "failure"}: "failed", {"success", "by_drone"}: "other",
	} {
		signals, err := r.Translate(t, r.Signed(parcel(sent[0], sent[1], 0), topic, "fulfillments/update"))
		sourcetest.Must(t, err)
		sourcetest.Same(t, &domain.Shipment{
			ID: "4", OrderRef: domain.OrderRef{OrderID: "1", OrderNumber: "#1001"}, Status: want, StatusSince: sourcetest.Now, TrackingNumber: "Z1",
			Customer: domain.Person{Name: "Jana", Email: "jana@example.com"},
		}, signals[1].Detail.Shipment)
	}
}

func TestEachChangeOfAParcelIsAnEventButItFailsOnce(t *testing.T) {
	r := receiver()
	r.Raises(t, r.Signed(parcel("success", "", 0), topic, "fulfillments/create"), domain.ShipmentCreated)
	r.Raises(t, r.Signed(parcel("success", "in_transit", 0), topic, "fulfillments/update"), domain.ShipmentUpdated)
	r.Raises(t, r.Signed(parcel("success", "failure", 0), topic, "fulfillments/update"), domain.ShipmentUpdated, domain.ShipmentFailed)
	r.Raises(t, r.Signed(parcel("success", "failure", 1), topic, "fulfillments/update"), domain.ShipmentUpdated)
}

func TestATopicThatHasJoinedTheCatalogueKeepsItsOwnEvent(t *testing.T) {
	r := receiver()
	request := r.Signed(product, topic, "products/create")
	signals, err := r.Translate(t, request)
	sourcetest.Must(t, err)
	sourcetest.Same(t, domain.Signal{Entity: domain.Entity{Kind: "products", ID: "3"}, At: sourcetest.Now, Native: "shopify/products/create"}, signals[0])
	sourcetest.Same(t, &domain.Product{ID: "3", Name: "Mug", SKU: "MUG", Brand: "Acme"}, signals[1].Detail.Product)

	for _, name := range []string{"products/create", "products/update", "fulfillments/create", "fulfillments/update", "inventory_levels/update"} {
		sourcetest.Same(t, domain.NativeEvent("shopify", name), r.Signal(t, r.Sale(1).With(topic, name)).Native)
	}
}

func TestStockIsFetchedOnlyWithAnAPIAndIfItIsCounted(t *testing.T) {
	r := receiver()
	fetched := func(available string) bool {
		signals, err := r.Translate(t, r.Signed(`{"inventory_item_id":5,"location_id":1,"available":`+available+`}`, topic, "inventory_levels/update"))
		sourcetest.Must(t, err)
		return signals[1].Fetch
	}
	sourcetest.Same(t, false, fetched("2"))
	r.Set("access_token", "shpat_1")
	sourcetest.Same(t, []bool{true, true, true, false}, []bool{fetched("2"), fetched("0"), fetched("-1"), fetched("null")})
}
