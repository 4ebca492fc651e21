package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"notify/adapters/sandbox/inbox"
)

// browserTab is a real browser. A script's error or a breach of the content security policy fails the test.
type browserTab struct {
	t   testing.TB
	ctx context.Context
}

var errNoBrowser = errors.New("no chromium, chromium-browser or google-chrome is on the PATH")

// closeBrowser is for TestMain.
var closeBrowser = func() {}

// browser starts one for all tests, since a start takes longer than most of them.
var browser = sync.OnceValues(func() (context.Context, error) {
	var path string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if found, err := exec.LookPath(name); err == nil && path == "" {
			path = found
		}
	}
	if path == "" {
		return nil, errNoBrowser
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WindowSize(1280, 900),
		chromedp.WSURLReadTimeout(patience), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-background-networking", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-sync", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, cancel := chromedp.NewContext(allocator)
	closeBrowser = func() {
		cancel()
		release()
	}
	return ctx, chromedp.Do(ctx)
})

// openBrowser opens a window that shares no cookies or storage with another test's.
func (w *world) openBrowser() browserTab {
	shared, err := browser()
	if errors.Is(err, errNoBrowser) {
		w.t.Skip(err)
	}
	ctx, cancel := context.WithTimeout(must(shared, err)(w.t), patience)
	w.t.Cleanup(cancel)
	return newBrowserTab(ctx, w.t, chromedp.WithNewBrowserContext())
}

