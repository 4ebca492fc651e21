package main

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/domain"
)

// untilFridayNight leads from the world's start, a Tuesday at 10:00 in Prague, to Friday at 22:00.
const untilFridayNight = 3*domain.Day + 12*time.Hour

const weekendsOff = `quiet_hours: "22:00-07:00", quiet_days: [sat, sun]`

func quietShop(quiet string, more ...string) string {
	return agovenaShop + fmt.Sprintf(`
language: en
owners: [owner@example.com]
destinations:
  - {id: sales, type: slack, url: "${SLACK_sales}", %s}
rules:
`, quiet) + ordersTo("sales") + strings.Join(more, "\n")
}

func TestQuietDaysHoldAWeekendsMessagesWithoutConcern(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.advance(14*domain.Day + untilFridayNight) // the clocks go forward on this Sunday
		w.start()
		w.apply(quietShop(weekendsOff,
			`  - {id: big, events: [order.created], when: 'order.id == "2"', urgent: true, to: [sales], message: {title: Urgent}}`,
			`  - {id: gathered, events: [order.created], digest: 15m, to: [sales]}`))
		w.sellInTurn(1, 3)
		w.pass(24*time.Hour, time.Hour)
		w.restart()
		owner := w.signInTo("kavarna")
		w.wantConcerns(owner)
		held := w.deliveries("--status", "held")
		equal(t, "held", len(held), 4)
		contains(t, held[0].Reason, "quiet days")
		owner.get(consoleBase+"/activity/"+held[0].Trace).want(http.StatusOK, "It waits for the quiet days to end.")

		w.advance(32*time.Hour - 4*time.Second)
		equal(t, "until Monday at 07:00", titles(w.received("sales")), []string{"Urgent"})
		w.advance(time.Second)
		w.pass(time.Minute, time.Second)
		equal(t, "orders", w.ordersAt("sales"), []string{"1", "2", "3"})
		equal(t, "messages", len(w.received("sales")), 5)
		w.wantConcerns(w.signInTo("kavarna"))
	})
}

func TestChangingQuietDaysOrTheZoneReleasesWhatTheyNoLongerHold(t *testing.T) {
	for name, next := range map[string]string{
		"other days": quietShop("quiet_days: [sun]"),
		"no days":    quietShop("quiet_days: []"),
		"the zone":   strings.Replace(quietShop("quiet_days: weekend"), "Europe/Prague", "America/New_York", 1),
	} {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			w.advance(untilFridayNight + 3*time.Hour)
			w.apply(quietShop("quiet_days: weekend"))
			w.start()
			w.sellInTurn(1, 2)
			equal(t, "on Saturday", statuses(w.deliveries()), []string{"held", "held"})
			w.apply(next)
			w.pass(5*time.Second, time.Second)
			equal(t, "orders", w.ordersAt("sales"), []string{"1", "2"})
		})
	}
}

func TestQuietDaysThatBeganByAWrongClockEndWithIt(t *testing.T) {
	w := sqliteWorld(t)
	w.advance(untilFridayNight + 90*time.Minute)
	w.start()
	w.apply(shoptetShop + `
destinations: [{id: sales, type: slack, url: "${SLACK_sales}", quiet_days: [sat]}]
rules: [{id: new-orders, template: new-order, to: [sales]}]
`)
	w.skewClock(time.Hour)
	code := w.shop.PlaceOrder().Code
	w.settle()
	equal(t, "while the clock is ahead", statuses(w.deliveries()), []string{"held"})
	w.skewClock(0)
	contains(t, only(t, w.received("sales")).Text, code)
}

func TestAnOutageThatQuietDaysInterruptLosesNothing(t *testing.T) {
	w := sqliteWorld(t)
	w.advance(untilFridayNight - 10*time.Minute)
	w.apply(quietShop(`quiet_hours: "22:00-07:00", quiet_days: [sat, sun, mon]`))
	w.start()
	w.inbox.Script("sales", inbox.Behaviour{Status: http.StatusServiceUnavailable})
	w.sellInTurn(1, 3)
	w.pass(20*time.Minute, time.Minute)
	w.pass(81*time.Hour, time.Hour)
	w.inbox.Fix("sales") // on Tuesday, just after the first attempt
	w.pass(time.Hour, time.Minute)
	equal(t, "orders", w.ordersAt("sales"), []string{"1", "2", "3"})
}

func TestANoticeThatQuietDaysHoldIsMailedToTheOwners(t *testing.T) {
	w := sqliteWorld(t)
	w.advance(untilFridayNight + 12*time.Hour)
	w.apply(strings.Replace(quietShop("enabled: true"), "rules:", "  - {id: office, type: email, to: [owner@example.com], quiet_days: [sat, sun]}\nrules:", 1))
	w.start()
	w.inbox.Revoke("sales")
	w.sell(1)
	w.pass(20*time.Minute, time.Minute)
	contains(t, only(t, w.received("owner@example.com")).Subject, "sales")
	equal(t, "the destination's copy", statuses(w.deliveries("--destination", "office")), []string{"held"})
}

func TestQuietDaysInTheFileTheAPIAndTheConsole(t *testing.T) {
	w := sqliteWorld(t)
	owner := w.openConsole(quietShop(`quiet_days: "Neděle, so"`))
	exported := w.run("export", "kavarna")
	contains(t, exported, "quiet_days: [sat, sun]")
	w.apply(strings.Replace(exported, "[sat, sun]", "Saturday, Sunday", 1))
	equal(t, "changes", len(w.entries("shop.changed")), 1)
	contains(t, w.try("check", w.file(quietShop("quiet_days: [sat, 7]"))).stderr, `destinations[0].quiet_days[1]: "7" is not a day`)
	contains(t, w.try("check", w.file(quietShop("quiet_days: mon-sun"))).stderr, "destinations[0].quiet_days: all seven days")

	c := w.apiFor("kavarna")
	c.call("PUT", "/destinations/sales", `{"type":"slack","quiet_days":["Friday"]}`).status(http.StatusOK, `"quiet_days":["fri"]`)
	c.call("PUT", "/destinations/sales", `{"type":"slack","quiet_days":["weekend","weekdays"]}`).status(http.StatusUnprocessableEntity, "body.quiet_days")

	page := owner.get(consoleBase+"/destinations/sales").press("Save", nil).want(http.StatusOK)
	contains(t, w.run("export", "kavarna"), "quiet_days: [fri]")
	contains(t, page.press("Save", url.Values{"quiet_days": domain.EveryDay.Names()}).mistakeAt("quiet_days"), "seven days")
	page.press("Save", url.Values{"quiet_days": {"wed", "sun"}}).want(http.StatusOK)
	owner.get(consoleBase+"/destinations").want(http.StatusOK, "quiet Wed, Sun")
	owner.get(consoleBase+"/settings/changes?lang=cs").want(http.StatusOK, "Dny klidu", "st, ne")
}
