package main

import (
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"notify/adapters/sandbox/inbox"
	"notify/ports/cli"
)

const apiBase = "/api/v1/shops/kavarna"

type apiClient struct{ *webClient }

func (w *world) apiWith(token string) apiClient {
	c := w.newWebClient()
	c.header.Set("Authorization", "Bearer "+token)
	return apiClient{c}
}

func (w *world) apiFor(shop string) apiClient {
	w.t.Helper()
	printed := w.run("token", "create", "--shop", shop)
	token := shownToken(w.t, webPage{body: printed})
	equal(w.t, "what `notify token create` prints", printed, token+"\n")
	return w.apiWith(token)
}

func shownToken(t testing.TB, page webPage) string {
	t.Helper()
	return only(t, regexp.MustCompile(`ntf_\w+`).FindAllString(page.body, -1))
}

type apiReply struct {
	page webPage
	body string
}

// call takes a path under kavarna's, and callAt a whole one.
func (c apiClient) call(method, path, body string) apiReply {
	c.w.t.Helper()
	return c.callAt(method, apiBase+path, body)
}

func (c apiClient) callAt(method, path, body string) apiReply {
	c.w.t.Helper()
	page := c.send(method, path, "application/json", strings.NewReader(body))
	lacks(c.w.t, page.body, "CANARY", agovenaSecret, erpSecret)
	if page.status >= http.StatusBadRequest {
		equal(c.w.t, "the type of a refusal", page.header.Get("Content-Type"), "application/problem+json")
	}
	return apiReply{page, page.body}
}

func (r apiReply) status(want int, texts ...string) apiReply {
	r.page.c.w.t.Helper()
	contains(r.page.c.w.t, r.page.want(want).body, texts...)
	return r
}

type apiList struct {
	Items      []struct{ ID, Type, Status string }
	NextCursor string `json:"next_cursor"`
}

func (r apiReply) list() apiList {
	return only(r.page.c.w.t, jsonLines[apiList](r.page.c.w.t, r.status(http.StatusOK).body))
}

func TestEveryOperationIsDescribedAndClosedToAllButItsOwnKindOfToken(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(consoleShop)
	w.apply(rivalShop)
	order := w.shop.PlaceOrder()
	w.settle()
	description := w.newWebClient().get("/api/v1/openapi.json").want(http.StatusOK).body
	document := must(openapi3.NewLoader().LoadFromData([]byte(description)))(t)
	if err := document.Validate(w.ctx); err != nil {
		t.Error(err)
	}

	rival, own := w.apiFor("rival"), w.apiFor("kavarna")
	session := w.apiWith(owner.client.Jar.Cookies(owner.get("/").url)[0].Value)
	operator, onPage := w.apiForOperator(), w.signInAsOperator()
	nobodies := []apiClient{
		{w.newWebClient()}, {owner}, session, w.apiWith("ntf_made_up"), {onPage}, w.apiWith(onPage.client.Jar.Cookies(onPage.get("/operator").url)[0].Value),
	}
	fill := strings.NewReplacer(
		"{shop}", "kavarna", "rules/{id}", "rules/new-orders", "destinations/{id}", "destinations/sales", "sources/{id}", "sources/billing",
		"log/{id}", "log/"+w.entries("webhook.received")[0].ID, "deliveries/{id}", "deliveries/"+w.deliveries()[0].ID, "{id}", "none", "{version}", "1", "/variables", "/variables?events=order.paid",
	)
	before, walked := len(w.entries()), 0
	for pattern, item := range document.Paths.Map() {
		for method, operation := range item.Operations() {
			path := fill.Replace(pattern)
			allowed, others := own, []apiClient{rival, operator}
			if !strings.HasPrefix(path, apiBase) {
				allowed, others = operator, []apiClient{rival, own}
				equal(t, "who may call "+pattern, *operation.Security, openapi3.SecurityRequirements{{"operator": {}}})
			}
			for _, nobody := range nobodies {
				nobody.callAt(method, path, "{}").status(http.StatusUnauthorized)
			}
			for _, other := range others {
				other.callAt(method, path, "{}").status(http.StatusForbidden)
			}
			if walked++; method != http.MethodGet {
				continue
			}
			lacks(t, rival.get(strings.Replace(path, "kavarna", "rival", 1)).body, order.Code, "agovena", "slack", "Kavárna")
			var answer any
			if body := allowed.callAt(method, path, "").status(http.StatusOK).body; json.Unmarshal([]byte(body), &answer) == nil {
				if err := operation.Responses.Status(http.StatusOK).Value.Content.Get("application/json").Schema.Value.VisitJSON(answer); err != nil {
					t.Errorf("GET %s is not as described: %v", pattern, err)
				}
			}
		}
	}
	if walked < 45 {
		t.Errorf("only %d operations were found", walked)
	}
	equal(t, "entries", len(w.entries()), before)
	own.call("GET", "/nothing", "").status(http.StatusNotFound)
	own.call("PATCH", "/rules/new-orders", "{}").status(http.StatusMethodNotAllowed)
}

