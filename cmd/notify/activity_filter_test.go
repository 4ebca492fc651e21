package main

import (
	"encoding/csv"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/inbox"
	"notify/app/query"
)

var rowLink = regexp.MustCompile(`class="cover" href="([^"]*)"`)

func (p webPage) rows() []string {
	return mapped(rowLink.FindAllStringSubmatch(p.body, -1), func(match []string) string { return match[1] })
}

// allRows follows Older, which must never lead to an empty page.
func (p webPage) allRows() []string {
	if !strings.Contains(p.body, `rel="next"`) {
		return p.rows()
	}
	older := p.follow(`\?before=[^"]*`)
	equal(p.c.w.t, "an older page is empty", len(older.rows()) == 0, false)
	return append(p.rows(), older.allRows()...)
}

// export returns the CSV's lines without its heading.
func (c *webClient) export(query string) [][]string {
	body := c.get(consoleBase + "/activity.csv?lang=en&" + query).want(http.StatusOK).body
	return must(csv.NewReader(strings.NewReader(strings.TrimPrefix(body, "\ufeff"))).ReadAll())(c.w.t)[1:]
}

const filteredShop = agovenaShop + `
destinations:
  - {id: sales, type: slack, url: "${SLACK_sales}"}
  - {id: erp, type: http, url: "${HTTP_erp}", secret: ` + erpSecret + `}
  - {id: boss, type: email, to: [boss@example.com], enabled: false}
rules:
  - {id: everything, events: ["*"], to: [erp]}
  - {id: gathered, events: [order.created], digest: 5h, to: [sales, boss]}
  - {id: later, events: [order.created], wait: 7h, to: [erp, boss]}
`

// narrowed says what a filter means: the rows and the messages that it keeps, and which of those can be sent again.
func narrowed(all []query.Happening, links []string, filter url.Values, zone *time.Location) (rows, messages []string, unsent map[string]bool) {
	allows := func(name, value string) bool { return !filter.Has(name) || filter.Get(name) == value }
	unsent = map[string]bool{}
	for i, happening := range all {
		day, number := happening.Entry.At.In(zone).Format(time.DateOnly), strings.ToLower(happening.Event.Subject())
		if day < filter.Get("from") || filter.Has("to") && day > filter.Get("to") ||
			!allows("event", string(happening.Event.Name)) || !strings.HasSuffix(number, filter.Get("q")) {
			continue
		}
		before := len(messages)
		for _, d := range happening.Deliveries {
			if allows("destination", d.Destination) && (allows("status", string(d.Status)) || allows("status", "unsent") && d.Status.Replayable()) {
				messages, unsent[d.ID] = append(messages, d.ID), d.Status.Replayable()
			}
		}
		if len(messages) > before {
			rows = append(rows, links[i])
		}
	}
	maps.DeleteFunc(unsent, func(_ string, replayable bool) bool { return !replayable })
	return rows, messages, unsent
}

// The reference is the unfiltered activity, narrowed here by what each filter means.
func TestAFilterOnlyNarrowsAndPagesExportAndSendingAllAgree(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		random := rand.New(rand.NewPCG(15, 1))
		w.openConsole(filteredShop)
		for id := range int64(40) {
			if random.IntN(3) == 0 {
				w.inbox.Script([]string{"sales", "erp"}[random.IntN(2)], inbox.Behaviour{Status: http.StatusBadRequest, Code: "invalid_blocks", Times: 1})
			}
			w.sell(1000 + 50*id)
			w.settle()
			w.advance(time.Duration(random.IntN(150)) * time.Minute)
		}
		w.drain()
		owner, log := w.signInTo("kavarna"), query.Log{Store: w.server.store}
		zone := must(log.Shop(w.ctx, "kavarna"))(t).Zone()
		// With every destination off, sending again changes nothing and counts what it was asked to send.
		w.apply(strings.NewReplacer("type: slack,", "type: slack, enabled: false,", "type: http,", "type: http, enabled: false,").Replace(filteredShop))
		all, links := must(log.Activity(w.ctx, "kavarna", query.ActivityFilter{}))(t).Items, owner.activity("").allRows()
		equal(t, "rows", len(links), len(all))

		choices := map[string][]string{
			"q": {"050", "000", "ord-1100"}, "event": {"order.created"}, "destination": {"sales", "erp", "boss"},
			"status": {"delivered", "dead_letter", "skipped", "held", "unsent"}, "from": {"2026-03-11", "2026-03-12"}, "to": {"2026-03-10", "2026-03-11"},
		}
		for range 25 {
			filter := url.Values{}
			for _, name := range slices.Sorted(maps.Keys(choices)) {
				if random.IntN(3) == 0 {
					filter.Set(name, choices[name][random.IntN(len(choices[name]))])
				}
			}
			rows, messages, unsent := narrowed(all, links, filter, zone)
			page := owner.activity(filter.Encode())
			equal(t, "rows of "+filter.Encode(), strings.Join(page.allRows(), " "), strings.Join(rows, " "))
			exported := mapped(owner.export(filter.Encode()), func(line []string) string { return line[11] })
			equal(t, "export of "+filter.Encode(), strings.Join(exported, " "), strings.Join(messages, " "))
			equal(t, "the button under "+filter.Encode(), strings.Contains(page.body, "replay-all"), len(unsent) > 0)
			if len(unsent) > 0 {
				page.press("Send all undelivered", nil).want(http.StatusOK, fmt.Sprintf("Some messages cannot be sent: %d.", len(unsent)))
			}
		}
	})
}

func TestSendingAllCoversEveryPageAndSaysWhatHappened(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.openConsole(agovenaShop + everythingToERP)
		w.inbox.Script("erp", inbox.Behaviour{Status: http.StatusBadRequest})
		w.sell(100)
		w.advance(24 * time.Hour)
		for id := range int64(60) {
			w.sell(id + 1)
		}
		w.drain()
		owner := w.signInTo("kavarna")
		page := owner.activity("from=2026-03-11&event=order.created")
		equal(t, "rows", len(page.allRows()), 60)

		page.press("Send all undelivered", nil).want(http.StatusOK, "60 messages are being sent again")
		w.drain()
		contains(t, owner.get(consoleBase).body, "delivered 0, failures 1", "delivered 0, failures 60")
		w.mustRebuildAndVerify()

		w.inbox.Fix("erp")
		page.follow(`\?before=[^"]*`).press("Send all undelivered", nil).want(http.StatusOK, "60 messages are being sent again")
		w.drain()
		equal(t, "messages", len(w.received("erp")), 60)
		lacks(t, page.press("Send all undelivered", nil).want(http.StatusOK, "Nothing was sent").text(), "being sent again")

		w.apply(agovenaShop + strings.Replace(everythingToERP, "type: http,", `type: http, quiet_hours: "09:00-12:00",`, 1))
		held := owner.activity("").press("Send all undelivered", nil).want(http.StatusOK, "do not go yet: 1. It waits for the quiet hours")
		lacks(t, held.text(), "being sent again")
	})
}
