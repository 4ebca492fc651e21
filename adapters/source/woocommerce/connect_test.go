package woocommerce_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"notify/adapters/sandbox/woosim"
	"notify/adapters/source/sourcetest"
	"notify/app/sources"
	"notify/domain"
)

var orderHooks = []string{"order.created active", "order.updated active"}

func TestOnlyTheNeededWebhooksAreKeptAmongOtherPeoples(t *testing.T) {
	f := newFixture(t, woosim.Config{})
	f.follow(domain.OrderPaid, domain.StockLow, domain.ReviewCreated, "woocommerce/coupon.created")
	sourcetest.Same(t, []string{"coupon.created active", "order.created active", "order.updated active", "product.updated active"}, f.hooks())
	for i := range 120 {
		f.site.AddWebhook(woosim.Webhook{Topic: "order.created", URL: fmt.Sprint("https://erp.example/", i), Status: "disabled"})
	}
	f.follow(domain.RefundRecorded)
	sourcetest.Same(t, 1, f.site.WorkingWebhooks())
	sourcetest.Must(t, f.adapter.Disconnect(t.Context(), f, f.plan.URL))
	sourcetest.Same(t, [2]int{0, 120}, [2]int{f.site.WorkingWebhooks(), len(f.site.Webhooks())})
}

func TestADeliveryThatComesBeforeTheAnswerIsAccepted(t *testing.T) {
	f := newFixture(t, woosim.Config{})
	f.site.SetQuirks(woosim.Quirks{Intercept: func(_ http.ResponseWriter, r *http.Request) bool {
		if r.Method != http.MethodPost {
			return false
		}
		var sent woosim.Webhook
		if json.NewDecoder(r.Body).Decode(&sent) == nil {
			f.site.AddWebhook(sent)
		}
		return true // the answer is lost
	}})
	f.need(domain.OrderCreated)
	f.wantFault(f.connect(), domain.FaultSourceDown)
	f.site.Sell()
	f.deliver(1, 0)

	f.site.SetQuirks(woosim.Quirks{})
	f.follow(domain.OrderCreated)
	sourcetest.Same(t, orderHooks, f.hooks())
}

func TestAWebhookMadeByHandKeepsTheOwnersSecretOrGetsNotifys(t *testing.T) {
	for _, secret := range []string{"owners-secret", ""} {
		f := newFixture(t, woosim.Config{})
		f.set("secret", secret)
		f.site.AddWebhook(woosim.Webhook{Topic: "order.created", URL: f.plan.URL, Secret: "owners-secret", Status: "disabled"})
		f.site.AddWebhook(woosim.Webhook{Topic: "order.deleted", URL: f.plan.URL, Secret: "owners-secret"})
		f.follow(domain.OrderCreated)
		number := f.site.Sell()
		f.site.Pay(number)
		f.site.SetStatus(number, "trash")
		f.deliver(3, 0)
		var owners []bool
		for _, hook := range f.site.Webhooks() {
			owners = append(owners, hook.Secret == "owners-secret")
		}
		sourcetest.Same(t, []bool{secret != "", secret != "", false}, owners)

		sourcetest.Must(t, f.adapter.Disconnect(t.Context(), f, f.plan.URL))
		sourcetest.Same(t, []string{"order.created active", "order.deleted active"}, f.hooks())
	}
}

func TestDisabledAndDeletedWebhooksAreRepairedAndAPausedOneIsNamed(t *testing.T) {
	f := newFixture(t, woosim.Config{})
	f.follow(domain.OrderCreated)
	f.site.DisableWebhooks()
	f.site.EditWebhooks(func(hook *woosim.Webhook) bool { return hook.Topic == "order.created" })
	needed, err := f.adapter.NeedsCheck(t.Context(), f, f.plan, false)
	sourcetest.Must(t, err)
	sourcetest.Same(t, true, needed)
	f.follow(domain.OrderCreated)
	sourcetest.Same(t, orderHooks, f.hooks())

	f.site.EditWebhooks(func(hook *woosim.Webhook) bool { hook.Status = "paused"; return true })
	f.wantFault(f.connect(), domain.FaultNotRegistered, "paused")
	sourcetest.Same(t, 0, f.site.WorkingWebhooks())
}

func TestARefusalOrALostMemorySetsTheSecretAgain(t *testing.T) {
	f := newFixture(t, woosim.Config{})
	f.set("secret", "owners-secret")
	f.follow(domain.OrderCreated)
	f.site.EditWebhooks(func(hook *woosim.Webhook) bool { hook.Secret = "edited"; return true })
	f.site.Sell()
	f.deliver(0, 1)
	f.plan.Refused = true
	f.follow(domain.OrderCreated)
	f.site.Sell()
	f.deliver(1, 0)

	f.plan.Refused, f.source.State.Memory = false, nil
	f.follow(domain.OrderCreated)
	f.site.Sell()
	f.deliver(1, 0)
	sourcetest.Same(t, orderHooks, f.hooks())
}

func TestARenewalThatIsInterruptedLosesNoWebhook(t *testing.T) {
	f := newFixture(t, woosim.Config{})
	f.follow(domain.OrderCreated)
	old := f.site.Webhooks()[0].Secret
	f.plan.RenewKey = true
	f.site.SetDown(true)
	for range 2 {
		f.wantFault(f.connect(), domain.FaultSourceDown)
		f.advance(2 * domain.SecretOverlap)
	}
	f.site.Sell()
	f.deliver(1, 0)

	f.site.SetDown(false)
	f.follow(domain.OrderCreated)
	f.site.AddWebhook(woosim.Webhook{Topic: "order.created", URL: f.plan.URL, Secret: old})
	f.site.Sell()
	f.deliver(2, 0)
	f.advance(domain.SecretOverlap)
	f.site.Sell()
	f.deliver(1, 1)
}

