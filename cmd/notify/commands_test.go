package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"notify/ports/cli"
)

func TestCommandsThatNeedAStoreNameThePlaceAndCreateNothing(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		place := w.settings.DataDir
		if w.onPostgres() {
			place = "notify_test_"
		}
		for _, command := range []string{"log", "log verify", "deliveries", "export kavarna", "replay --shop kavarna", "rebuild"} {
			got := w.try(strings.Fields(command)...)
			equal(t, command, got.status, cli.Failed)
			contains(t, got.stderr, "there is no store", place)
		}
		if _, err := os.Stat(w.settings.DataDir); err == nil {
			t.Error("the data folder was created")
		}
	})
}

func TestWrongUsageExitsWithTwo(t *testing.T) {
	w := sqliteWorld(t)
	for command, fix := range map[string]string{
		"":                                   "expected one of",
		"backtest":                           "`notify backtest --help`",
		"preview":                            "`notify preview --help`",
		"serv":                               `"serve"`,
		"replay":                             "--shop",
		"deliveries --status dead":           "dead_letter",
		"log --type webhook.recieved":        "webhook.received",
		"log --retry-delays 5":               "NOTIFY_RETRY_DELAYS",
		"log --allow-networks 10.0.0.0/33":   "10.0.0.0/8",
		"log --database-url mysql://u:pw9@h": "postgres://",
	} {
		got := w.try(strings.Fields(command)...)
		equal(t, "status of "+command, got.status, cli.WrongUsage)
		equal(t, "output of "+command, got.stdout, "")
		contains(t, got.stderr, fix)
		lacks(t, got.stderr, "pw9")
	}
}

func TestHelpExplainsCommandsAndSettingsWithoutTheirValues(t *testing.T) {
	w := sqliteWorld(t)
	contains(t, w.run("--help"), "apply", "deliveries", "NOTIFY_PUBLIC_URL")
	contains(t, w.run("log", "--help"), "--order", "notify log list --help")
	help := w.run("deliveries", "--help")
	contains(t, help, "--status", "dead_letter", "--json")
	lacks(t, help, w.settings.ShoptetClientSecret.Reveal())
}

func TestAMistakeIsReportedWithItsLineAndFixAndChangesNothing(t *testing.T) {
	good := shoptetShop + newOrdersToSlack
	for name, test := range map[string]struct{ old, new, report string }{
		"unknown key":         {"events:", "event:", ":12: rules[0]: unknown key `event`; did you mean `events`?"},
		"unknown event":       {"order.created", "order.create", ":12: rules[0].events[0]: |did you mean `order.created`?"},
		"unknown destination": {"to: [sales]", "to: [sale]", ":12: rules[0].to[0]: |did you mean `sales`?"},
		"unknown type":        {"type: slack", "type: slak", ":10: destinations[0].type: |did you mean `slack`?"},
		"another type's key":  {"type: slack,", "type: slack, to: [a@example.com],", ":10: destinations[0].to: "},
		"bad condition":       {"to: [sales]", "to: [sales], when: order.totl > 5", ":12: rules[0].when: |did you mean `order.total`"},
		"bad template":        {"to: [sales]", `to: [sales], message: {title: "{{ order.numbr }}"}`, ":12: rules[0].message.title: |`order.number`"},
		"unset variable":      {"${SLACK_sales}", "${NOT_SET}", ":10: destinations[0].url: |NOT_SET"},
		"unknown zone":        {"Europe/Prague", "Europe/Praha", ":5: timezone: |did you mean `Europe/Prague`?"},
		"unknown language":    {"language: cs", "language: cz", ":4: language: |cs (Czech)"},
	} {
		t.Run(name, func(t *testing.T) {
			w := sqliteWorld(t)
			bad := w.file(strings.Replace(good, test.old, test.new, 1))
			for _, command := range []string{"check", "apply"} {
				got := w.try(command, bad)
				equal(t, command, got.status, cli.Failed)
				contains(t, got.stderr, strings.Split(test.report, "|")...)
			}
			if _, err := os.Stat(w.settings.DataDir); err == nil {
				t.Error("a store was created")
			}
			w.apply(good)
			before := w.run("log")
			equal(t, "over a stored shop", w.try("apply", bad).status, cli.Failed)
			equal(t, "the log", w.run("log"), before)
		})
	}
}

func TestAWarningIsMarkedAsOneAndDoesNotFailACheck(t *testing.T) {
	w := newWorld(t, "")
	got := w.try("check", w.file("shop: kavarna\n"+newOrdersToSlack))
	equal(t, "status", got.status, cli.Done)
	contains(t, got.stderr, "rules[0].events: warning: no source of this shop can fire")
}

