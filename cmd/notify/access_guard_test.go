package main

import (
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"notify/ports/console"
)

// routeList records what is registered, so that a route added later is walked too.
type routeList []string

func (l *routeList) HandleFunc(pattern string, _ func(http.ResponseWriter, *http.Request)) {
	*l = append(*l, pattern)
}

// shopRoutes returns the console's routes under a shop, as method and path, filled in with kavarna's own ids.
func (w *world) shopRoutes() [][2]string { return w.consoleRoutes()["/shops/{shop}"] }

// consoleRoutes has those that need a session, by how their paths begin.
func (w *world) consoleRoutes() map[string][][2]string {
	routes := map[string][][2]string{}
	var patterns routeList
	must(console.New(w.server.use.console, console.Config{PublicURL: w.publicURL}))(w.t).Register(&patterns)
	fill := strings.NewReplacer(
		"{shop}", "kavarna", "shops/{id}", "shops/kavarna", "rules/{id}", "rules/new-orders", "destinations/{id}", "destinations/sales", "sources/{id}", "sources/billing",
		"{id}", "none", "{entry}", w.entries("webhook.received")[0].ID,
	)
	open := []string{"/{$}", "/assets/{file}", "/sign-in", "/sign-out", "/sign-up", "/enter/{link}", "/operator/enter/{link}", "/join/{link}", "/confirm/{token}", "/unsubscribe/{token}", "/shoptet/settings", "/connect/{type}/callback"}
	closed := regexp.MustCompile(`^/(shops/\{shop\}|operator)`)
	for _, pattern := range patterns {
		method, path, _ := strings.Cut(pattern, " ")
		switch under := closed.FindString(path); {
		case slices.Contains(open, path):
		case under != "":
			routes[under] = append(routes[under], [2]string{method, fill.Replace(path)})
		default:
			w.t.Errorf("%s is open to all, and is not known to be", pattern)
		}
	}
	return routes
}

func TestEveryPageIsClosedToNobodyToAnotherShopAndToAnotherSite(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(consoleShop)
	w.apply(rivalShop)
	order := w.shop.PlaceOrder()
	w.settle()

	rival, renamed, bearer := w.signInTo("rival"), w.newWebClient(), w.newWebClient()
	session := only(t, rival.client.Jar.Cookies(must(url.Parse(w.publicURL))(t)))
	renamed.header.Set("Cookie", "notify_session_kavarna="+session.Value)
	bearer.header.Set("Cookie", "notify_session_kavarna="+strings.TrimSpace(w.run("token", "create", "--shop", "kavarna")))
	operator, posing := w.signInAsOperator(), w.newWebClient()
	secret := only(t, operator.client.Jar.Cookies(must(url.Parse(w.publicURL))(t))).Value
	posing.header.Set("Cookie", "notify_session_kavarna="+secret+"; notify_person_x="+secret)
	before, routes := len(w.entries()), w.shopRoutes()
	if len(routes) < 40 {
		t.Fatalf("only %d routes were found", len(routes))
	}
	for _, route := range routes {
		for _, outsider := range []*webClient{w.newWebClient(), rival, renamed, bearer, operator, posing} {
			page := outsider.send(route[0], route[1], "", nil)
			if lacks(t, page.body, "Kavárna", order.Code); page.status != http.StatusForbidden && page.url.Path != "/sign-in" {
				t.Errorf("%s answered an outsider %d", route, page.status)
			}
		}
		if route[0] == http.MethodPost {
			for name, value := range map[string]string{"Sec-Fetch-Site": "same-site", "Origin": "https://other.example"} {
				owner.header = http.Header{name: {value}}
				owner.post(route[1], url.Values{"on": {"false"}}).want(http.StatusForbidden, "another site")
			}
			continue
		}
		// The rival's own pages, with kavarna's ids in them.
		lacks(t, rival.get(strings.Replace(route[1], "kavarna", "rival", 1)+"?of="+order.Code).body, "Kavárna", order.Customer.Name, "eshopId")
	}
	rival.post("/shops/rival/replay", url.Values{"delivery": {w.deliveries()[0].ID}}).want(http.StatusNotFound)
	equal(t, "entries", len(w.entries()), before)

	owner.header = http.Header{}
	owner.post(consoleBase+"/demo", url.Values{"act": {"order"}}).want(http.StatusNotFound)
	lacks(t, owner.get(consoleBase).body, "Place an order")
}

