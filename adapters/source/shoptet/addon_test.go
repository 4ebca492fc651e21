package shoptet_test

import (
	"fmt"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/app/sources"
	"notify/domain"
)

// inFrontOf returns a server that passes requests on to the simulator, unless intercept has answered.
func (f *fixture) inFrontOf(intercept func(http.ResponseWriter, *http.Request) (answered bool)) string {
	target, err := url.Parse(f.sim.URL())
	f.ok(err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	return f.serve(func(w http.ResponseWriter, r *http.Request) {
		if !intercept(w, r) {
			proxy.ServeHTTP(w, r)
		}
	})
}

func TestInstallingOnlyTradesTheCode(t *testing.T) {
	f := newFixture(t)
	code := f.shop.InstallCode()
	installation, err := f.adapter.Install(t.Context(), code)
	f.ok(err)
	equal(t, []string{installation.ShopID, installation.Source.ID, installation.Source.Type, installation.ContactEmail},
		[]string{"shoptet-222651", "eshop", "shoptet", "owner@example.com"})
	equal(t, f.shop.Stats(), shoptetsim.Stats{})

	_, err = f.adapter.Install(t.Context(), code)
	equal(t, domain.CodeOf(err), domain.Forbidden)
	_, err = f.adapter.Install(t.Context(), "")
	equal(t, domain.CodeOf(err), domain.Invalid)
	_, err = offline(t).Install(t.Context(), code)
	equal(t, domain.CodeOf(err), domain.NotFound)
}

func TestWorkersNodesAndRestartsShareOneAPIToken(t *testing.T) {
	f := newAddOn(t)
	code := f.shop.PlaceOrder().Code
	for halfHours := 1; halfHours <= 8; halfHours++ {
		equal(t, f.shop.Stats().TokensIssued, halfHours)
		f.clock.advance(30 * time.Minute)
		failures := make([]error, 3)
		var workers sync.WaitGroup
		for i := range failures {
			node := f.newNode()
			workers.Go(func() { _, failures[i] = node.Fetch(t.Context(), f.connection, orderSignal(code)) })
		}
		workers.Wait()
		for _, err := range failures {
			if err != nil {
				f.wantFault(err, domain.FaultSourceBusy)
			}
		}
		f.restart()
		f.ok(f.fetchOrder(code))
	}
	equal(t, f.shop.Stats().TokenCapHits, 0)
}

func TestTheLeaseOfAWorkerThatDiedRunsOut(t *testing.T) {
	f := newAddOn(t)
	code := f.shop.PlaceOrder().Code
	f.clock.advance(time.Hour)
	f.connection.failWrite = f.connection.writes + 2 // the lease is stored, the token is not
	equal(t, f.fetchOrder(code) != nil, true)
	f.wantFault(f.fetchOrder(code), domain.FaultSourceBusy)
	f.clock.advance(20 * time.Second)
	f.ok(f.fetchOrder(code))
}

func TestATokenThatExpiresEarlyIsReplacedWithinTheCall(t *testing.T) {
	f := newAddOn(t)
	code := f.shop.PlaceOrder().Code
	for range 6 {
		f.shop.ExpireAPITokens()
		f.ok(f.fetchOrder(code))
	}
	equal(t, f.shop.Stats().TokensIssued, 7)
}

func TestAnAPIThatRejectsEveryTokenDoesNotLeadToTheCap(t *testing.T) {
	f := newAddOn(t)
	code := f.shop.PlaceOrder().Code
	f.shop.Fail(shoptetsim.Failure{Status: http.StatusUnauthorized, Code: "invalid-token"})
	for range 100 {
		equal(t, f.fetchOrder(code) != nil, true)
		f.clock.advance(time.Minute)
	}
	equal(t, f.shop.Stats().TokenCapHits, 0)
	f.shop.Fix()
	f.ok(f.fetchOrder(code))
}

func TestOnlyTheOAuthServersOwnWordIsARefusal(t *testing.T) {
	for _, c := range []struct {
		status int
		body   string
		fault  domain.Fault
	}{
		{401, `{"error":"invalid_token"}`, domain.FaultAccessRefused},
		{400, `{"error":"addon_not_installed"}`, domain.FaultAccessRefused},
		{401, `{"error":"addon_suspended"}`, domain.FaultSuspended},
		{401, `<html>`, domain.FaultSourceDown},
		{401, `{}`, domain.FaultSourceDown},
		{200, `{}`, domain.FaultSourceDown},
		{500, `{"error":"addon_not_installed"}`, domain.FaultSourceDown},
		{503, ``, domain.FaultSourceDown},
		{200, `{"error":"maximum_tokens_reached"}`, domain.FaultSourceBusy},
	} {
		f := newAddOn(t)
		f.clock.advance(time.Hour)
		f.config.PartnerURL = f.serve(answering(c.status, c.body))
		f.restart()
		f.wantFault(f.connect(), c.fault)
	}
}

func TestTheInstallStatusIsLearntFromWebhooksAndFromTheAPI(t *testing.T) {
	f := newFixture(t)
	f.ok(f.shop.Install(t.Context()))
	f.follow() // no rule, and yet there must be a key
	announce := func(change func(...shoptetsim.Option) shoptetsim.Answer, want domain.InstallStatus) {
		t.Helper()
		equal(t, change().Status, http.StatusOK)
		equal(t, f.onlySignal().InstallStatus, want)
		shopID, sourceID, err := f.adapter.Addressee(f.shop.LastWebhook().Body)
		f.ok(err)
		equal(t, shopID+"/"+sourceID, "shoptet-222651/eshop")
	}
	announce(f.shop.Suspend, domain.Suspended)
	f.wantFault(f.connect(), domain.FaultSuspended)
	equal(t, f.shop.Stats().TokensIssued, 1)
	f.clock.advance(time.Hour)
	f.wantFault(f.connect(), domain.FaultSuspended)
	announce(f.shop.Approve, domain.Active)
	f.ok(f.connect())
	announce(f.shop.Terminate, domain.Suspended)
	announce(f.shop.Uninstall, domain.Uninstalled)
	f.wantFault(f.connect(), domain.FaultAccessRefused)
}

func TestOnlyANumberNamesAShop(t *testing.T) {
	for _, body := range []string{``, `{}`, `{"eshopId":"../x"}`, `{"eshopId":-1}`, `{"eshopId":"007"}`, `{"eshopId":1e3}`} {
		_, _, err := offline(t).Addressee([]byte(body))
		equal(t, domain.CodeOf(err), domain.Invalid)
	}
}

func TestARefusalRightAfterInstallingIsNotBelieved(t *testing.T) {
	f := newFixture(t)
	f.ok(f.shop.Install(t.Context()))
	f.shop.Uninstall(shoptetsim.Silently)
	f.wantFault(f.connect(), domain.FaultSourceBusy)
	f.clock.advance(time.Minute)
	f.wantFault(f.connect(), domain.FaultAccessRefused)
}

func TestReinstallingRenewsTheKeyAndLosesNoWebhook(t *testing.T) {
	f := newAddOn(t)
	underWay := f.shop.Webhook("order:create", "1")
	f.ok(f.shop.Install(t.Context()))
	f.ok(f.connect())
	equal(t, f.shop.Stats().KeyRenewals, 2)
	equal(t, f.shop.Send(underWay).Status, http.StatusOK)
	f.wantWebhooksToArrive()
}

func TestATaskOfTheOldInstallationDoesNotSpoilTheNew(t *testing.T) {
	f := newAddOn(t)
	f.clock.advance(time.Hour)
	var once sync.Once
	f.config.PartnerURL = f.inFrontOf(func(_ http.ResponseWriter, r *http.Request) bool {
		if strings.HasSuffix(r.URL.Path, "getAccessToken") {
			once.Do(func() { equal(t, f.shop.Install(t.Context()), nil) })
		}
		return false
	}) + "/partner"
	f.restart()
	f.wantFault(f.connect(), domain.FaultSourceBusy)
	f.ok(f.connect())
}

func TestOnlyThisShopsAdministratorIsIdentified(t *testing.T) {
	f := newAddOn(t)
	code := f.shop.SignOnCode()
	administrator, err := f.adapter.Identify(t.Context(), f.connection, code)
	f.ok(err)
	equal(t, administrator, sources.Administrator{
		Email: "owner@example.com", Name: shoptetsim.AdministratorName,
		FrameOrigins: []string{"https://*.myshoptet.com", "https://shop222651.example.com", f.sim.URL()},
	})
	for _, wrong := range []string{code, "made-up", f.sim.AddShop(shoptetsim.ShopConfig{}).SignOnCode()} {
		_, err := f.adapter.Identify(t.Context(), f.connection, wrong)
		equal(t, domain.CodeOf(err), domain.Forbidden)
	}
	equal(t, f.shop.Requests("GET /api/eshop"), 1)
}

func TestAnIdentityFromAnotherShopIsRefused(t *testing.T) {
	f := newAddOn(t)
	server := f.serve(answering(http.StatusOK, `{"access_token":"t","success":true,"data":{"user":{"email":"a@example.com"},"project":{"id":1}}}`))
	f.replaceAPI(answering(http.StatusOK, fmt.Sprintf(`{"data":{"urls":[{"ident":"oauth","url":%q}]}}`, server)))
	_, err := f.adapter.Identify(t.Context(), f.connection, "code")
	equal(t, domain.CodeOf(err), domain.Forbidden)
}
