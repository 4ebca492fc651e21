package shoptetsim_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"notify/adapters/sandbox/shoptetsim"
)

type fixture struct {
	*testing.T
	elapsed atomic.Int64
	sim     *shoptetsim.Server
	shop    *shoptetsim.Shop
}

func newFixture(t *testing.T) *fixture {
	f := &fixture{T: t}
	var err error
	f.sim, err = shoptetsim.Start(shoptetsim.Config{Clock: func() time.Time {
		return time.Date(2026, time.October, 5, 8, 0, 0, int(f.elapsed.Load()), time.UTC)
	}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(f.sim.Close)
	f.shop = f.sim.AddShop(shoptetsim.ShopConfig{})
	return f
}

func (f *fixture) advance(by time.Duration) { f.elapsed.Add(int64(by)) }

type answer struct {
	status int
	header http.Header
	body   string
}

func (f *fixture) request(method, url, body string, headers ...string) answer {
	request, _ := http.NewRequestWithContext(f.Context(), method, url, strings.NewReader(body))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		f.Error(err)
		return answer{}
	}
	defer response.Body.Close()
	content, _ := io.ReadAll(response.Body)
	return answer{response.StatusCode, response.Header, string(content)}
}

func (f *fixture) api(method, path, body string) answer {
	return f.request(method, f.sim.URL()+path, body, "Content-Type", "application/json", "Shoptet-Private-API-Token", f.shop.PrivateToken())
}

func (f *fixture) want(got answer, status int, text string) {
	f.Helper()
	if got.status != status || !strings.Contains(got.body, text) {
		f.Errorf("got %d %.300s, want %d with %s", got.status, got.body, status, text)
	}
}

func (f *fixture) receiver(handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	f.Cleanup(server.Close)
	return server.URL
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestRequestsThatShoptetWouldRefuseAreRefused(t *testing.T) {
	f := newFixture(t)
	eshop := f.sim.URL() + "/api/eshop"
	f.want(f.request("GET", eshop, "", "Authorization", "Bearer "+f.shop.PrivateToken()), 401, "missing-access-token")
	f.want(f.request("GET", eshop, "", "Shoptet-Access-Token", f.shop.PrivateToken()), 401, "invalid-token")
	f.want(f.request("GET", eshop, "", "Shoptet-Private-API-Token", f.shop.PrivateToken()), 400, "invalid-content-type")
	f.want(f.api("GET", "/api/orders?creationTimeFrom=2026-10-05T10:00:00+0200", ""), 400, "invalid-parameter")
	f.want(f.api("GET", "/api/orders?page=2", ""), 404, "max page is")
	f.shop.Deny(shoptetsim.RightOrders)
	f.want(f.api("GET", "/api/orders", ""), 403, "invalid-token-no-rights")
}

func TestRegistrationsObeyShoptetsRules(t *testing.T) {
	f := newFixture(t)
	register := func(url string, events ...string) answer {
		var entries []string
		for _, event := range events {
			entries = append(entries, fmt.Sprintf(`{"event":%q,"url":%q}`, event, url))
		}
		return f.api("POST", "/api/webhooks", `{"data":[`+strings.Join(entries, ",")+`]}`)
	}
	const hook = "https://notify.example.com/hook"
	f.want(register(hook, "order:update"), 201, `"errors":null`)
	f.want(register(hook, "order:update"), 422, "webhook-exists")
	f.want(register(hook, "order:update", "order:paid"), 201, "webhook-exists")
	f.want(register(hook, "order:cancel"), 409, "conflict")
	f.want(register(hook, "customer:update", "customer:enableOrders"), 409, "conflict")
	f.want(register(hook, "addon:suspend"), 422, "invalid-event")
	f.want(register("https://notify.example.com:9000/", "order:create"), 422, "invalid-url")
	f.want(register(hook, strings.Fields(strings.Repeat("brand:create ", 51))...), 413, "too-many-entries")
	equal(t, f.shop.RegisteredEvents(), []string{"order:paid", "order:update"})
}

func TestTheBucketFillsAndDrains(t *testing.T) {
	f := newFixture(t)
	f.shop.FillBucket(199)
	equal(t, f.api("GET", "/api/eshop", "").header.Get("X-RateLimit-Bucket-Filling"), "200/200")
	refused := f.api("GET", "/api/eshop", "")
	f.want(refused, 429, "too-many-requests")
	equal(t, refused.header.Get("Retry-After"), "Mon, 05 Oct 2026 08:00:01 GMT")
	f.advance(3 * time.Second)
	equal(t, f.api("GET", "/api/eshop", "").header.Get("X-RateLimit-Bucket-Filling"), "171/200")
	equal(t, f.shop.Stats().TooManyRequests, 1)
}

func TestAFourthConnectionIsRefused(t *testing.T) {
	f := newFixture(t)
	release, answers := f.shop.Hang(), make(chan answer)
	for range 3 {
		go func() { answers <- f.api("GET", "/api/eshop", "") }()
	}
	equal(t, f.shop.Wait(t.Context(), func() bool { return f.shop.Stats().PeakConnections == 3 }), nil)
	f.want(f.api("GET", "/api/eshop", ""), 429, "<html>")
	release()
	for range 3 {
		f.want(<-answers, 200, "Kavárna U Mostu")
	}
}

func TestADeliveryIsTriedThreeTimesAndRememberedForAWeek(t *testing.T) {
	f := newFixture(t)
	f.shop.Register("order:create", f.receiver(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusAccepted) }))
	code := f.shop.PlaceOrder().Code
	var attempts []int
	for _, minutes := range []time.Duration{14, 1, 15, 15} {
		f.advance(minutes * time.Minute)
		attempts = append(attempts, f.shop.DeliverDue())
	}
	equal(t, attempts, []int{0, 1, 1, 0})
	equal(t, f.shop.Notifications()[0].Attempts, 3)

	const givenUp = "/api/webhooks/notifications?status=failed&active=false"
	f.want(f.api("GET", givenUp, ""), 200, code)
	f.advance(7 * 24 * time.Hour)
	f.want(f.api("GET", givenUp, ""), 200, `"notifications":[]`)
}