func TestAWebhookWhoseCreatorWasDeletedIsReplacedOnce(t *testing.T) {
	f := newFixture(t, woosim.Config{})
	f.follow(domain.OrderCreated)
	f.site.DeleteUser(woosim.Administrator)
	f.site.Sell()
	f.plan.Unreadable = f.deliver(1, 0)
	f.wantFault(f.connect(), domain.FaultTokenRefused, "its user was deleted")

	f.useKey(f.site.AddKey(2, "read_write"))
	f.follow(domain.OrderCreated)
	replaced := f.site.Webhooks()
	f.follow(domain.OrderCreated)
	sourcetest.Same(t, replaced[1].ID, f.site.Webhooks()[1].ID)
	f.site.Sell()
	sourcetest.Same(t, true, f.translate(f.deliver(1, 0)[0])[0].States(domain.OrderCreated))
}

func TestWebhooksFollowANewPublicURLWhenAsked(t *testing.T) {
	f := newFixture(t, woosim.Config{})
	here := f.plan.URL
	f.plan.URL = strings.Replace(here, "/webhooks", "/earlier/webhooks", 1)
	f.follow(domain.OrderCreated)
	f.plan.URL = here
	f.wantFault(f.connect(), domain.FaultPublicURLMoved)
	f.plan.Move = true
	f.follow(domain.OrderCreated)
	sourcetest.Same(t, orderHooks, f.hooks())
	sourcetest.Same(t, here, f.site.Webhooks()[0].URL)
}

func TestWhatAKeyMayNotDoIsNamed(t *testing.T) {
	f := newFixture(t, woosim.Config{})
	f.need(domain.OrderCreated, domain.CustomerCreated, domain.ReviewCreated, "woocommerce/order.exploded")
	f.wantFault(f.adapter.Inspect(t.Context(), f, f.plan), domain.FaultNotRegistered)
	sourcetest.Same(t, nil, f.hooks())

	f.useKey(f.site.AddKey(2, "read"))
	f.wantFault(f.connect(), domain.FaultMissingRight, "Read/Write")
	forbidden := answering(http.StatusForbidden, `{"code":"woocommerce_rest_cannot_view"}`).Intercept
	f.site.SetQuirks(woosim.Quirks{Intercept: func(w http.ResponseWriter, r *http.Request) bool {
		return (strings.HasSuffix(r.URL.Path, "customers") || strings.HasSuffix(r.URL.Path, "reviews")) && forbidden(w, r)
	}})
	f.wantFault(f.adapter.Inspect(t.Context(), f, f.plan), domain.FaultMissingRight, "Read/Write", "GET customers", "GET products/reviews")

	f.useKey(woosim.ConsumerKey, woosim.ConsumerSecret)
	f.wantFault(f.connect(), domain.FaultNotRegistered, "order.exploded", "invalid_topic")
	sourcetest.Same(t, 3, f.site.WorkingWebhooks())
	f.useKey(woosim.ConsumerKey, "cs_mistyped")
	f.wantFault(f.adapter.Inspect(t.Context(), f, f.plan), domain.FaultTokenRefused)
}

func TestTheAuthorizationPageHandsOutAKeyThatWorks(t *testing.T) {
	for _, config := range []woosim.Config{{Folder: "/shop"}, {Quirks: woosim.Quirks{PlainPermalinks: true}}} {
		f, grants := newFixture(t, config), make(chan []byte, 1)
		f.useKey("", "")
		console := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			if body, _ := io.ReadAll(r.Body); r.URL.Path == "/callback" {
				grants <- body
			}
		}))
		t.Cleanup(console.Close)
		address, err := f.adapter.AuthorizeURL(t.Context(), f.Source(), sources.Authorization{
			Name: "Notify & co", Token: "one-time", ReturnURL: console.URL + "/back?a=1", CallbackURL: console.URL + "/callback",
		})
		sourcetest.Must(t, err)
		response, err := http.PostForm(address, url.Values{"answer": {"approve"}})
		sourcetest.Must(t, err)
		sourcetest.Must(t, response.Body.Close())
		sourcetest.Same(t, "/back?a=1&success=1&user_id=one-time", response.Request.URL.RequestURI())

		token, granted, err := f.adapter.ReadGrant(<-grants)
		sourcetest.Must(t, err)
		sourcetest.Same(t, "one-time", token)
		f.useKey(granted.Text("consumer_key"), granted.Text("consumer_secret"))
		sourcetest.Must(t, f.adapter.TryCredentials(t.Context(), f))
		sourcetest.Same(t, 0, f.writes)
		f.site.RevokeKey(granted.Text("consumer_key"))
		f.wantFault(f.adapter.TryCredentials(t.Context(), f), domain.FaultTokenRefused)
	}
}

func TestAGrantWithoutAWholeKeyIsRefused(t *testing.T) {
	f := newFixture(t, woosim.Config{})
	for _, body := range []string{"", "[]", `{"user_id":"t","consumer_key":"ck_1"}`, `{"consumer_key":"ck_1","consumer_secret":"cs_1"}`,
		`{"user_id":"t","consumer_key":"ck_1","consumer_secret":"cs_1","key_permissions":"read"}`} {
		if _, _, err := f.adapter.ReadGrant([]byte(body)); domain.CodeOf(err) != domain.Invalid {
			t.Errorf("%s gave %v", body, err)
		}
	}
}
