package main

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/testdb"
	"notify/app/sources"
)

var newStore = flag.String("new-store", "", "make a test store of the present format in this folder, and one for PostgreSQL beside it")

// forPsqlOnly are a dump's comments and psql's own commands.
var forPsqlOnly = regexp.MustCompile(`(?m)^(--|\\).*\n`)

// makeStore fills a store with what hasEverythingInIt looks for, and saves it in a folder that must not exist yet.
func (w *world) makeStore(folder string) {
	w.apply(committedShop)
	w.apply(strings.Replace(agovenaShop, "kavarna", "erased", 1) + everythingToERP)
	w.start()
	w.shop.Place(janasOrder())
	webhook := w.shop.LastWebhook()
	w.shop.RepeatLast()
	w.shop.Place(petrsErasableOrder())
	w.settle()
	for id, status := range []int{400, 500} {
		w.inbox.Script("erp", inbox.Behaviour{Status: status, Times: 1})
		w.sell(int64(id) + 1)
		w.settle()
	}
	w.run("erase", "--shop", "kavarna", "--customer", "dejana@example.com")
	w.run("erase", "--shop", "erased", "--whole-shop")
	token := strings.TrimSpace(w.run("token", "create", "--shop", "kavarna"))
	w.stop()
	w.sellWithoutRouting(3)
	contents := w.storeContents(storeContents{Head: w.verifiedHead(), Token: token, Webhook: sources.Request{Header: webhook.Header(), Body: webhook.Body}})

	folder = w.folderOfEngine(folder)
	must(0, os.Mkdir(folder, 0o755))(w.t)
	save := func(name, content string) {
		must(0, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o644))(w.t)
	}
	save("contents.json", string(must(json.MarshalIndent(contents, "", " "))(w.t))+"\n")
	save(keyFile, must(storeConfig(w.settings, false))(w.t).MasterKey.Encoded().Reveal())
	if !w.onPostgres() {
		w.run("backup", filepath.Join(folder, databaseFile))
		return
	}
	dump := exec.Command(testdb.Program(w.t, "pg_dump"), "--no-owner", "--inserts", "--dbname", w.settings.DatabaseURL.Reveal())
	save("dump.sql", forPsqlOnly.ReplaceAllString(outputOfCommand(w.t, dump), ""))
}

func TestMakeAStoreOfThePresentFormat(t *testing.T) {
	if *newStore == "" {
		t.Skip("no store is made: -new-store is not set")
	}
	eachEngine(t, func(t *testing.T, w *world) {
		w.makeStore(*newStore)
		contains(t, w.run("log", "verify"), "intact")
	})
}