func TestAMassActionSendsItsListAndTheSingleEvents(t *testing.T) {
	f := newFixture(t)
	received := make(chan string, 10)
	hook := f.receiver(func(_ http.ResponseWriter, r *http.Request) {
		var body struct{ Event, EventInstance string }
		_ = json.NewDecoder(r.Body).Decode(&body)
		received <- body.Event + " " + body.EventInstance
	})
	f.shop.Register("order:paid", hook)
	f.shop.Register("order:massPaid", hook)
	equal(t, f.shop.WaitForWebhooks(t.Context(), "order:paid"), nil)
	codes := f.shop.ImportOrders(2)
	f.shop.Pay(codes[0], shoptetsim.Silently)
	f.shop.PayAll(codes)
	f.shop.RepeatLast()
	equal(t, len(received), 3)
	equal(t, []string{<-received, <-received, <-received}, []string{`order:massPaid ["2026000002"]`, "order:paid 2026000002", "order:paid 2026000002"})
}

func TestASixthAPITokenIsRefusedUntilOneExpires(t *testing.T) {
	f := newFixture(t)
	oauth := f.sim.PartnerURL() + "/action/ApiOAuthServer/"
	grants := make(chan string, 1)
	var addOn string
	addOn = f.receiver(func(_ http.ResponseWriter, r *http.Request) {
		form := url.Values{
			"client_id": {shoptetsim.ClientID}, "client_secret": {shoptetsim.ClientSecret}, "code": {r.FormValue("code")},
			"grant_type": {"authorization_code"}, "scope": {"api"}, "redirect_uri": {addOn + "/shoptet/install"},
		}
		grants <- f.request("POST", oauth+"token", form.Encode(), "Content-Type", "application/x-www-form-urlencoded").body
	})
	f.sim.SetAddOn(addOn)
	equal(t, f.shop.Install(t.Context()), nil)
	var grant struct {
		Token string `json:"access_token"`
	}
	equal(t, json.Unmarshal([]byte(<-grants), &grant), nil)

	ask := func() answer {
		return f.request("GET", oauth+"getAccessToken", "", "Authorization", "Bearer "+grant.Token)
	}
	for range 5 {
		f.want(ask(), 200, `"expires_in":1800`)
	}
	f.want(ask(), 429, "maximum_tokens_reached")
	f.advance(30 * time.Minute)
	f.want(ask(), 200, "access_token")

	settings, err := url.Parse(f.shop.SettingsURL())
	equal(t, err, nil)
	equal(t, settings.Query().Get("eshopId"), "222651")
}

func TestAnInstallationThatIsNotAnswered200Fails(t *testing.T) {
	f := newFixture(t)
	f.sim.SetAddOn(f.receiver(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) }))
	equal(t, f.shop.Install(t.Context()) != nil, true)
}

func TestTheSeedDecidesTheOrders(t *testing.T) {
	f := newFixture(t)
	totals := func(seed uint64) (all []int64) {
		shop := f.sim.AddShop(shoptetsim.ShopConfig{Seed: seed})
		for range 5 {
			all = append(all, shop.Order(shop.PlaceOrder().Code).Total())
		}
		return all
	}
	equal(t, totals(7), totals(7))
	equal(t, cmp.Equal(totals(7), totals(8)), false)
}
