package main

import (
	"encoding/csv"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
	"notify/domain"
)

const eventLink = `[^"]*/activity/\d+`

func TestAnOwnerFindsOutAloneWhyTheyDidNotHearOfAnOrder(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		owner := w.openConsole(consoleShop)
		w.inbox.Script(consoleSales, inbox.Behaviour{Status: http.StatusServiceUnavailable})
		order := w.shop.PlaceOrder()
		w.shop.RepeatLast()
		w.settle()
		owner.get(consoleBase).want(http.StatusOK, "1 message for “sales” is being tried again")
		for _, wait := range w.settings.RetryDelays[1:] {
			w.advance(wait)
		}
		w.advance(domain.LongestWait)
		w.inbox.Fix(consoleSales)
		owner = w.signInTo("kavarna")

		owner.get(consoleBase+"/activity?q=1234").want(http.StatusOK, "Notify has not heard of “1234”")
		found := owner.get(consoleBase + "/activity?q=" + url.QueryEscape(" #"+order.Code+" "))
		story := found.want(http.StatusOK, order.Customer.Name, "sales · Failed").follow(eventLink).want(http.StatusOK,
			"A webhook came from “eshop”", `"eventInstance":"`+order.Code+`"`, "The same webhook came again", "The detail was fetched",
			"new-orders Version 1 Matched", "Big order Version 1 Not matched Not true: Total is at least 900000 (Total: ",
			"Show the message", "It could not be delivered to “sales”", "The answer: 503")
		equal(t, "attempts before the last", strings.Count(story.body, "An attempt to deliver to"), 4)

		owner.get(consoleBase).want(http.StatusOK, "1 message for “sales” was not delivered", "1 repeat caught")
		story.press("Send again", nil).want(http.StatusOK, "1 message is being sent again")
		w.drain()
		contains(t, only(t, w.received(consoleSales)).Text, order.Code)
		story.press("Send again", nil).want(http.StatusConflict)
		found.follow(`[^"]*/story[^"]*`).want(http.StatusOK, "Delivered to “sales”")
		owner.get(consoleBase).want(http.StatusOK, "All is well")
	})
}

func TestWhatADestinationMissedWhileItWasOffIsSentInOneStep(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(consoleShop)
	owner.get(consoleBase+"/destinations").press("sales: switched on", nil).want(http.StatusOK, "Paused.")
	w.sell(1)
	w.sell(2)
	w.settle()
	missed := owner.get(consoleBase+"/activity?status=unsent").want(http.StatusOK, "sales · Skipped", "switched off")
	missed.press("Send all undelivered", nil).want(http.StatusOK, "Some messages cannot be sent")
	owner.get(consoleBase+"/destinations").press("sales: switched on", nil).want(http.StatusOK, "Switched on.")
	owner.get(consoleBase).want(http.StatusOK, "2 messages for “sales” were not sent").press("Send again", nil).want(http.StatusOK, "2 messages are being sent again")
	w.drain()
	equal(t, "messages", len(w.received(consoleSales)), 2)
}

func TestATestMessageExplainsItsFailureResumesAPausedDestinationAndIsLimited(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(consoleShop)
	w.inbox.Revoke(consoleSales)
	w.sell(1)
	w.advance(time.Minute)
	page := owner.get(consoleBase).want(http.StatusOK, "Sending to “sales” is paused").follow(`[^"]*/destinations/sales`)
	page.press("Send a test message", nil).want(http.StatusOK, "The test message was not delivered", "Create a new one")
	w.inbox.Fix(consoleSales)
	w.advance(time.Minute)
	page.press("Send a test message", nil).want(http.StatusOK, "The test message was delivered")
	w.drain()
	equal(t, "deliveries", statuses(w.deliveries("--destination", "sales")), []string{"delivered"})

	for range 8 {
		owner.post(consoleBase+"/destinations/erp/test", nil).want(http.StatusOK, "was delivered")
	}
	w.restart()
	owner.post(consoleBase+"/destinations/erp/test", nil).want(http.StatusTooManyRequests, "Too many test messages")
	contains(t, string(w.received("CANARY_erp")[7].Body), "notify.test")
}

