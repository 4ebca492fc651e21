package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"notify/adapters/sandbox/shoptetsim"
)

func (b browserTab) goTo(address string) {
	b.t.Helper()
	b.do(chromedp.Navigate(address))
}

func (b browserTab) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b browserTab) comesTrue(condition string) {
	b.t.Helper()
	if err := b.waitUntil(condition); err != nil {
		shown, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](`location.href + "\n" + document.querySelector("main").innerText`))
		b.t.Fatalf("never true: %s\n%s", condition, shown)
	}
}

// shows waits until a field has the value or, for a list, the label.
func (b browserTab) shows(selector, value string) {
	b.t.Helper()
	b.comesTrue(fmt.Sprintf(`(field => (field.selectedOptions?.[0].label ?? field.value) == %q && !field.form.inert)(document.querySelector(%q))`, value, selector))
}

// addRow fills in the empty row, which is the nth.
func (b browserTab) addRow(kind string, n int, variable, operator, value string) {
	b.t.Helper()
	part := func(name string, n int) string { return fmt.Sprintf("#%s-%s-%d", kind, name, n) }
	b.choose(part("field", n), variable)
	b.do(chromedp.WaitVisible(chromedp.CSS(part("field", n+1))))
	b.holds(`!!(window.drawn = document.getElementById("draft"))`)
	b.choose(part("operator", n), operator)
	b.comesTrue(`!drawn.isConnected`)
	b.typeIn(part("value", n), value)
}

func TestInABrowserRowsSayWhichItemsTheyAreAboutAndOpenAgain(t *testing.T) {
	w := sqliteWorld(t)
	b := w.browseConsole(consoleShop)
	w.shop.Place(mixedOrder())
	w.drain()
	b.goTo(w.publicURL + consoleBase + "/new-rule")
	b.typeIn("#f-name", "Velké balení")
	b.addRow("clause", 0, "Item's code", "is", "a")
	b.sees("#estimate", "would have fired once")
	b.addRow("clause", 1, "Item's quantity", "is at least", "5"+kb.Enter)
	b.sees("#estimate", "would not have fired")
	b.shows("#clause-which-1", "and for that same item:")
	lacks(t, w.run("export", "kavarna"), "Velké balení")

	b.choose("#clause-which-1", "for at least one item")
	b.sees("#estimate", "would have fired once")
	b.addRow("clause", 2, "Item's name", "does not contain", "kava")
	b.sees("#estimate", "would not have fired")
	b.click("#narrowing summary")
	b.addRow("item", 0, "Item's supplier", "is", "acme")
	b.fitsAsItIs()
	b.open("#save")
	b.goTo(w.publicURL + consoleBase + "/rules/velke-baleni")
	for i, which := range []string{"for at least one item:", "for at least one item:", "for every item:"} {
		b.shows(fmt.Sprintf("#clause-which-%d", i), which)
	}
	b.shows("#item-value-0", "acme")
	b.shows("#clause-operator-2", "does not contain")
	equal(t, "a draft is left after saving", b.holds(`!!document.getElementById("draft-notice") || localStorage.length > 0`), false)
}

func (b browserTab) fitsAsItIs() {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(360, 740))
	equal(b.t, "on a phone", must(chromedp.Run(b.ctx, chromedp.Evaluate[string](phoneFaults)))(b.t), "")
	b.do(chromedp.EmulateViewport(1280, 900))
}

func TestInABrowserAMendedMistakesBannerGoesAndBackMakesNoSecondRule(t *testing.T) {
	w := sqliteWorld(t)
	b := w.browseConsole(consoleShop)
	b.goTo(w.publicURL + consoleBase + "/new-rule?template=order-paid")
	b.addRow("clause", 0, "Total", "is more than", "5.000")
	b.typeIn(`[name="message.title"]`, "Paid {{ x }}")
	b.open("#save")
	b.sees("#mistakes", "thousands or a fraction")
	b.typeIn("#clause-value-0", kb.End+",-")
	b.comesTrue(`document.querySelectorAll("#mistakes li").length == 1`)
	b.typeIn(`[name="message.title"]`, kb.End+strings.Repeat(kb.Backspace, len(" {{ x }}")))
	b.comesTrue(`!document.querySelector("#mistakes .banner, [aria-invalid]")`)
	b.open("#save")

	b.holds(`history.go(-2) === undefined`)
	b.shows("#clause-value-0", "5000")
	b.typeIn("#f-name", "Paid ones")
	b.open("#save")
	equal(t, "rules", strings.Count(w.run("export", "kavarna"), "template: order-paid"), 1)
}

func TestInABrowserThreeTemplatesAreBuiltThroughToAMessage(t *testing.T) {
	w := sqliteWorld(t)
	b := w.browseConsole(consoleShop)
	w.shop.Place(mixedOrder())
	w.drain()
	pick := func(template string) {
		b.goTo(w.publicURL + consoleBase + "/rules")
		b.open(`a[href$="template=` + template + `"]`)
	}
	pick("stuck-order")
	b.typeIn(`[name="params.status"]`, "vyrizuje se")
	b.choose(`[name="params.after"]`, "6 hours")
	b.open("#save")

	pick("supplier-items")
	equal(t, "the supplier is offered", b.holds(`[...document.querySelector('[name="params.supplier"]').list.options].some(o => o.value == "Acme")`), true)
	b.typeIn(`[name="params.supplier"]`, "Acme")
	b.sees(".pv-slack", "Hrnek")
	b.open("#save")

	pick("unpaid-list")
	b.click(`label:has([name="days"][value="thu"])`)
	b.fitsAsItIs()
	b.open("#save")

	w.advance(time.Minute)
	order := w.shop.Place(mixedOrder())
	w.advance(time.Minute)
	w.shop.SetStatus(order.Code, shoptetsim.StatusProcessing)
	said := func(text string) (found []string) {
		for _, message := range w.received(consoleSales) {
			if strings.Contains(message.Text, text) {
				found = append(found, message.Text)
			}
		}
		return found
	}
	// It is Tuesday morning.
	w.advance(24 * time.Hour)
	w.pass(time.Minute, 10*time.Second)
	goods := only(t, said("Your goods in order "+order.Code))
	contains(t, goods, "Hrnek")
	lacks(t, goods, "Káva")
	contains(t, only(t, said("has been “Vyřizuje se”")), order.Code)
	before := len(w.received(consoleSales))
	w.advance(24 * time.Hour)
	w.pass(time.Minute, 10*time.Second)
	list := only(t, w.received(consoleSales)[before:])
	contains(t, strings.ToLower(list.Text), "unpaid", order.Code)
	equal(t, "messages before Thursday", before, 4)
}