func TestAnExportAppliesAgainWithoutAChangeAndKeepsTheSecrets(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		contains(t, w.apply(shoptetShop+newOrdersEverywhere), "added shop kavarna", "added destination sales", "added rule new-orders")
		exported := w.run("export", "kavarna")
		lacks(t, exported, w.shop.PrivateToken(), w.inbox.SlackURL("sales"))
		contains(t, w.run("check", w.file(exported)), "is valid")
		contains(t, w.apply(exported), "nothing changed")
		equal(t, "changes", w.apply(strings.Replace(exported, "language: cs", "language: sk", 1)), "changed shop kavarna (language)\n")

		w.start()
		w.shop.PlaceOrder()
		w.settle()
		contains(t, only(t, w.received("sales")).Text, "Nová objednávka", "Zákazník", "Otvoriť")
	})
}

func TestAFileSavedOnWindowsWithNumericIdsIsTheSameShop(t *testing.T) {
	w := sqliteWorld(t)
	clean := strings.ReplaceAll(shoptetShop+newOrdersToSlack, "id: sales", `id: "007"`)
	clean = strings.ReplaceAll(clean, "to: [sales]", `to: ["007"]`)
	w.apply(clean)
	saved := "\ufeff" + strings.NewReplacer("\n", "\r\n", `"007"`, "007").Replace(clean)
	contains(t, w.apply(saved), "nothing changed")
}

func TestARunningServerUsesAChangeAtOnce(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.start()
		w.run("apply", w.file(agovenaShop+newOrdersToSlack))
		w.sell(1)
		w.settle()
		w.run("apply", w.file(agovenaShop+everythingToERP))
		w.sell(2)
		w.settle()
		only(t, w.received("sales"))
		only(t, w.received("erp"))
	})
}

func TestANewDataFolderIsPrivate(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + newOrdersToSlack)
	for _, name := range []string{keyFile, databaseFile} {
		equal(t, "the mode of "+name, must(os.Stat(filepath.Join(w.settings.DataDir, name)))(t).Mode().Perm(), 0o600)
	}
}

func TestTheLogCanBeReadForOneShopOrAll(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(agovenaShop + everythingToERP)
		w.apply(strings.Replace(agovenaShop, "kavarna", "cajovna", 1))
		w.start()
		w.sell(1)
		w.settle()
		shops := func(args ...string) []string {
			return mapped(jsonLines[loggedEntry](t, w.run(append(args, "--json")...)), func(entry loggedEntry) string { return entry.Shop })
		}
		equal(t, "all, oldest first", shops("log")[:4], []string{"kavarna", "kavarna", "cajovna", "kavarna"})
		equal(t, "one", shops("log", "--shop", "cajovna"), []string{"cajovna"})
		equal(t, "the other's deliveries", w.deliveries("--shop", "cajovna"), nil)
		contains(t, w.try("log", "--shop", "kavrna").stderr, "did you mean `kavarna`?")
	})
}

func TestAskingForAnUnknownOrderSaysThatTheLogLacksIt(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(shoptetShop + newOrdersToSlack)
	w.start()
	order := w.shop.PlaceOrder()
	w.settle()
	equal(t, "the remark on a known order", w.try("log", "--order", order.Code).stderr, "")

	got := w.try("log", "--order", "4711", "--json")
	equal(t, "status", got.status, cli.Done)
	equal(t, "output", got.stdout, "")
	contains(t, got.stderr, `nothing about "4711"`, "notify doctor")
}

func TestAShownMessageReadsAsItWasWritten(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(shoptetShop + newOrdersToSlack)
	w.start()
	order := w.shop.SampleOrder()
	order.Note = "Mlýnek & filtry (2 ks), děkuji."
	w.shop.Place(order)
	w.settle()
	shown := w.run("log", "show", only(t, w.entries("delivery.queued")).ID)
	contains(t, shown, order.Note)
	lacks(t, shown, `\u0026`)
}

func TestAPreviewIsInTheFilesLanguageUnlessAnotherIsAskedFor(t *testing.T) {
	w := sqliteWorld(t)
	file := w.file(shoptetShop + newOrdersToSlack)
	contains(t, w.run("preview", file), "Nová objednávka")
	contains(t, w.run("preview", file, "--language", "en"), "New order")
	contains(t, w.run("preview", "--template", "new-order"), "New order")
	contains(t, w.run("preview", "--template", "no-orders", "--language", "cs"), "on silence.no_orders: matched", "objednávka")
	contains(t, w.run("preview", w.file(englishShoptet+mailRules(`id: silent, template: no-orders, params: {hours: 6}`))), "6 hours")
}