func TestAShopIsSetUpThroughTheAPI(t *testing.T) {
	eachEngine(t, func(_ *testing.T, w *world) {
		w.start()
		w.apply("shop: kavarna\n")
		c := w.apiFor("kavarna")
		c.call("GET", "/rules", "").status(http.StatusOK, `"items":[]`)
		c.call("PUT", "", `{"name":"Kavárna","language":"cs","timezone":"Europe/Prague"}`).status(http.StatusOK, "Kavárna")
		c.call("PUT", "", `{"name":"Kavárna","language":"cs","timezone":"Europe/Prague","retention":"soon"}`).status(http.StatusUnprocessableEntity, "body.retention")
		c.call("PUT", "", `{"name":"Kavárna","language":"cs","timezone":"Europe/Prague","retention":"3d"}`).status(http.StatusOK, `"retention":"72h"`)
		source := `{"id":"billing","type":"agovena","secret":"` + agovenaSecret + `"}`
		c.call("POST", "/sources", source).status(http.StatusCreated, w.publicURL+agovenaPath)
		c.call("POST", "/sources", source).status(http.StatusConflict, "taken")
		c.call("PUT", "/destinations/sales", `{"type":"slack","url":"${SLACK_sales}"}`).status(http.StatusUnprocessableEntity, `"location":"body.url"`)
		c.call("PUT", "/destinations/sales", `{"type":"slack","url":"CANARY","ulr":1}`).status(http.StatusUnprocessableEntity, "body.ulr")
		c.call("PUT", "/destinations/sales", `{"url":"CANARY"`).status(http.StatusBadRequest)
		c.call("PUT", "/destinations/sales", `{"type":"slack","url":"`+w.inbox.SlackURL(consoleSales)+`"}`).status(http.StatusCreated)
		c.call("PUT", "/destinations/sales", c.call("GET", "/destinations/sales", "").body).status(http.StatusOK)
		c.call("POST", "/destinations/sales/test", "").status(http.StatusOK, `"delivered":true`)
		c.call("POST", "/rules", `{"id":"new","events":["order.create"],"to":["sales"]}`).status(http.StatusUnprocessableEntity, "body.events[0]", "did you mean")
		c.call("POST", "/rules", `{"id":"new","template":"new-order","to":["sales"]}`).status(http.StatusCreated, `"version":1`)
		w.sell(1)
		w.drain()
		announced := titles(w.received(consoleSales))[1]
		draft := `{"template":"new-order"}`
		c.call("POST", "/rules/preview", draft).status(http.StatusOK, `"entry":"`+w.entries("event.raised")[0].ID+`"`, announced)
		c.call("POST", "/rules/backtest", draft).status(http.StatusOK, `"matched":1`)

		read := c.call("GET", "/rules/new", "")
		c.header.Set("If-Match", read.page.header.Get("ETag"))
		c.call("PUT", "/rules/new", strings.Replace(read.body, "new-order", "order-paid", 1)).status(http.StatusOK, `"version":2`)
		c.call("PUT", "/rules/new", read.body).status(http.StatusPreconditionFailed)
		c.call("DELETE", "/rules/new", "").status(http.StatusPreconditionFailed)
		c.header.Del("If-Match")
		c.call("PUT", "/rules/other", read.body).status(http.StatusUnprocessableEntity, "body.id")
		c.call("POST", "/rules/new/versions/1/restore", "").status(http.StatusOK, "new-order", `"version":3`)
		c.call("GET", "/rules/new/versions?limit=1", "").status(http.StatusOK, `"by":"API token (API)"`, "next_cursor")
		c.call("DELETE", "/destinations/sales", "").status(http.StatusConflict, "only destination")

		file := strings.Replace(c.call("GET", "/file", "").body, "new-order", "sold-out", 1)
		c.call("PUT", "/file?dry_run=true", file).status(http.StatusOK, `"fields":["template"]`)
		c.call("PUT", "/file", file+"  - {id: x}\n").status(http.StatusUnprocessableEntity, "line ", "body.rules[1]")
		c.call("PUT", "/file", file).status(http.StatusOK, `"fields":["template"]`, "no source of this shop can fire")
		c.call("DELETE", "/rules/new", "").status(http.StatusNoContent)
		c.call("GET", "/rules/new", "").status(http.StatusNotFound)
	})
}

