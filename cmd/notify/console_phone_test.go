package main

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// phoneFaults lists what is too wide for the screen, too small to press or too small to read.
// A link in a sentence or stretched over its row, a chart's bar and a drawing of a vendor's message are left out.
const phoneFaults = `(() => {
	document.querySelectorAll("main details").forEach((details) => (details.open = true));
	const faults = document.documentElement.scrollWidth > 360 ? ["the page is too wide"] : [];
	const name = (element) => element.cloneNode().outerHTML.slice(0, 80) + element.textContent.trim().slice(0, 30);
	for (const element of document.querySelectorAll("body *")) {
		if (!element.checkVisibility() || element.closest(".unseen, .skip, .pv-card, svg")) continue;
		const style = getComputedStyle(element), box = element.getBoundingClientRect();
		const pressed = element.matches("button, select, textarea, summary, input:not(label *), label:has(input), a:not(.cover, .chart a)");
		if (pressed && style.display != "inline" && Math.min(box.width, box.height) < 43.5) faults.push("small: " + name(element));
		const hasText = [...element.childNodes].some((node) => node.nodeType == Node.TEXT_NODE && node.data.trim());
		if (hasText && parseFloat(style.fontSize) < 12) faults.push("fine print: " + name(element));
		if (element.matches(".side nav a") && (box.right > 360.5 || element.scrollWidth > element.clientWidth)) faults.push("cut: " + name(element));
	}
	return faults.join("\n");
})()`

// shapeFaults lists, at any width, the stretched checkboxes and radio buttons, and the ordinary words that are broken over two lines.
const shapeFaults = `(() => {
	const faults = [], range = document.createRange();
	for (const box of document.querySelectorAll("input[type=radio], input[type=checkbox]")) {
		if (box.getBoundingClientRect().width > 30) faults.push("stretched: " + box.outerHTML);
	}
	const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
	while (texts.nextNode()) {
		const text = texts.currentNode;
		if (!text.parentElement.checkVisibility() || text.parentElement.closest(".unseen, .skip, .pv-card, code, pre, textarea")) continue;
		for (const word of text.data.matchAll(/(?<!\S)\p{L}{2,14}(?!\S)/gu)) {
			range.setStart(text, word.index);
			range.setEnd(text, word.index + word[0].length);
			if (new Set([...range.getClientRects()].map((line) => line.top)).size > 1) faults.push("broken word: " + word[0]);
		}
	}
	return faults.join("\n");
})()`

// fitsAPhone also looks at the page's shapes on a desktop, and leaves it at a phone's width.
func (b browserTab) fitsAPhone(address string) {
	b.t.Helper()
	look := func(width string, script string) {
		b.t.Helper()
		if faults := must(chromedp.Run(b.ctx, chromedp.Evaluate[string](script)))(b.t); faults != "" {
			b.t.Errorf("%s on a %s:\n%s", address, width, faults)
		}
	}
	b.do(chromedp.EmulateViewport(1100, 740), chromedp.Navigate(address))
	look("desktop", shapeFaults)
	b.do(chromedp.EmulateViewport(360, 740))
	look("phone", phoneFaults)
	look("phone", shapeFaults)
}

func TestInABrowserUndeliveredMessagesAndLongNamesFitAPhone(t *testing.T) {
	const long = "prodej-a-marketing-velmi-dlouhy-nazev-kanalu"
	w := sqliteWorld(t)
	b := w.browseConsole(strings.Replace(movingShop, "id: sales", "id: "+long, 1) + ordersTo(long+", erp"))
	w.inbox.Revoke("sales")
	w.inbox.Revoke("erp")
	w.sellInTurn(1, 1)
	for _, page := range []string{"/activity", "/destinations/" + long + "/move", "/destinations/erp/move", "/destinations/erp/remove"} {
		b.fitsAPhone(w.publicURL + consoleBase + page + "?lang=cs")
	}
}

func TestInABrowserEveryPageFitsAPhone(t *testing.T) {
	w := sqliteWorld(t)
	b := w.browseConsole(consoleShop)
	order := w.shop.PlaceOrder()
	w.drain()
	for _, route := range w.shopRoutes() {
		if download := strings.Contains(route[1], ".") || strings.HasSuffix(route[1], "/body"); route[0] == http.MethodGet && !download {
			b.fitsAPhone(w.publicURL + route[1] + "?lang=cs&of=" + order.Code + map[string]string{
				consoleBase + "/new-source": "&type=shopify", consoleBase + "/new-destination": "&type=email",
			}[route[1]])
		}
	}
	for _, path := range []string{consoleBase + "?lang=sk", consoleBase + "?lang=en", "/sign-in"} {
		b.fitsAPhone(w.publicURL + path)
	}
}
