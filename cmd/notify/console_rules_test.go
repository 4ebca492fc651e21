package main

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
)

func TestARuleIsBuiltPreviewedAndSavedWithoutJavaScript(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(consoleShop)
	gift := w.shop.SampleOrder()
	gift.Note = `A "GIFT", please`
	gift = w.shop.Place(gift)
	w.drain()
	plain := w.shop.SampleOrder()
	plain.Note = ""
	w.shop.Place(plain)
	w.drain()

	draft := owner.get(consoleBase+"/new-rule").want(http.StatusOK, "would have fired 2 times in the last week").press("Another condition", url.Values{
		"name": {"Dárky"}, "message.title": {"Wrap {{ order.number }}"},
		"clause_field": {"order.note", "order.total"}, "clause_operator": {"contains", "at_least"}, "clause_value": {`"gift"`, "1,5"},
	}).want(http.StatusOK, "Wrap "+gift.Code, "would have fired once", "Matched")
	contains(t, draft.body, "pv-slack", "pv-discord", "pv-email")
	equal(t, "messages sent by previews", len(w.inbox.Messages()), 2)

	expression := draft.press("write an expression", nil).want(http.StatusOK, `fold(order.note) contains fold("\"gift\"") && order.total >= 1.5`)
	rich := expression.press("Back to simple", url.Values{"when": {"hour(event.at) > 3"}}).want(http.StatusOK, "hour(event.at) > 3")
	contains(t, rich.mistakeAt("when"), "cannot be shown as simple conditions")
	expression.press("Back to simple", nil).press("Save the rule", nil).want(http.StatusOK, "The rule is saved", "does not supply")
	owner.get(consoleBase+"/rules").want(http.StatusOK, "Dárky", `Customer's note contains “"gift"” and Total is at least 1.5`)

	again := w.shop.SampleOrder()
	again.Note = `"Gift"`
	again = w.shop.Place(again)
	w.drain()
	contains(t, strings.Join(titles(w.received(consoleSales)), "\n"), "Wrap "+again.Code)
	contains(t, w.try("apply", w.file(consoleShop)).stderr, "rule darky", "--overwrite")
}

func TestAMistakeStaysBesideItsFieldInTheOwnersLanguageAndNothingTypedIsLost(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(consoleShop)
	page := owner.get(consoleBase+"/rules/big-order?lang=cs").press("Uložit pravidlo", url.Values{
		"message.title": {"{{ order.totl }}"}, "message.body": {"\r\nprvní </textarea>\r\n\r\n{% if order.paid %}"}, "message.link": {"www.example.com"},
		"params.threshold": {"5.000"}, "params.currency": {"koruny"}, "to": nil, "mention_id": {"@eva"},
		"clause_field": {"order.total", "order.note"}, "clause_operator": {"more", "contains"}, "clause_value": {"hodně", ""},
	}).want(http.StatusUnprocessableEntity, "Zatím neuloženo", "první </textarea>")
	for field, text := range map[string]string{
		"message.title": "nemysleli jste „order.total“?", "message.body": "blok „if“ není ukončený", "message.link": "https://", "params.threshold": "tisíce",
		"params.currency": "kód měny", "to": "alespoň jeden cíl", "clause-0": "není číslo", "clause-1": "Doplňte hodnotu", "mentions": "není ID",
	} {
		contains(t, page.mistakeAt(field), text)
	}
	lacks(t, page.text(), "anglicky")
	contains(t, page.body, `value="{{ order.totl }}"`, `value="hodně"`, `value="5.000"`, `value="@eva"`)
	equal(t, "versions", len(w.entries("rule.changed")), 2)
}

