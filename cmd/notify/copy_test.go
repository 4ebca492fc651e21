package main

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jmoiron/sqlx"

	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/testdb"
	"notify/domain"
)

// copyWorld is on SQLite, beside an empty PostgreSQL database.
func copyWorld(t *testing.T) (w *world, target string) {
	t.Parallel()
	target = testdb.Postgres(t)
	return newWorld(t, ""), target
}

// dataDigests gives a digest of each file in the data folder.
func (w *world) dataDigests() map[string]string {
	w.t.Helper()
	files := map[string]string{}
	for _, file := range must(os.ReadDir(w.settings.DataDir))(w.t) {
		files[file.Name()] = fmt.Sprintf("%x", sha256.Sum256(must(os.ReadFile(filepath.Join(w.settings.DataDir, file.Name())))(w.t)))
	}
	return files
}

// moveTo copies the store, checks that the source is as it was, and sets what the command says to set.
func (w *world) moveTo(target string) {
	w.t.Helper()
	before, key := w.dataDigests(), filepath.Join(w.settings.DataDir, keyFile)
	got := w.try("copy", "--to", target)
	if got.status != 0 {
		w.t.Fatalf("the copy failed: %s", got.stderr)
	}
	contains(w.t, got.stdout, "NOTIFY_DATABASE_URL", "Set NOTIFY_SECRET_KEY to the text in "+key)
	lacks(w.t, got.stdout, "left out")
	contains(w.t, got.stderr, "Copying", "100%")
	equal(w.t, "the source's files", w.dataDigests(), before)
	w.settings.DatabaseURL, w.settings.SecretKey = domain.Secret(target), domain.Secret(strings.TrimSpace(string(must(os.ReadFile(key))(w.t))))
}

// tableRows gives the tables' rows, with the name and type of each value, and the names of their columns.
func (w *world) tableRows(tables []string) map[string][]string {
	w.t.Helper()
	db := sqlx.NewDb(w.database(), "")
	defer db.Close()
	all := map[string][]string{}
	for _, table := range tables {
		rows := must(db.QueryxContext(w.ctx, `SELECT * FROM `+table))(w.t)
		all[table] = must(rows.Columns())(w.t)
		for rows.Next() {
			row := map[string]any{}
			must(0, rows.MapScan(row))(w.t)
			all[table] = append(all[table], fmt.Sprintf("%#v", row))
		}
		must(0, rows.Err())(w.t)
		slices.Sort(all[table])
	}
	return all
}

// The tables are read from SQLite's schema, so this fails if a migration gives one engine a table or column that the other lacks.
func TestACopyHasEveryRowOfEveryTable(t *testing.T) {
	w, target := copyWorld(t)
	w.apply(eventfulShop(0, "15m", true))
	w.start()
	w.liveThroughRandomHistory(rand.New(rand.NewPCG(16, 1)), 0)
	w.stop()
	var tables []string
	db := sqlx.NewDb(w.database(), "")
	must(0, db.Select(&tables, `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('sqlite_sequence', 'goose_db_version')`))(t)
	must(0, db.Close())(t)
	want := w.tableRows(tables)

	w.moveTo(target)
	equal(t, "the rows", w.tableRows(tables), want)
	w.mustRebuildAndVerify()
}

func TestEverythingGoesOnAfterACopy(t *testing.T) {
	w, target := copyWorld(t)
	browser := w.openConsole(agovenaShop + everythingToERP)
	api := w.apiFor("kavarna")
	w.sell(1)
	w.settle()
	w.inbox.Script("erp", inbox.Behaviour{Status: 500, Times: 1})
	w.sell(2)
	w.settle()
	w.stop()
	head := w.verifiedHead()
	w.sellWithoutRouting(3)
	entries := w.entries()

	w.moveTo(target)
	equal(t, "the log", w.entries(), entries)
	w.start()
	equal(t, "the session", browser.signedIn("kavarna"), true)
	api.call("GET", "", "").status(http.StatusOK)
	equal(t, "an old repeat", w.sell(1).Duplicate, true)
	w.sell(4)
	w.apply(rivalShop)
	w.advance(2 * time.Minute)

	want := announcing("order.created", "ORD-1", "ORD-2", "ORD-3", "ORD-4")
	equal(t, "announced", w.announcements("--status", "delivered"), want)
	equal(t, "messages", len(w.received("erp")), len(want))
	equal(t, "webhooks that were routed again", w.entries("event.repeated"), nil)
	contains(t, w.run("log", "verify", "--head", head), "intact")
	w.mustRebuildAndVerify()
}

func TestAStoreOfTheFirstFormatIsCopiedAndOnlyTheCopyIsMigrated(t *testing.T) {
	w, target := copyWorld(t)
	want := w.restoreCommittedStore()
	w.moveTo(target)
	equal(t, "contents", w.storeContents(want), want)
	hasEverythingInIt(t, w, want)
}

func TestARunningStoreIsRefusedAndAKilledOneIsCopiedWithItsWAL(t *testing.T) {
	w, target := copyWorld(t)
	w.useRealTime()
	w.apply(agovenaShop + refundsToERP)
	server := w.spawn()
	w.sell(1)
	w.mustFailSaying([]string{"copy", "--to", target}, "in use by a running server")
	w.sell(2)
	server.kill()
	if must(os.Stat(filepath.Join(w.settings.DataDir, databaseFile+"-wal")))(t).Size() == 0 {
		t.Fatal("the kill left nothing in the WAL")
	}

	w.moveTo(target)
	equal(t, "webhooks", len(w.entries("webhook.received")), 2)
	w.mustRebuildAndVerify()
}

func TestACopyKeepsAnEmptyWALAndGivesOutNoIdAgain(t *testing.T) {
	w, target := copyWorld(t)
	w.apply(agovenaShop + everythingToERP)
	w.execAndClose(`UPDATE log_offsets SET entry = 500; UPDATE sqlite_sequence SET seq = 70 WHERE name = 'generations'`)
	must(0, os.WriteFile(filepath.Join(w.settings.DataDir, databaseFile+"-wal"), nil, 0o600))(t)

	w.moveTo(target)
	w.apply(rivalShop)
	equal(t, "the next entry", w.storedNumber(`SELECT min(id) FROM log_entries WHERE shop = 'rival'`), 501)
	equal(t, "the next generation", w.storedNumber(`SELECT generation FROM shops WHERE id = 'rival'`), 71)
}
