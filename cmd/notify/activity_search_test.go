package main

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/sandbox/vendors"
)

func TestANumberIsFoundAsPeopleTypeIt(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		owner := w.openConsole(shoptetShop + `  - {id: store, type: shopify, secret: ` + agovenaSecret + `}` + everythingToERP)
		for _, code := range []string{"2026000101", "2025000101", "OBJ-26-0104"} {
			order := w.shop.SampleOrder()
			order.Code = code
			w.shop.Place(order)
			w.settle()
		}
		sale := vendors.Shopify{}.Sale(1001, agovenaSecret, w.clock.Now())
		w.post("/webhooks/kavarna/store", sale.Header, sale.Body)
		w.mustRebuildAndVerify()
		api := w.apiFor("kavarna")

		for typed, number := range map[string]string{
			"#1001": "#1001", "1001": "#1001", "Order no. 1001": "#1001", "2026 000 101": "2026000101", "č. 2026000101": "2026000101",
			"Objednávka Č.2026\u00a0000101.": "2026000101", "obj-26-0104": "OBJ-26-0104", "č. obj 26/0104": "OBJ-26-0104",
			"2026000101 Novák": "2026000101", "Nová objednávka 2026 000 101": "2026000101", "Jana OBJ-26-0104": "OBJ-26-0104",
		} {
			page := owner.search(typed).want(http.StatusOK, "The whole story of "+number)
			equal(t, "rows for "+typed, len(page.rows()), 1)
			contains(t, w.run("log", "--order", typed), number+": order.created")
			api.call("GET", "/search?q="+url.QueryEscape(typed), "").status(http.StatusOK, `"matches":[{"subject":"`+number+`"`, `"delivered"`)
			api.call("GET", "/log?subject="+url.QueryEscape(typed), "").status(http.StatusOK, `"subject":"`+number+`"`)
		}

		equal(t, "rows", len(owner.search("000101").want(http.StatusOK, "No number is exactly", "2025000101 2026000101").rows()), 2)
		api.call("GET", "/search?q=0101", "").status(http.StatusOK, `"matches":[]`, `"candidates":["2025000101","2026000101"]`)
		contains(t, w.try("log", "--order", "101").stderr, "2025000101", "2026000101")
		contains(t, w.run("log", "--order", "0104"), "OBJ-26-0104: order.created")
		for _, typed := range []string{"01", "102", "%", "___", "č.", "\x00\xff"} {
			owner.search(typed).want(http.StatusOK, "Notify has not heard of")
		}
		w.apply(rivalShop)
		lacks(t, w.try("log", "--shop", "rival", "--order", "101").stderr, "2026000101")
	})
}

func TestASearchThatFindsNothingNamesTheGapsOfItsTime(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		owner := w.openConsole(consoleShop)
		lacks(t, owner.search("555").text(), "may have been missed")
		w.post(agovenaPath, nil, []byte("unsigned"))
		w.restart() // which logs the refusal
		unreadable := w.shop.Sign(w.publicURL+shoptetPath, []byte("{"))
		w.post(shoptetPath, unreadable.Header(), unreadable.Body)
		w.advance(time.Hour)
		w.apply(strings.Replace(consoleShop, "type: agovena,", "type: agovena, enabled: false,", 1))
		w.advance(48 * time.Hour)
		w.apply(consoleShop)
		owner = w.signInTo("kavarna")

		const refused, unread, off = "Webhooks refused for the source “billing”: 1", "Unreadable webhooks from “eshop”: 1", "“billing” was switched off"
		owner.search("555").want(http.StatusOK, refused, unread, "11:00 – today 11:00 The source "+off)
		contains(t, w.try("log", "--order", "555").stderr, refused, unread, off)
		w.apiFor("kavarna").call("GET", "/search?q=555", "").status(http.StatusOK, refused, unread, off)
		lacks(t, owner.activity("q=555&from=2026-03-11&to=2026-03-11").want(http.StatusOK, off).text(), refused, unread)
		lacks(t, owner.activity("q=555&to=2026-03-09").text(), refused, unread, off)

		w.shop.Fail(shoptetsim.Failure{Status: http.StatusUnauthorized})
		w.restart()
		owner.search("555").want(http.StatusOK, "Since today 11:00 The source “eshop” was not working")
	})
}

func TestTheReleasedStoreIsSearchedAndKeepsItsAmounts(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.restoreCommittedStore()
		w.apply(committedShop)
		w.inbox.ExpectSecret("erp", erpSecret)
		migrated := w.projectionRows()
		w.run("rebuild")
		equal(t, "the rebuilt projections", w.projectionRows(), migrated)

		w.start()
		owner := w.signInTo("kavarna")
		owner.search("ord 1").want(http.StatusOK, "erp · Failed", "owner · Held")
		owner.search("000002").want(http.StatusOK, "2026000002")
		owner.activity("").want(http.StatusOK, "Digest: gathered", "A notice from Notify Nepodařilo se doručit 1 zprávu")

		w.sell(9)
		w.advance(time.Hour)
		amounts := func() (found []string) {
			for _, line := range w.signInTo("kavarna").export("event=order.created") {
				if line[2] == "ORD-1" || line[2] == "ORD-9" {
					found = append(found, line[4]+" "+line[5])
				}
			}
			return found
		}
		before := amounts()
		w.apply("retention: 1d" + committedShop)
		w.advance(48 * time.Hour)
		lacks(t, w.readablePayloads(), "Jana Nováková")
		equal(t, "amounts", amounts(), before)
		contains(t, strings.Join(before, " "), "1210.50 CZK")
		w.signInTo("kavarna").search("ORD-1").want(http.StatusOK, "1,210.50").follow(eventLink).want(http.StatusOK, "1,210.50")
		w.mustRebuildAndVerify()
	})
}
