package shopify_test

import (
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/shopifysim"
	"notify/adapters/source/sourcetest"
	"notify/app/sources"
	"notify/domain"
)

func TestSettingsSayWhatIsMissingOrMisplaced(t *testing.T) {
	const app = "domain a.myshopify.com "
	for settings, want := range map[string]string{
		app + "client_id ${ID} client_secret s":            "client_id",
		"secret s":                                         "",
		app + "client_id i client_secret s":                "",
		app + "access_token t secret s":                    "",
		app + "access_token t client_secret c secret s":    "",
		"client_id i client_secret s":                      "domain",
		"domain shop.example client_id i client_secret s":  "domain",
		"domain a.b.myshopify.com access_token t secret s": "domain",
		app + "client_id i":                                "client_secret",
		app + "client_secret s":                            "client_id",
		app + "access_token t":                             "secret",
		app + "secret shpat_1":                             "secret",
		app + "client_id shpss_1 client_secret i":          "client_id",
		app + "client_id i client_secret shpat_1":          "client_secret",
		app + "access_token shpss_1 secret s":              "access_token",
		app + "access_token t\n secret s":                  "access_token",
		app + "client_id i client_secret s low_stock -1":   "low_stock",
	} {
		f := &fixture{}
		f.set(strings.Split(settings, " ")...)
		var got []string
		for _, problem := range receiver().Adapter.Check(f.source) {
			got = append(got, problem.Path)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q has problems at %q, want %q", settings, got, want)
		}
	}
}

func TestCredentialsGoOnlyToAShopifyDomain(t *testing.T) {
	f := newFixture(t, domain.OrderCreated)
	for _, name := range []string{"", "shop.example", "shop.example/.myshopify.com", "a.myshopify.com@shop.example"} {
		f.set("domain", name)
		fails(t, f.connect(), domain.FaultSourceRefused)
	}
	sourcetest.Same(t, 0, f.sim.Calls())
}

func TestSubscriptionsFollowTheRulesAndLeaveOthersAlone(t *testing.T) {
	f := newFixture(t, domain.OrderPaid, domain.RefundRecorded, "shopify/collections/create", "shopify/customers/redact")
	f.sim.AddThroughAPI("http://127.0.0.1:1/warehouse", "orders/create")
	f.sim.AddThroughAPI(webhookURL, "refunds/create")
	sourcetest.Must(t, f.connect())
	all := strings.Fields("COLLECTIONS_CREATE ORDERS_CREATE ORDERS_CREATE ORDERS_PAID ORDERS_UPDATED REFUNDS_CREATE")
	sourcetest.Same(t, all, f.sim.Topics())
	sourcetest.Same(t, false, f.needsCheck(true))

	delete(f.source.State.Since, "shopify/collections/create")
	sourcetest.Same(t, true, f.needsCheck(false))
	sourcetest.Must(t, f.connect())
	sourcetest.Same(t, all[1:], f.sim.Topics())

	sourcetest.Must(t, f.adapter.Disconnect(t.Context(), f, webhookURL))
	sourcetest.Same(t, []string{"ORDERS_CREATE", "REFUNDS_CREATE"}, f.sim.Topics())
	sourcetest.Same(t, nil, f.sim.Mistakes())
}

func TestASubscriptionThatShopifyDeletedIsMadeAgain(t *testing.T) {
	f := newFixture(t, domain.OrderCreated)
	sourcetest.Must(t, f.connect())
	f.sim.DisableWebhooks()
	sourcetest.Same(t, true, f.needsCheck(false))
	fails(t, f.adapter.Inspect(t.Context(), f, f.plan()), domain.FaultNotRegistered, "ORDERS_CREATE")
	sourcetest.Must(t, f.connect())
	sourcetest.Same(t, []string{"ORDERS_CREATE"}, f.vanished)
	sourcetest.Same(t, f.vanished, f.sim.Topics())
}

func TestSubscriptionsMoveOnlyWhenTheOperatorSaysSo(t *testing.T) {
	f := newFixture(t, domain.OrderCreated)
	sourcetest.Must(t, f.connect())
	plan := f.plan()
	plan.URL = strings.Replace(plan.URL, ":1/", ":2/", 1)
	fails(t, f.adapter.Connect(t.Context(), f, plan), domain.FaultPublicURLMoved)
	plan.Move = true
	sourcetest.Must(t, f.adapter.Connect(t.Context(), f, plan))
	sourcetest.Must(t, f.adapter.Inspect(t.Context(), f, plan))
	sourcetest.Same(t, 1, f.sim.WorkingWebhooks())
}

