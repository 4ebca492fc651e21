package main

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"notify/app/fleet"
)

func (w *world) apiForOperator() apiClient {
	w.t.Helper()
	return w.apiWith(strings.TrimSpace(w.run("token", "create", "--operator", "--name", "Billing")))
}

func (w *world) signInAsOperator() *webClient {
	w.t.Helper()
	c := w.newWebClient()
	c.get(strings.TrimSpace(w.run("login", "--operator"))).press("Sign in", nil).want(http.StatusOK)
	return c
}

func TestAShopIsCreatedSetUpAndLimitedThroughTheOperatorsAPI(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		const shop = "/api/v1/operator/shops/a"
		w.start()
		c, file := w.apiForOperator(), strings.Replace(fleetShop("a"), "${HTTP_a}", w.inbox.HTTPURL("a"), 1)
		c.callAt("GET", "/api/v1/shops", "").status(http.StatusOK, `"items":[]`)
		c.callAt("PUT", shop+"/file?dry_run=true", file).status(http.StatusOK, `"action":"added"`)
		for _, path := range []string{"/sign-in-link", "/reinstate"} {
			c.callAt("POST", shop+path, "").status(http.StatusNotFound)
		}
		for _, id := range []string{"", "Not an id", "a/b"} {
			c.callAt("POST", "/api/v1/shops", `{"shop":"`+id+`"}`).status(http.StatusUnprocessableEntity, `"location":"body.shop"`)
		}
		c.callAt("POST", "/api/v1/shops", `{"shop":"a","name":"First","owners":["A@example.com"]}`).status(http.StatusCreated, "no_source")
		c.callAt("POST", "/api/v1/shops", `{"shop":"a"}`).status(http.StatusConflict, "exists")
		c.callAt("PUT", "/api/v1/operator/shops/b/file", file).status(http.StatusUnprocessableEntity, "another shop")
		c.callAt("PUT", shop+"/file", file+"x: 1\n").status(http.StatusUnprocessableEntity, "line 8")
		c.callAt("PUT", shop+"/file", file).status(http.StatusOK, "new-orders")

		link := only(t, jsonLines[struct{ URL string }](t, c.callAt("POST", shop+"/sign-in-link", "").status(http.StatusCreated).body)).URL
		guest := w.newWebClient()
		guest.get(link).press("", nil).want(http.StatusOK, "Obchůdek a")
		guest.post("/shops/a/rules/new-orders/switch", url.Values{"on": {"false"}}).want(http.StatusOK)
		c.callAt("PUT", shop+"/file", file).status(http.StatusConflict, "rule new-orders")

		c.callAt("POST", shop+"/suspend", `{"reason":" "}`).status(http.StatusUnprocessableEntity)
		c.callAt("POST", shop+"/suspend", `{"reason":"Unpaid"}`).status(http.StatusOK, `"suspended":true`)
		guest.post("/shops/a/rules/new-orders/switch", url.Values{"on": {"true"}}).want(http.StatusForbidden, "Unpaid")
		c.callAt("PUT", shop+"/file?overwrite=true", file).status(http.StatusOK, "enabled")
		w.sellAll("a", 1, 2)
		equal(t, "sent while suspended", len(w.received("a")), 0)
		c.callAt("PUT", shop+"/quota", `{"messages":1}`).status(http.StatusOK, `"quota":1`)
		c.callAt("POST", shop+"/reinstate", "").status(http.StatusOK, `"suspended":false`)
		w.advance(2 * time.Second)
		c.callAt("GET", "/api/v1/operator/usage", "").status(http.StatusOK, `"events":2,"messages":1,"channels":{"http":1}`)
		c.callAt("GET", "/api/v1/operator/usage?month=March", "").status(http.StatusUnprocessableEntity, "2027-01")

		w.run("erase", "--shop", "a", "--whole-shop")
		equal(t, "who suspended the erased shop", only(t, w.entries("shop.suspended")).By, "Billing (operator)")
	})
}

