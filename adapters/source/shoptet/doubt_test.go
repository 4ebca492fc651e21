package shoptet_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/domain"
)

func refusal(code string) string {
	return `{"data":null,"errors":[{"errorCode":"` + code + `","message":"No."}]}`
}

func TestOnlyShoptetsOwnRefusalIsFinalInAnyCall(t *testing.T) {
	type answer struct {
		status int
		body   string
	}
	answers := []answer{
		{200, `{"data":null,"errors":null}`}, {200, `{"data":{}}`}, {200, `{"data":[]}`}, {200, `{"data":{"order":{"code":"7","pri`},
		{200, `{"data":{"order":{"code":"8","price":{"currencyCode":"CZK"}}}}`},
		{200, refusal("order-not-found")}, {403, refusal("order-not-found")}, {404, refusal("invalid-token")},
		{302, refusal("moved")}, {503, refusal("page-not-found")}, {403, `{"data":null,"errors":[{}]}`},
	}
	for _, status := range []int{200, 400, 401, 403, 404, 423} {
		answers = append(answers, answer{status, ""}, answer{status, "{}"}, answer{status, "<html>Maintenance</html>"})
	}
	f := newFixture(t)
	f.follow(domain.OrderCreated)
	f.clock.advance(time.Hour)
	for _, a := range answers {
		f.config.PartnerURL = f.serve(answering(a.status, a.body))
		f.replaceAPI(answering(a.status, a.body))
		_, profileErr := f.adapter.Profile(t.Context(), f.connection)
		_, installErr := f.adapter.Install(t.Context(), "code")
		_, watchErr := f.adapter.NeedsCheck(t.Context(), f.connection, f.plan, true)
		for name, err := range map[string]error{
			"fetch": f.fetchOrder("7"), "connect": f.connect(), "catch up": f.catchUp(), "profile": profileErr, "install": installErr, "watch": watchErr,
		} {
			if err == nil || !strings.Contains(err.Error(), domain.FaultSourceDown.Reason().String()) {
				t.Errorf("%s after %v: got %v", name, a, err)
			}
		}
	}
}

func TestAnOddAnswerToARegistrationIsNoRefusal(t *testing.T) {
	for _, shape := range []shoptetsim.Shape{shoptetsim.HTMLPage, shoptetsim.EmptyBody} {
		for _, status := range []int{http.StatusOK, http.StatusForbidden} {
			f := newFixture(t)
			f.shop.Fail(shoptetsim.Failure{Endpoint: "POST /api/webhooks", Shape: shape, Status: status})
			f.need(domain.OrderCreated)
			f.wantFault(f.connect(), domain.FaultSourceDown)
			f.shop.Fix()
			f.ok(f.connect())
			f.wantWebhooksToArrive()
		}
	}
}

func TestAnOrderIsGoneOnlyIfTheListAgrees(t *testing.T) {
	f := newFixture(t)
	code := f.shop.PlaceOrder().Code
	f.shop.PlaceOrder()
	f.shop.Fail(shoptetsim.Failure{Endpoint: "GET /api/orders/{code}", Status: http.StatusNotFound, Code: "order-not-found"})
	f.wantFault(f.fetchOrder(code), domain.FaultSourceDown)
	f.shop.DeleteOrder(code)
	f.shop.Fail(shoptetsim.Failure{Endpoint: "GET /api/orders", Shape: shoptetsim.HTMLPage, Status: http.StatusNotFound, Times: 1})
	f.wantFault(f.fetchOrder(code), domain.FaultSourceDown)
	f.wantFault(f.fetchOrder(code), domain.FaultEntityNotFound)
}

func TestACodeWithASlashIsAskedForBothWaysAndReachesNoOtherEndpoint(t *testing.T) {
	f := newFixture(t)
	stock := func(code string) (domain.Detail, error) {
		return f.adapter.Fetch(t.Context(), f.connection, domain.Signal{Entity: domain.Entity{Kind: domain.KindStock, ID: code}})
	}
	f.shop.AddProduct(mug)
	f.shop.WantRawSlashes(true)
	detail, err := stock("40/ZEL")
	f.ok(err)
	equal(t, detail.Stock.Name, "Hrnek (zelený)")

	var asked []string
	f.replaceAPI(func(w http.ResponseWriter, r *http.Request) {
		asked = append(asked, r.URL.EscapedPath())
		answering(http.StatusNotFound, refusal("product-not-found"))(w, r)
	})
	for _, code := range []string{"..", "../../eshop", "a/./b"} {
		_, err = stock(code)
		f.wantFault(err, domain.FaultSourceRefused)
	}
	_, err = stock("a/b?c#%2F")
	f.wantFault(err, domain.FaultEntityNotFound)
	equal(t, asked, []string{"/api/products/code/a%2Fb%3Fc%23%252F", "/api/products/code/a/b%3Fc%23%252F"})
}

func TestAnOrdersPaymentIsReadAsShoptetMeansIt(t *testing.T) {
	f := newFixture(t)
	sale := f.fetch(orderSignal(f.shop.SellAtCashDesk().Code)).Order
	equal(t, []bool{*sale.Paid, sale.CashDesk, sale.ToPay == nil}, []bool{true, true, true})

	untidy := janasOrder
	untidy.NoGUID, untidy.Rounding, untidy.MethodsListedOnly = true, 50, true
	order := f.fetch(orderSignal(f.shop.Place(untidy).Code)).Order
	equal(t, []bool{*order.Paid, order.CashDesk}, []bool{false, false})
	equal(t, []*domain.Money{order.Total, order.ToPay}, []*domain.Money{crowns(t, "1210.50"), crowns(t, "1211")})
	equal(t, []string{order.PaymentMethod, order.ShippingMethod, order.UID}, []string{"Dobírka", "PPL", fmt.Sprint("~0012/A@", start.Unix())})
}