func TestActivityIsFilteredPagedAndExportedAsText(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.start()
		w.apply(strings.Replace(consoleShop, "to: [sales]", "to: [erp]", 1))
		formula := w.shop.SampleOrder()
		formula.Customer = shoptetsim.Customer{Name: "=1+1"}
		formula = w.shop.Place(formula)
		// Ten past midnight in Prague, and still the day before in UTC.
		w.advance(14*time.Hour + 10*time.Minute)
		for id := range int64(31) {
			w.sell(id + 1)
		}
		w.settle()
		owner := w.signInTo("kavarna")
		rows := func(page webPage) int { return strings.Count(page.want(http.StatusOK).body, `class="cover"`) }
		for query, want := range map[string]int{
			"to=2026-03-10": 1, "from=2026-03-12": 0, "event=order.paid&to=2026-03-10": 0, "destination=sales": 0, "status=dead_letter": 0,
			"destination=erp&status=delivered&event=order.created&to=2026-03-10": 1, "q=" + formula.Code + "&destination=sales": 0,
		} {
			equal(t, query, rows(owner.get(consoleBase+"/activity?"+query)), want)
		}
		for _, query := range []string{"event=order.created", "destination=erp"} {
			first := owner.get(consoleBase + "/activity?" + query)
			equal(t, "pages of "+query, []int{rows(first), rows(first.follow(`\?before=[^"]*`))}, []int{30, 2})
		}
		contains(t, owner.get(consoleBase).body, "10 Mar 2026: events 1, delivered 1,", "11 Mar 2026: events 31, delivered 31,")

		for language, separator := range map[domain.Language]rune{domain.English: ',', domain.Czech: ';'} {
			file := owner.get(consoleBase + "/activity?event=order.created&lang=" + string(language)).follow(`[^"]*\.csv[^"]*`)
			reader := csv.NewReader(strings.NewReader(strings.TrimPrefix(file.body, "\ufeff")))
			reader.Comma = separator
			lines := must(reader.ReadAll())(t)
			equal(t, "lines", len(lines), 33)
			equal(t, "the oldest line", []string{lines[32][0], lines[32][2], lines[32][3], lines[32][7]}, []string{"2026-03-10 10:00:00", formula.Code, "'=1+1", "erp"})
		}
	})
}

func TestAnEventInADigestOrAWaitSaysWhereItIs(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(agovenaShop + `
destinations: [{id: sales, type: slack, url: "${SLACK_sales}"}]
rules:
  - {id: hourly, events: [order.created], digest: 1h, to: [sales]}
  - {id: later, events: [order.created], wait: 2h, when: order.paid, to: [sales]}
`)
	w.sell(1)
	w.settle()
	w.sell(2)
	w.settle()
	story := owner.get(consoleBase+"/activity").want(http.StatusOK, "It is in the digest of “hourly”").follow(eventLink)
	story.want(http.StatusOK, "later Version 1 Waits It judges its condition today 12:00")
	w.pass(2*time.Hour, time.Hour)
	owner.get(story.url.String()).want(http.StatusOK, "a rule looked again", "Not true: Paid").
		follow(eventLink).want(http.StatusOK, "The digest of “hourly” is complete (events: 2)", "Delivered to “sales”")
	owner.get(consoleBase+"/activity?status=delivered").want(http.StatusOK, "Digest: hourly").follow(eventLink).want(http.StatusOK, "Delivered to “sales”")
}

func TestSendingAllFromOneOrdersSearchSendsOnlyThatOrders(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(agovenaShop + everythingToERP)
	w.inbox.Script("erp", inbox.Behaviour{Status: 400, Times: 2})
	w.sell(1)
	w.sell(2)
	w.settle()
	owner.get(consoleBase+"/activity?q=ORD-2").press("Send all undelivered", nil).want(http.StatusOK)
	w.settle()
	contains(t, string(only(t, w.received("erp")).Body), "ORD-2")
}