func TestABarredTopicHoldsUpNoOther(t *testing.T) {
	f := newFixture(t, domain.OrderCreated, "shopify/audit_events/admin_api_activity", "shopify/made/up")
	fails(t, f.connect(), domain.FaultNotRegistered, "AUDIT_EVENTS_ADMIN_API_ACTIVITY", "MADE_UP")
	sourcetest.Same(t, []string{"ORDERS_CREATE"}, f.sim.Topics())
}

func TestEachMissingScopeIsNamedAndCountsOnceItIsGranted(t *testing.T) {
	for _, credentials := range [][]string{nil, {"client_id", "", "access_token", shopifysim.AccessToken}} {
		f := newFixture(t, domain.OrderCreated, domain.StockLow, domain.ShipmentFailed, domain.CustomerCreated)
		f.set(credentials...)
		f.sim.SetScopes("read_orders", "read_inventory")
		missing := []string{"read_products", "read_fulfillments", "read_customers"}
		fails(t, f.adapter.Inspect(t.Context(), f, f.plan()), domain.FaultMissingRight, missing...)
		fails(t, f.connect(), domain.FaultMissingRight, missing...)
		sourcetest.Same(t, []string{"INVENTORY_LEVELS_UPDATE", "ORDERS_CREATE"}, f.sim.Topics())

		f.sim.SetScopes(append(missing, "read_orders", "read_inventory")...)
		sourcetest.Must(t, f.connect())
	}
}

func TestCustomersAreNeededForOrdersOnlyToCountThem(t *testing.T) {
	f := newFixture(t, domain.OrderCreated)
	f.sim.SetScopes("read_orders")
	sourcetest.Must(t, f.connect())
	f.sim.Sell()
	order := f.fetch(f.sent()).Order
	sourcetest.Same(t, "Jana Nováková", order.Customer.Name)
	sourcetest.Same(t, false, f.needsCheck(true))

	count, err := f.adapter.CountOrders(t.Context(), f, *order)
	sourcetest.Must(t, err)
	sourcetest.Same(t, 0, count)
	sourcetest.Same(t, true, f.needsCheck(false))
	fails(t, f.connect(), domain.FaultMissingRight, "read_customers")
}

func TestDeniedProtectedDataIsNamedByItsLevel(t *testing.T) {
	f := newFixture(t, domain.OrderCreated, domain.ProductCreated)
	f.sim.SetProtection(shopifysim.NoProtectedData)
	fails(t, f.connect(), domain.FaultMissingRight, "may not read orders")
	sourcetest.Same(t, []string{"PRODUCTS_CREATE"}, f.sim.Topics())

	// Nothing is denied while there is no order.
	f.sim.SetProtection(shopifysim.OrdersOnly)
	sourcetest.Must(t, f.connect())
	f.sim.Sell()
	sent := f.sent()
	sourcetest.Same(t, []bool{false, true}, []bool{f.needsCheck(false), f.needsCheck(true)})
	sourcetest.Same(t, *sent.Detail, f.fetch(sent))
	sourcetest.Same(t, true, f.needsCheck(false))
	fails(t, f.connect(), domain.FaultMissingRight, "name, email, phone or address")
}

func TestATokenIsKeptUntilItEndsOrIsRejected(t *testing.T) {
	f := newFixture(t, domain.OrderCreated)
	sourcetest.Must(t, f.connect())
	for _, step := range []struct {
		happen func()
		tokens int
	}{
		{func() { f.advance(23 * time.Hour) }, 1},
		{func() { f.advance(time.Hour) }, 2},
		{f.sim.RevokeTokens, 3},
	} {
		step.happen()
		f.needsCheck(false)
		sourcetest.Same(t, step.tokens, f.sim.TokensIssued())
	}
	f.set("client_secret", "shpss_mistyped")
	fails(t, f.connect(), domain.FaultTokenRefused, "invalid_client")
}

func TestRefusedCredentialsSayWhy(t *testing.T) {
	f := newFixture(t, domain.OrderCreated)
	f.sim.MoveApp()
	fails(t, f.connect(), domain.FaultTokenRefused, "same organisation")
	f.set("client_id", "", "access_token", "shpat_revoked")
	fails(t, f.connect(), domain.FaultTokenRefused, "401")
}

func TestTheProfileHasALanguageOnlyWithItsScope(t *testing.T) {
	for scope, language := range map[string]domain.Language{"read_locales": domain.Czech, "read_orders": ""} {
		f := newFixture(t)
		f.sim.SetScopes(scope)
		profile, err := f.adapter.Profile(t.Context(), f)
		sourcetest.Must(t, err)
		sourcetest.Same(t, sources.Profile{Name: "Kavárna", Timezone: "Europe/Prague", Language: language}, profile)
	}
}