func TestTheLogAndDeliveriesArePagedByCursorAndReplayed(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.start()
		w.apply(agovenaShop + everythingToERP)
		c := w.apiFor("kavarna")
		w.inbox.Script("erp", inbox.Behaviour{Status: http.StatusBadRequest})
		w.settings.RetryDelays = nil
		w.restart()
		for id := range int64(3) {
			w.sell(id + 1)
		}
		w.settle()
		walk := func(path string) (ids []string) {
			for cursor := "0"; cursor != ""; {
				page := c.call("GET", path+"&limit=2&cursor="+cursor, "").list()
				for _, item := range page.Items {
					ids = append(ids, item.ID)
				}
				cursor = page.NextCursor
			}
			return ids
		}
		logged := mapped(w.entries(), func(entry loggedEntry) string { return entry.ID })
		equal(t, "oldest first", walk("/log?order=oldest"), logged)
		slices.Reverse(logged)
		equal(t, "newest first", walk("/log?order=newest"), logged)
		webhooks := walk("/log?type=webhook.received")
		equal(t, "webhooks", len(webhooks), 3)
		c.call("GET", "/log/"+webhooks[0], "").status(http.StatusOK, `"body":"{`)
		c.call("GET", "/log?type=webhook.recieved", "").status(http.StatusUnprocessableEntity, "did you mean")
		c.call("GET", "/deliveries?status=failed", "").status(http.StatusUnprocessableEntity)

		failed := walk("/deliveries?status=dead_letter,skipped&destination=erp")
		equal(t, "dead letters", len(failed), 3)
		w.inbox.Fix("erp")
		c.call("POST", "/deliveries/"+failed[0]+"/replay", "").status(http.StatusOK, `"queued":1`)
		c.call("POST", "/deliveries/replay", "").status(http.StatusOK, `"queued":2`)
		c.call("POST", "/deliveries/replay", `{"statuses":["skipped"]}`).status(http.StatusOK, `"queued":0`)
		w.settle()
		equal(t, "delivered", walk("/deliveries?status=delivered"), failed)
	})
}

func TestATokenIsListedAndRevokedByCommand(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	w.apply("shop: kavarna\n")
	c := w.apiFor("kavarna")
	second := w.apiWith(shownToken(t, c.call("POST", "/tokens", `{"name":"second"}`).status(http.StatusCreated).page))
	listed := w.run("token", "list", "--shop", "kavarna", "--json")
	lacks(t, listed+c.call("GET", "/tokens", "").body, "ntf_")
	for _, token := range jsonLines[struct{ ID, Name string }](t, listed) {
		if token.Name == "second" {
			w.run("token", "revoke", "--shop", "kavarna", token.ID)
		}
	}
	second.call("GET", "", "").status(http.StatusUnauthorized)
	c.call("GET", "", "").status(http.StatusOK)
	for _, args := range [][]string{{"token", "revoke", "--shop", "kavarna", "none"}, {"token", "create", "--shop", "none"}, {"login", "none"}} {
		got := w.try(args...)
		equal(t, strings.Join(args, " "), result{status: got.status, stdout: got.stdout}, result{status: cli.Failed})
	}
}

func TestIfMatchStarChangesOnlyWhatExists(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	w.apply(consoleShop)
	c := w.apiFor("kavarna")
	c.header.Set("If-Match", "*")
	for _, part := range []struct{ list, existing, body string }{
		{"/sources/", "billing", `{"type":"agovena","secret":"another-secret-for-tests"}`},
		{"/destinations/", "boss", `{"type":"email","to":["boss@example.com"]}`},
		{"/rules/", "big-order", `{"template":"new-order","to":["sales"]}`},
	} {
		c.call("PUT", part.list+"missing", part.body).status(http.StatusPreconditionFailed, "does not exist")
		c.call("DELETE", part.list+"missing", "").status(http.StatusNotFound)
		c.call("PUT", part.list+part.existing, part.body).status(http.StatusOK)
	}
	c.call("DELETE", "/rules/big-order", "").status(http.StatusNoContent)
	c.call("POST", "/rules/big-order/versions/1/restore", "").status(http.StatusPreconditionFailed)
	c.call("PUT", "", c.call("GET", "", "").body).status(http.StatusOK)
	c.call("PUT", "/file", c.call("GET", "/file", "").body).status(http.StatusOK)
}