func TestAnOddMemberCostsOnlyItselfUnlessItIsIdentityMoneyOrPayment(t *testing.T) {
	f := newFixture(t)
	f.follow(domain.OrderCreated)
	place := func(member, value string) string {
		order := f.shop.SampleOrder()
		order.Odd = map[string]string{member: value}
		return f.shop.Place(order, shoptetsim.Silently).Code
	}
	var readable, doubtful []string
	for member := range strings.FieldsSeq("shipping paymentMethod status items notes email billingAddress adminUrl changeTime cashDeskOrder") {
		for _, value := range []string{"[]", "false", `[{"name":{}},7]`, `{"id":[],"name":1}`} {
			code := place(member, value)
			equal(t, f.fetch(orderSignal(code)).Order.Total, crowns(t, fmt.Sprintf("%d.%02d", f.shop.Order(code).Total()/100, f.shop.Order(code).Total()%100)))
			readable = append(readable, code)
		}
	}
	for _, odd := range [][2]string{
		{"paid", `"yes"`}, {"guid", "[]"}, {"price", "[]"}, {"price", "null"},
		{"price", `{"withVat":"n/a","currencyCode":"CZK"}`}, {"price", `{"withVat":{},"toPay":"1.00","currencyCode":"CZK"}`},
	} {
		code := place(odd[0], odd[1])
		f.wantFault(f.fetchOrder(code), domain.FaultSourceDown)
		doubtful = append(doubtful, code)
	}
	f.clock.advance(time.Minute)
	f.ok(f.catchUp())
	equal(t, f.listedCodes(), readable)
	recovered := idsOf(f.backlog.drain())
	slices.Sort(recovered)
	equal(t, recovered, doubtful)
}

func TestARowWithoutACodeIsReadAgainAndHoldsUpNoOther(t *testing.T) {
	f := newFixture(t)
	f.follow(domain.OrderCreated)
	codes := f.shop.ImportOrders(60, shoptetsim.Silently)
	f.shop.Edit(codes[59], func(o *shoptetsim.Order) { o.Odd = map[string]string{"code": "{}"} }, shoptetsim.Silently)
	f.clock.advance(time.Hour)
	f.wantFault(f.catchUp(), domain.FaultSourceDown)
	equal(t, f.listedCodes(), codes[:59])

	f.shop.Edit(codes[59], func(o *shoptetsim.Order) { o.Odd = nil }, shoptetsim.Silently)
	f.ok(f.catchUp())
	equal(t, f.listedCodes(), codes)
}

func allocatedBy(work func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

func TestAHugeBodyCostsMemoryNearItsSize(t *testing.T) {
	f := newFixture(t)
	f.follow(domain.OrderCreated)
	var ids strings.Builder
	for id := range 740_000 {
		fmt.Fprint(&ids, id, ",")
	}
	for _, list := range []string{"[" + ids.String() + "1]", `"[` + ids.String() + `1]"`} {
		request := f.shop.Sign("", []byte(body("order:massUpdate", list)))
		var webhook domain.Webhook
		var verifyErr, translateErr error
		verifying := allocatedBy(func() { webhook, verifyErr = f.verify(request) })
		translating := allocatedBy(func() { _, translateErr = f.adapter.Translate(domain.Source{}, webhook) })
		f.ok(verifyErr)
		equal(t, fmt.Sprint(webhook.Topic, ": ", translateErr), "order:massUpdate: it names 740001 entities, and the limit is 10000")
		if max(verifying, translating) > 2*len(request.Body) {
			t.Errorf("%d bytes cost %d and %d", len(request.Body), verifying, translating)
		}
	}

	answer := `{"data":{"order":{"code":"7","price":{"currencyCode":"CZK"},"items":[` + strings.Repeat("{},", 1_000_000) + `{}]}}}`
	f.replaceAPI(answering(http.StatusOK, answer))
	if cost := allocatedBy(func() { f.ok(f.fetchOrder("7")) }); cost > 15*len(answer) {
		t.Errorf("an answer of %d bytes cost %d", len(answer), cost)
	}
}

func TestDeprecationsAreLoggedOnceAndFailuresWithTheirRequestID(t *testing.T) {
	f := newFixture(t)
	var log bytes.Buffer
	f.config.Log = slog.New(slog.NewTextHandler(&log, nil))
	f.restart()
	code := f.shop.PlaceOrder().Code
	f.shop.Deprecate("GET /api/orders/{code}", start.Add(90*day))
	f.ok(f.fetchOrder(code))
	f.ok(f.fetchOrder(code))
	equal(t, strings.Count(log.String(), "03 Jan 2027"), 1)

	f.shop.Deny(shoptetsim.RightOrders)
	first := f.fetchOrder(code)
	equal(t, strings.Count(log.String(), "request_id="+f.shop.LastRequestID()), 1)
	equal(t, f.fetchOrder(code).Error(), first.Error())
}

func TestTheWaitGrowsWhile429sNameNone(t *testing.T) {
	f := newFixture(t)
	f.replaceAPI(answering(http.StatusTooManyRequests, "<html>"))
	for _, seconds := range []time.Duration{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 4, 8, 16, 32, 64, 64} {
		until := f.wantFault(f.fetchOrder("7"), domain.FaultSourceBusy).Until
		equal(t, until.Sub(f.clock.now()), seconds*time.Second)
		f.clock.advanceTo(until)
	}
}