func TestEveryPageOfTheOperatorsIsClosedToEveryOtherCredentialAndToAnotherSite(t *testing.T) {
	w := sqliteWorld(t)
	owner, operator := w.openConsole(consoleShop), w.signInAsOperator()
	w.sell(1)
	w.settle()
	outsiders := []*webClient{w.newWebClient(), owner, w.apiForOperator().webClient}
	for _, secret := range []string{
		only(t, owner.client.Jar.Cookies(must(url.Parse(w.publicURL))(t))).Value, w.run("token", "create", "--shop", "kavarna"),
		w.run("token", "create", "--operator"), filepath.Base(w.run("login", "kavarna")), filepath.Base(w.run("login", "--operator")),
	} {
		posing := w.newWebClient()
		posing.header.Set("Cookie", "notify_operator="+strings.TrimSpace(secret))
		outsiders = append(outsiders, posing)
	}
	shopsLink, operatorsLink := strings.TrimSpace(w.run("login", "kavarna")), strings.TrimSpace(w.run("login", "--operator"))
	before, routes := len(w.entries()), w.consoleRoutes()["/operator"]
	if len(routes) < 8 {
		t.Fatalf("only %d routes were found", len(routes))
	}
	form := url.Values{"reason": {"unpaid"}, "messages": {"5"}}
	for _, route := range routes {
		for _, outsider := range outsiders {
			page := outsider.send(route[0], route[1], "application/x-www-form-urlencoded", strings.NewReader(form.Encode()))
			lacks(t, page.want(http.StatusForbidden, "notify login --operator").body, "Kavárna")
		}
		if operator.header = (http.Header{}); route[0] == http.MethodGet {
			lacks(t, operator.get(route[1]).want(http.StatusOK, "Kavárna").body, "CANARY", agovenaSecret, erpSecret, " style=")
			continue
		}
		operator.header.Set("Origin", "https://other.example")
		operator.post(route[1], form).want(http.StatusForbidden, "another site")
	}
	w.newWebClient().post("/operator/enter/"+filepath.Base(shopsLink), nil).want(http.StatusForbidden)
	w.newWebClient().post("/enter/"+filepath.Base(operatorsLink), url.Values{"shop": {"kavarna"}}).want(http.StatusForbidden)
	equal(t, "entries", len(w.entries()), before)
}

// shopPages returns the address of each of consoleShop's pages, with a query that can be added to.
func (w *world) shopPages(orderCode string) (paths []string) {
	// The first need a query. The shop has no list, and no chat is being connected.
	leftOut := regexp.MustCompile(`/new-|/lists/|/connect/`)
	for _, route := range w.shopRoutes() {
		if route[0] == http.MethodGet && !leftOut.MatchString(route[1]) {
			paths = append(paths, route[1]+"?of="+orderCode)
		}
	}
	for _, path := range []string{"/new-rule?", "/new-rule?template=unpaid-order", "/rules/big-order?", "/destinations/erp?", "/destinations/boss?", "/sources/eshop?"} {
		paths = append(paths, consoleBase+path)
	}
	for name := range w.server.use.adapters.Sources {
		paths = append(paths, consoleBase+"/new-source?type="+name)
	}
	for name := range w.server.use.adapters.Channels {
		paths = append(paths, consoleBase+"/new-destination?type="+name)
	}
	return paths
}

func TestEveryPageComesInEachLanguageUnderAStrictPolicyAndWithoutSecrets(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(consoleShop)
	order := w.shop.PlaceOrder()
	w.inbox.Revoke(consoleSales)
	w.sell(7)
	w.drain()
	paths := w.shopPages(order.Code)
	for _, language := range []string{"cs", "sk", "en"} {
		for _, path := range paths {
			page := owner.get(path + "&lang=" + language).want(http.StatusOK)
			contains(t, page.header.Get("Content-Security-Policy"), "default-src 'none'; script-src 'self'; style-src 'self'", "frame-ancestors 'none'")
			lacks(t, page.body, "CANARY", agovenaSecret, erpSecret, w.shop.PrivateToken(), " style=", "<style", "<script>", " onclick=", `src="http`, "anglicky")
			if strings.HasPrefix(page.header.Get("Content-Type"), "text/html") {
				contains(t, page.body, `<html lang="`+language+`">`)
			}
		}
	}
}

func TestAnOversizedFormIsRefused(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole("shop: kavarna\n")
	huge := url.Values{"name": {strings.Repeat("x", 257<<10)}}
	owner.post(w.server.url+consoleBase+"/settings", huge).want(http.StatusRequestEntityTooLarge, "256 kB")
	owner.post(w.server.url+"/sign-in", huge).want(http.StatusRequestEntityTooLarge)
}

func TestBehindHTTPSAndAPathCookiesAreHostOnlyAndLinksKeepThePath(t *testing.T) {
	w := sqliteWorld(t)
	w.settings.PublicURL = "https://notify.example/hub"
	w.start()
	w.apply(rivalShop)
	c := w.newWebClient()
	c.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	c.header.Set("Origin", "https://notify.example")
	path := strings.TrimPrefix(strings.TrimSpace(w.run("login", "rival")), w.settings.PublicURL)
	contains(t, c.get(path).body, `href="/hub/assets/base.css`)
	entered := c.post(path, nil)
	equal(t, "where it leads", entered.header.Get("Location"), "/hub/shops/rival")
	contains(t, entered.header.Get("Set-Cookie"), "__Host-notify_session_rival=", "Path=/;", "HttpOnly", "Secure", "SameSite=Lax")
}

func TestNoAddressNameLinkOrTokenIsReadableInTheDatabaseOrTheLog(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(consoleShop)
	owner.post(consoleBase+"/settings/colleagues", url.Values{"email": {"colleague@example.com"}})
	owner.post(consoleBase+"/new-destination", url.Values{"type": {"email"}, "to": {"reader@example.com"}})
	owner.post(w.mailedLink("reader@example.com", 1, "/confirm/"), nil).want(http.StatusOK)
	link := w.mailedLink("colleague@example.com", 1, "/enter/")
	invitation := must(url.Parse(strings.TrimSpace(w.run("invite", "invited@example.com"))))(t)
	hidden := []string{
		"@example.com", "Bookkeeping", filepath.Base(link), filepath.Base(invitation.Path),
		only(t, owner.client.Jar.Cookies(must(url.Parse(w.publicURL))(t))).Value,
		strings.TrimSpace(w.run("token", "create", "--shop", "kavarna", "--name", "Bookkeeping")),
	}
	w.stop()
	lacks(t, w.output.String()+w.databaseBytes(), hidden...)
}