func TestTheListIsPagedInTheAPIAndOnThePage(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	c := w.apiForOperator()
	var want, got []string
	for i := range 53 {
		want = append(want, fmt.Sprintf("shop-%02d", i))
		c.callAt("POST", "/api/v1/shops", `{"shop":"`+want[i]+`"}`).status(http.StatusCreated)
	}
	for cursor := "0"; cursor != ""; {
		page := only(t, jsonLines[struct {
			Items      []fleet.Summary
			NextCursor string `json:"next_cursor"`
		}](t, c.callAt("GET", "/api/v1/shops?status=attention&limit=20&cursor="+cursor, "").status(http.StatusOK, `"total":53`).body))
		got, cursor = append(got, mapped(page.Items, func(shop fleet.Summary) string { return shop.Shop })...), page.NextCursor
	}
	equal(t, "all pages", got, want)
	c.callAt("GET", "/api/v1/shops?q=shop-5&cursor=99", "").status(http.StatusOK, `"items":[]`, `"total":3`)

	operator := w.signInAsOperator()
	for _, path := range []string{"/operator?q=shop", "/operator/usage"} {
		lacks(t, operator.get(path).want(http.StatusOK, "1–50 of 53").follow(`\?[^"]*skip=50`).want(http.StatusOK, "shop-52").body, "shop-49")
	}
	operator.get("/operator?q=nothing&skip=-4&status=odd").want(http.StatusOK, "No shop matches")
}

func TestTheOperatorsCredentialsEnd(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.start()
		w.apply(fleetShop("a"))
		c := w.apiForOperator()
		w.apiFor("a")
		token := only(t, jsonLines[struct{ ID, Name string }](t, w.run("token", "list", "--operator", "--json")))
		equal(t, "its name", token.Name, "Billing")
		w.mustFailSaying([]string{"token", "revoke", "--shop", "a", token.ID})
		c.callAt("GET", "/api/v1/shops", "").status(http.StatusOK)
		w.run("token", "revoke", "--operator", token.ID)
		c.callAt("GET", "/api/v1/shops", "").status(http.StatusUnauthorized)

		link, first, thief := strings.TrimSpace(w.run("login", "--operator")), w.newWebClient(), w.newWebClient()
		page := first.get(link).press("Sign in", nil).want(http.StatusOK, "Obchůdek a")
		w.newWebClient().post(link, nil).want(http.StatusForbidden)
		thief.header.Set("Cookie", only(t, first.client.Jar.Cookies(page.url)).String())
		thief.get("/operator").want(http.StatusOK)
		page.press("Sign out", nil)
		thief.get("/operator").want(http.StatusForbidden)

		second := w.signInAsOperator()
		w.advance(12*time.Hour + time.Second)
		second.get("/operator").want(http.StatusForbidden)
	})
}

func TestTheOperatorsPageOpensSuspendsAndLimitsAShop(t *testing.T) {
	w := sqliteWorld(t)
	owner, operator := w.openConsole(consoleShop), w.signInAsOperator()
	w.apply(rivalShop)
	page := operator.get("/operator").follow("/operator/shops/kavarna").want(http.StatusOK, "owner@example.com")
	page.press("Suspend", nil).want(http.StatusUnprocessableEntity, "Give a reason")
	page.press("quota", url.Values{"messages": {"many"}}).want(http.StatusUnprocessableEntity, "whole number")
	page = page.press("quota", url.Values{"messages": {"5000"}}).want(http.StatusOK, "0 of 5,000")
	page = page.press("Suspend", url.Values{"reason": {"<b>Unpaid</b>"}}).want(http.StatusOK, "<b>Unpaid</b>")
	equal(t, "suspended", only(t, w.listed("--search", "kavarna")).Suspended, true)
	page = page.press("Reinstate", nil).press("quota", url.Values{"messages": {""}}).want(http.StatusOK, "healthy")
	lacks(t, page.text(), "5,000")

	equal(t, "signed in to the shop before opening it", operator.signedIn("kavarna"), false)
	equal(t, "where opening leads", page.press("Open its console", nil).want(http.StatusOK).url.Path, consoleBase)
	equal(t, "signed in to another", operator.signedIn("rival"), false)
	owner.get(consoleBase+"/settings/changes").want(http.StatusOK, "The operator opened this shop's console")
	operator.post("/operator/shops/none/open", nil).want(http.StatusNotFound, "Back to the shops")
	w.advance(12*time.Hour + time.Second)
	equal(t, "signed in half a day later", operator.signedIn("kavarna"), false)
}

func TestInABrowserTheOperatorFindsAShopSuspendsItAndOpensIt(t *testing.T) {
	w := sqliteWorld(t)
	b := w.openBrowser()
	w.start()
	w.apply(consoleShop)
	w.apply(rivalShop)
	w.sell(1)
	b.do(chromedp.Navigate(strings.TrimSpace(w.run("login", "--operator"))))
	b.open("main button")
	b.enter("[name=q]", "mostu")
	b.open("a.cover")
	b.typeIn("#f-reason", "Unpaid")
	b.open("button.destroy")
	b.sees("main", "Reinstate")
	for _, path := range []string{"/operator", "/operator/usage", "/operator/shops/rival", "/operator/shops/kavarna"} {
		b.fitsAPhone(w.publicURL + path)
	}
	b.open(".head button")
	b.sees("main", "Unpaid")
}
