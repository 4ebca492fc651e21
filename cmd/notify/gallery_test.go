package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"notify/app/rules"
	"notify/domain"
	"notify/ports/cli"
)

var rewriteGallery = flag.Bool("update-gallery", false, "write the golden files of the gallery")

type previewedMessage struct{ Rule, Event, Result, Fallback, Channel, Text, Wire string }

func TestEveryReadyRuleReadsAsInItsGoldenFile(t *testing.T) {
	w := sqliteWorld(t)
	listed := jsonLines[rules.GalleryRule](t, w.run("templates", "--json", "--language", "cs"))
	golden := mapped(must(os.ReadDir(filepath.Join("testdata", "gallery")))(t), func(file os.DirEntry) string { return strings.TrimSuffix(file.Name(), ".txt") })
	if !*rewriteGallery {
		equal(t, "templates", slices.Sorted(slices.Values(mapped(listed, func(rule rules.GalleryRule) string { return rule.ID }))), slices.Sorted(slices.Values(golden)))
	}
	contains(t, w.run("templates", "--language", "cs"), "Velká objednávka", "params.threshold")

	offline := must(w.program().Offline(w.settings))(t)
	shop := domain.Shop{ID: "kavarna", Name: "Kavárna U Mostu", Language: domain.Czech, Timezone: "Europe/Prague"}
	for _, template := range listed {
		preview := must(offline.Previewer.PreviewRule(shop, template.Example(), nil))(t)
		equal(t, "why "+template.ID+" fell back", preview.Fallback.String(), "")
		var got strings.Builder
		for _, channel := range preview.Channels {
			wire := strings.TrimSpace(channel.Wire)
			if channel.Type != "email" {
				wire = compactWire(t, wire)
			}
			fmt.Fprintf(&got, "== %s\n%s\n", channel.Type, wire)
		}
		path := filepath.Join("testdata", "gallery", template.ID+".txt")
		if *rewriteGallery {
			if err := os.WriteFile(path, []byte(got.String()), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		equal(t, path+", which -update-gallery writes", got.String(), string(must(os.ReadFile(path))(t)))
	}
}

func compactWire(t *testing.T, wire string) string {
	t.Helper()
	var compact bytes.Buffer
	if err := json.Compact(&compact, []byte(wire)); err != nil {
		t.Fatal(err)
	}
	return compact.String()
}

func TestAPreviewOfALoggedEventIsTheRealMessage(t *testing.T) {
	w := sqliteWorld(t)
	file := shoptetShop + newOrdersEverywhere + `  - {id: erp, events: [order.paid], to: [sales]}`
	w.apply(file)
	w.start()
	order := janasOrder()
	order.Customer.Name = "@everyone <b>Jana</b> & *syn*"
	w.shop.Place(order)
	w.settle()
	calls := w.shop.Stats().Requests

	previews := map[string]previewedMessage{}
	for _, line := range jsonLines[previewedMessage](t, w.run("preview", w.file(file), "--event", only(t, w.entries("webhook.received")).ID, "--json")) {
		equal(t, "rule", line.Rule, "new-orders")
		previews[line.Channel] = line
	}
	for channel, name := range map[string]string{"slack": "sales", "discord": "warehouse"} {
		equal(t, channel, jsonLines[any](t, previews[channel].Wire), jsonLines[any](t, string(only(t, w.received(name)).Body)))
	}
	// The link to unsubscribe belongs to a recipient, which a preview has not.
	mail, _, _ := strings.Cut(only(t, w.received(ownersMailbox)).Text, "Odhlásit odběr")
	equal(t, "email", strings.Fields(previews["email"].Wire), strings.Fields(mail))
	equal(t, "calls", w.shop.Stats().Requests, calls)
	equal(t, "messages", len(w.inbox.Messages()), 3)
}

func TestAMisspeltVariableIsRefusedWithItsFix(t *testing.T) {
	w := sqliteWorld(t)
	for _, rule := range []string{`when: order.totl > 1`, `message: {title: "{{ order.totl }}"}`} {
		got := w.try("apply", w.file(agovenaShop+mailRules(ruleForNewOrders+", "+rule)))
		equal(t, "status", got.status, cli.Failed)
		contains(t, got.stderr, "did you mean `order.total`")
	}
}

func TestARuleThatFailsFallsBackAndHoldsUpNoOther(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + mailRules(
		`id: endless, events: [order.created], message: {title: Endless, body: "{% for i in (1..3000) %}{% for j in (1..3000) %}x{% endfor %}{% endfor %}"}`,
		`id: big, template: big-order, params: {threshold: 1210.50}`))
	w.start()
	w.sell(1)
	equal(t, "titles", w.mailedTitles(), []string{"New order ORD-1 for CZK 1,210.50", "Big order ORD-1 for CZK 1,210.50"})
	contains(t, only(t, w.entries("event.raised")).Summary, "rule endless v1 matched", "fell back to the built-in message")
}

func TestEachChangeOfARuleIsAVersionThatItsDeliveriesName(t *testing.T) {
	w := sqliteWorld(t)
	w.start()
	retitled := ruleForNewOrders + `, message: {title: Retitled}`
	for id, rule := range []string{ruleForNewOrders, ruleForNewOrders, retitled, `id: other, events: [order.paid]`, ruleForNewOrders} {
		w.apply(agovenaShop + mailRules(rule))
		w.sell(int64(id + 1))
		w.advance(time.Second)
	}
	equal(t, "versions", mapped(w.deliveries(), func(delivery listedDelivery) int { return delivery.RuleVersion }), []int{1, 1, 2, 4})
	contains(t, w.loggedSummaries("rule.changed"), "new added as version 1", "new changed as version 2", "new removed as version 3", "new added as version 4")
	contains(t, w.run("log", "show", w.entries("rule.changed")[1].ID), "Retitled")
}
