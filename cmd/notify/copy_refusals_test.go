package main

import (
	"context"
	"database/sql"
	"fmt"
	"net/url"
	"os/exec"
	"testing"

	"notify/adapters/keys"
	"notify/domain"
	"notify/ports/cli"
)

func objectsIn(t *testing.T, target string) (count int) {
	t.Helper()
	db := must(sql.Open("pgx", target))(t)
	defer db.Close()
	must(0, db.QueryRow(`SELECT (SELECT count(*) FROM pg_class WHERE relnamespace = 'public'::regnamespace)
		+ (SELECT count(*) FROM pg_proc WHERE pronamespace = 'public'::regnamespace)`).Scan(&count))(t)
	return count
}

// execAndClose leaves no connection open that a later one of the store would share a WAL with.
func (w *world) execAndClose(statements string) {
	w.t.Helper()
	db := w.database()
	must(db.Exec(statements))(w.t)
	must(0, db.Close())(w.t)
}

func TestACopyThatIsCutShortLeavesTheTargetEmptyAndCanBeRunAgain(t *testing.T) {
	w, target := copyWorld(t)
	w.apply(agovenaShop + everythingToERP)
	w.sellWithoutRouting(1, 2, 3)

	ctx, interrupt := context.WithCancel(w.ctx)
	defer interrupt()
	_, err := w.program().Copy(ctx, w.settings, domain.Secret(target), func(rows, total int64) {
		if rows > total/2 {
			interrupt()
		}
	})
	contains(t, fmt.Sprint(err), "interrupted", "still empty")
	equal(t, "left by an interruption", objectsIn(t, target), 0)

	w.execAndClose(`INSERT INTO paces VALUES ('broken', CAST(x'ff' AS TEXT))`)
	w.mustFailSaying([]string{"copy", "--to", target}, "table paces", "still empty")
	equal(t, "left by a failure", objectsIn(t, target), 0)

	w.execAndClose(`DELETE FROM paces WHERE key = 'broken'; CREATE TABLE my_notes (note TEXT)`)
	contains(t, w.run("copy", "--to", target), "Copied 1 shop", "left out: my_notes.")
	w.mustFailSaying([]string{"copy", "--to", target}, "is not empty")
}

func TestNoServerStartsOnAStoreWhileItIsCopied(t *testing.T) {
	w, target := copyWorld(t)
	w.apply(agovenaShop + everythingToERP)
	before := w.dataDigests()
	var said []byte
	must(w.program().Copy(w.ctx, w.settings, domain.Secret(target), func(rows, _ int64) {
		if rows == 0 {
			said, _ = exec.CommandContext(w.ctx, must(binary())(t), append(w.flags(), "serve", "--listen=127.0.0.1:0")...).CombinedOutput()
		}
	}))(t)
	contains(t, string(said), "locked by another process", "notify copy")
	equal(t, "the source's files", w.dataDigests(), before)
}

func TestACopyRefusesWhatItCannotDoWell(t *testing.T) {
	w, target := copyWorld(t)
	copyIt := []string{"copy", "--to", target}
	w.mustFailSaying(copyIt, "there is no store")
	w.apply(agovenaShop + everythingToERP)
	w.mustFailSaying(append(copyIt, "--secret-key", keys.New().Encoded().Reveal()), "the master key is wrong")
	equal(t, "a store in PostgreSQL", w.try(append(copyIt, "--database-url", target)...).status, cli.WrongUsage)

	w.execAndClose(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`)
	w.mustFailSaying(copyIt, "newer version")
	w.execAndClose(`DELETE FROM goose_db_version WHERE version_id = 9999`)
	equal(t, "left by the refusals", objectsIn(t, target), 0)

	db := must(sql.Open("pgx", target))(t)
	defer db.Close()
	must(db.Exec(`CREATE TABLE invoices (id int)`))(t)
	w.mustFailSaying(copyIt, "is not empty", "invoices")
	equal(t, "the other program's tables", objectsIn(t, target), 1)
}

func TestACopyNeverPrintsThePassword(t *testing.T) {
	w, target := copyWorld(t)
	w.apply(agovenaShop + everythingToERP)
	// The test's server may ask for a password of its own. If it asks for none, it takes any.
	working := must(url.Parse(target))(t)
	password, set := working.User.Password()
	if !set {
		password = "CANARY"
		working.User = url.UserPassword(working.User.Username(), password)
	}
	for _, args := range [][]string{
		{"postgres://notify:CANARY@127.0.0.1:1/notify"},
		{"--too=postgres://127.0.0.1:1/notify?password=CANARY"},
		{"--to", "mysql://notify:CANARY@127.0.0.1:1/notify"},
		{"--to", "postgres://notify:CANARY@127.0.0.1:1/notify"},
		{"--to", "postgres://notify:CANARY%@127.0.0.1:1/notify"},
		{"--to", "postgres://127.0.0.1:1/CANARY@127.0.0.1:1/notify"},
		{"--to", "postgres://notify:x@127.0.0.1:1/CANARY@127.0.0.1:1/notify"},
		{"--to", "postgres://notify:x@CANARY@127.0.0.1:1/notify"},
	} {
		got := w.try(append([]string{"copy"}, args...)...)
		equal(t, "failed", got.status != cli.Done, true)
		lacks(t, got.stdout+got.stderr, "CANARY")
	}
	got := w.try("copy", "--to", working.String())
	equal(t, "status", got.status, cli.Done)
	lacks(t, got.stdout+got.stderr, ":"+password, "CANARY")
}