func newBrowserTab(parent context.Context, t testing.TB, options ...chromedp.ContextOption) browserTab {
	ctx, cancel := chromedp.NewContext(parent, options...)
	t.Cleanup(cancel)
	err := chromedp.Listen(ctx, func(event any) {
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			t.Errorf("a script failed: %+v", event.ExceptionDetails.Exception)
		case *log.EventEntryAdded:
			if event.Entry.Source == "security" {
				t.Errorf("the browser refused something: %s", event.Entry.Text)
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return browserTab{t, ctx}
}

func (b browserTab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// leave takes a step that loads another page.
func (b browserTab) leave(step chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	must(chromedp.RunResponse(b.ctx, step))(b.t)
}

func (b browserTab) open(selector string) {
	b.t.Helper()
	b.leave(chromedp.Click(chromedp.CSS(selector)))
}

func (b browserTab) typeIn(selector, keys string) {
	b.t.Helper()
	b.do(chromedp.SendKeys(chromedp.CSS(selector), keys))
}

// choose picks from a list in one step, as a mouse does, so that the page answers once.
func (b browserTab) choose(selector, label string) {
	b.t.Helper()
	b.holds(fmt.Sprintf(`(list => {
		list.focus();
		list.value = [...list.options].find(option => option.label.startsWith(%q)).value;
		return list.dispatchEvent(new Event("input", {bubbles: true}));
	})(document.querySelector(%q))`, label, selector))
}

func (b browserTab) enter(selector, keys string) {
	b.t.Helper()
	b.leave(chromedp.SendKeys(chromedp.CSS(selector), keys+kb.Enter))
}

func (b browserTab) holds(condition string) bool {
	b.t.Helper()
	return must(chromedp.Run(b.ctx, chromedp.Evaluate[bool](condition)))(b.t)
}

// waitUntil asks from outside the page, since a change of page would end a script that waits in it.
func (b browserTab) waitUntil(condition string) error {
	ctx, cancel := context.WithTimeout(b.ctx, time.Minute)
	defer cancel()
	for ticks := time.Tick(20 * time.Millisecond); ; <-ticks {
		if holds, _ := chromedp.Run(ctx, chromedp.Evaluate[bool](condition)); holds || ctx.Err() != nil {
			return ctx.Err()
		}
	}
}

// sees waits until an element shows the text.
func (b browserTab) sees(selector, text string) {
	b.t.Helper()
	shown := fmt.Sprintf(`(document.querySelector(%q)?.innerText ?? "")`, selector)
	if err := b.waitUntil(fmt.Sprintf("%s.includes(%q)", shown, text)); err != nil {
		got, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](shown))
		b.t.Fatalf("%s does not show %q but %q: %v", selector, text, got, err)
	}
}

func (w *world) browseConsole(shopFile string) browserTab {
	b := w.openBrowser()
	w.start()
	w.apply(shopFile)
	b.do(chromedp.Navigate(strings.TrimSpace(w.run("login", "kavarna"))))
	b.open("main button")
	return b
}

func TestInABrowserTheFirstRunLeadsToTheFirstMessage(t *testing.T) {
	w := sqliteWorld(t)
	b := w.browseConsole("shop: kavarna\nlanguage: cs\n")
	b.open(`a[href$="type=shoptet"]`)
	b.enter("#f-private_token", w.shop.PrivateToken())
	b.open(`a[href$="type=slack"]`)
	b.sees(".guide", "Incoming Webhooks")
	w.inbox.Revoke("deleted")
	b.enter("#f-url", w.inbox.SlackURL("deleted"))
	b.sees(".banner.warn", "Zkušební zprávu se nepodařilo doručit. Webhook")
	b.enter("#f-url", w.inbox.SlackURL("sales"))
	b.sees(".banner.good", "Zkušební zpráva byla doručena")
	b.do(chromedp.Click(chromedp.CSS(`[value="order-paid"]`)))
	b.open(".setup button")
	b.sees(".banner.good", "Hotovo")

	w.advance(time.Minute)
	order := w.shop.PlaceOrder()
	w.drain()
	contains(t, titles(w.received("sales"))[1], "Nová objednávka "+order.Code)
	contains(t, w.run("export", "kavarna"), "template: order-paid")
}

func TestInABrowserARuleIsEditedWithALivePreviewAndSaved(t *testing.T) {
	w := sqliteWorld(t)
	b := w.browseConsole(consoleShop)
	order := w.shop.PlaceOrder()
	w.drain()
	b.do(chromedp.Navigate(w.publicURL + consoleBase + "/rules/new-orders"))
	b.sees("#estimate", "would have fired once")

	const title = `[name="message.title"]`
	b.typeIn(title, "Hello {{ order.numbr }}")
	b.sees(`[id="mistake-message.title"]`, "did you mean `order.number`")
	b.typeIn(title, strings.Repeat(kb.Backspace, len("{{ order.numbr }}")))
	b.sees(".pv-slack", "Hello")
	b.do(chromedp.Click(chromedp.CSS("#variables summary")), chromedp.Click(chromedp.CSS(`[data-insert="{{ order.number }}"]`)))
	b.sees(".pv-slack", "Hello "+order.Code)
	b.do(chromedp.Click(chromedp.CSS(`label[for="as-discord"]`)))
	b.sees(".cards", "Hello "+order.Code)

	b.choose("#clause-field-0", "Total")
	b.do(chromedp.WaitVisible(chromedp.CSS("#clause-field-1")))
	b.typeIn("#clause-value-0", "900000")
	b.sees("#estimate", "would not have fired")
	b.typeIn("#clause-value-0", strings.Repeat(kb.Backspace, 5))
	b.sees("#estimate", "would have fired once")
	equal(t, "the chosen tab and the focus are kept", b.holds(`document.getElementById("as-discord").checked && document.activeElement.id == "clause-value-0"`), true)
	b.open("#save")
	b.sees("main", "Total is at least 9")

	next := w.shop.PlaceOrder()
	w.drain()
	equal(t, "the real message", titles(w.received(consoleSales))[1], "Hello "+next.Code)
}

func TestInABrowserAFailureIsFoundAndReplayedAndMarkupStaysText(t *testing.T) {
	w := sqliteWorld(t)
	b := w.browseConsole(consoleShop)
	const markup = `<img src=x onerror=alert(1)><b id=planted>Eva</b>`
	order := w.shop.SampleOrder()
	order.Customer.Name = markup
	w.inbox.Script(consoleSales, inbox.Behaviour{Status: http.StatusBadRequest, Code: "invalid_blocks", Times: 1})
	order = w.shop.Place(order)
	w.drain()
	staysText := func(selector string) {
		t.Helper()
		b.sees(selector, markup)
		equal(t, "markup became elements", b.holds(`!!document.querySelector("img, #planted")`), false)
		equal(t, "the page is wider than a phone", b.holds(`document.documentElement.scrollWidth > innerWidth`), false)
	}

	b.do(chromedp.EmulateViewport(360, 740), chromedp.Reload())
	b.sees(".attention", "1 message for “sales” was not delivered")
	staysText(".happenings")
	b.enter(`[name="q"]`, order.Code)
	staysText(".happenings")
	b.open(".happenings .cover")
	b.holds(`document.querySelectorAll("details").forEach((details) => (details.open = true)) === undefined`)
	staysText(".pv-slack")
	b.sees(".timeline", "400 invalid_blocks")
	b.open(`button[name="delivery"]`)
	w.drain()
	contains(t, only(t, w.received(consoleSales)).Text, order.Code)
	b.leave(chromedp.Reload())
	b.sees(".timeline", "Delivered to “sales”")
	b.open(".verdicts a")
	staysText(".pv-slack")
}

func TestInABrowserShoptetsFrameOpensTheConsole(t *testing.T) {
	w := sqliteWorld(t)
	b := w.openBrowser()
	w.start()
	w.subscribeByAddon()
	// The shop's own origin, as its administration has.
	b.do(chromedp.Navigate(w.shoptet.URL() + "/api/eshop"))
	must(chromedp.Run(b.ctx, chromedp.Evaluate[bool](fmt.Sprintf(`new Promise((loaded) => document.body.append(
		Object.assign(document.createElement("iframe"), {src: %q, width: 1000, height: 600, onload: () => loaded(true)})))`, w.shop.SettingsURL()), chromedp.EvalAwaitPromise)))(t)
	frame := must(chromedp.Run(b.ctx, chromedp.Nodes(chromedp.CSS("iframe"))))(t)[0]
	opened := chromedp.WaitNewTarget(b.ctx, func(tab *target.Info) bool { return strings.Contains(tab.URL, "/shops/") })
	b.do(chromedp.Click(chromedp.CSS("button.primary"), chromedp.FromNode(frame)))
	newBrowserTab(b.ctx, t, chromedp.WithTargetID(<-opened)).sees("h1", "Přehled")
}