func TestSavingARuleUntouchedChangesNothing(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(consoleShop + `
  - {id: a, events: ["*", "shoptet/brand:create"], digest: 7m, urgent: true, enabled: false, to: [sales, erp]}
  - {id: b, template: unpaid-order, params: {after: 7d}, to: [sales], mentions: [{channel: discord, role: "803511102246789"}]}
  - {id: c, template: daily-summary, params: {at: "18:30"}, to: [boss]}
  - {id: d, events: [silence.no_orders], silence: 5h, to: [boss]}
  - {id: e, events: [order.created], when: 'order.paid && order.total > 1 || order.note == "a && b"', to: [boss]}
  - {id: f, template: big-order, events: [order.paid], when: order.total > params.threshold * 2, to: [boss]}
  - {id: g, template: unpaid-order, wait: 48h, urgent: false, to: [sales]}
  - id: h
    events: [order.paid, order.created]
    when: order.total >= 5000 && order.currency == "CZK" && !order.paid
    wait: 90m
    to: [boss, sales]
    message:
      body: |
        one
          two
      color: "#2EB67D"
      fields: [{name: Note, value: "{{ order.note }}\nend"}]
`)
	before := w.run("export", "kavarna")
	for _, id := range strings.Fields("big-order a b c d e f g h") {
		owner.get(consoleBase+"/rules/"+id).press("Save the rule", nil).want(http.StatusOK, "The rule is saved")
	}
	equal(t, "the shop file", w.run("export", "kavarna"), before)
}

func TestAConditionAddedToAReadyRuleKeepsItsOwn(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(consoleShop)
	w.shop.PlaceOrder()
	w.drain()
	owner.get(consoleBase+"/rules/big-order").press("Save the rule", url.Values{"clause_field": {"order.number"}, "clause_operator": {"filled"}})
	page := owner.get(consoleBase+"/rules/big-order").want(http.StatusOK, "would not have fired", "Not true: Total is at least 900000")
	contains(t, page.body, `<option value="filled" selected>`)
	page.press("Start from the ready message", url.Values{"params.threshold": {"1"}}).want(http.StatusOK, "would have fired once", "order.items")
}

func TestTwoEditorsDoNotOverwriteEachOtherUnawaresAndAVersionCanBeRestored(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		anna, path := w.openConsole(consoleShop), consoleBase+"/rules/new-orders"
		annas, petrs := anna.get(path), w.signInTo("kavarna").get(path)
		other, asked := anna.get(consoleBase+"/rules/big-order"), anna.get(path+"/remove")
		annas.press("Save the rule", url.Values{"message.title": {"Anna's"}}).want(http.StatusOK)
		other.press("Save the rule", url.Values{"urgent": {"true"}}).want(http.StatusOK, "The rule is saved")

		warned := petrs.press("Save the rule", url.Values{"message.title": {"Petr's"}}).want(http.StatusConflict, "someone else has changed this")
		contains(t, w.run("export", "kavarna"), "Anna's")
		warned.press("Save the rule", nil).want(http.StatusOK)
		history := anna.get(path+"/history").want(http.StatusOK, "Version 3 In force", "Petr's", "Anna's", "Version 1")

		asked.press("Yes, remove it", nil).want(http.StatusConflict)
		anna.get(path).follow(`[^"]*/remove`).press("Yes, remove it", nil).want(http.StatusOK, "Removed.")
		history.press("Restore this version", nil).want(http.StatusConflict)
		anna.get(consoleBase+"/settings/changes").follow(`[^"]*/history`).press("Restore this version", url.Values{"version": {"2"}}).want(http.StatusOK, "restored")
		contains(t, w.run("export", "kavarna"), "Anna's")
		anna.get(path+"/history").want(http.StatusOK, "Version 5 In force")
	})
}

func TestATitleOfSeveralLinesSurvivesAnEditOfSomethingElse(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(consoleShop + `  - {id: a, events: [order.created], to: [sales], message: {title: "Order\n{{ order.number }}"}}` + "\n")
	// A browser drops the line ends from a one-line field.
	owner.get(consoleBase+"/rules/a").press("Save the rule", url.Values{"urgent": {"true"}, "message.title": {"Order{{ order.number }}"}}).want(http.StatusOK)
	w.apiFor("kavarna").call("GET", "/rules/a", "").status(http.StatusOK, `"urgent":true`, `"Order\n{{ order.number }}"`)
}
