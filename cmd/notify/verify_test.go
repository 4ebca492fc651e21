package main

import (
	"database/sql"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/vendors"
	"notify/app/sources"
	"notify/domain"
	"notify/ports/cli"
)

// storedNumber runs a query that gives one number.
func (w *world) storedNumber(query string) int64 {
	w.t.Helper()
	db := w.database()
	defer db.Close()
	var number sql.NullInt64
	if err := db.QueryRowContext(w.ctx, query).Scan(&number); err != nil {
		w.t.Fatalf("%s: %v", query, err)
	}
	return number.Int64
}

// awaitChained waits for the running server to chain the whole log by itself.
func (w *world) awaitChained() {
	w.t.Helper()
	w.settle()
	for ticks := time.Tick(20 * time.Millisecond); w.storedNumber(`SELECT count(*) FROM log_entries WHERE id > (SELECT coalesce(max(entry), 0) FROM log_chain)`) > 0; {
		<-ticks
	}
}

// sellWithoutRouting stores agovenaShop's webhooks as a server would that died the moment it had answered.
func (w *world) sellWithoutRouting(ids ...int64) {
	w.t.Helper()
	use, store, err := w.program().open(w.ctx, w.settings, false, nil)
	if err != nil {
		w.t.Fatal(err)
	}
	defer store.Close()
	for _, id := range ids {
		must(use.webhooks.Receiver.Receive(w.ctx, "kavarna", "billing", sources.Request(vendors.Agovena{}.Sale(id, agovenaSecret, w.clock.Now()))))(w.t)
	}
}

func (w *world) verifiedHead() string {
	w.t.Helper()
	return only(w.t, jsonLines[struct{ Head string }](w.t, w.run("log", "verify", "--json"))).Head
}

// mustFailSaying runs a command that must exit 1 and say all the parts.
func (w *world) mustFailSaying(args []string, parts ...string) {
	w.t.Helper()
	got := w.try(args...)
	equal(w.t, "the status of "+strings.Join(args, " "), got.status, cli.Failed)
	contains(w.t, got.stdout+got.stderr, parts...)
}

// liftLogGuards drops the triggers, as anyone with access can, and returns what undoes later changes to the log.
func (w *world) liftLogGuards() (undo func()) {
	if w.onPostgres() {
		w.sql(`DROP TRIGGER log_refuses_change ON log_entries`)
	} else {
		w.sql(`DROP TRIGGER log_refuses_update`, `DROP TRIGGER log_refuses_delete`)
	}
	var restore []string
	for _, table := range []string{"log_entries", "log_payloads", "log_chain"} {
		w.sql(`CREATE TABLE saved_` + table + ` AS SELECT * FROM ` + table)
		restore = append(restore, `DELETE FROM `+table, `INSERT INTO `+table+` SELECT * FROM saved_`+table)
	}
	return func() { w.sql(restore...) }
}

func TestEveryTypeOfEntryIsDocumented(t *testing.T) {
	docs := string(must(os.ReadFile("../../docs/log.md"))(t))
	for _, entryType := range domain.EntryTypes() {
		if !strings.Contains(docs, "`"+string(entryType)+"`") {
			t.Errorf("docs/log.md lacks %s", entryType)
		}
	}
}

func TestTheDatabaseRefusesToChangeTheLog(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(agovenaShop + everythingToERP)
		for _, statement := range []string{`UPDATE log_entries SET subject = 'x'`, `DELETE FROM log_entries`} {
			_, err := w.database().ExecContext(w.ctx, statement)
			contains(t, fmt.Sprint(err), "append-only")
		}
	})
}

func TestVerifyNamesTheFirstAlteredEntry(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(agovenaShop + everythingToERP)
		w.start()
		for id := range int64(3) {
			w.sell(id + 1)
			w.awaitChained()
		}
		w.stop()
		head, tail := w.verifiedHead(), w.storedNumber(`SELECT max(id) FROM log_entries`)
		w.sellWithoutRouting(4, 5, 6)
		webhooks := w.entries("webhook.received")
		undo := w.liftLogGuards()

		var payloadless string
		for _, entry := range w.entries("event.raised") {
			payloadless = entry.ID
		}
		names := strings.NewReplacer(
			"$middle", webhooks[1].ID, "$other", webhooks[2].ID, "$tail", fmt.Sprint(tail), "$bare", payloadless,
			"$loose", webhooks[3].ID, "$second", webhooks[4].ID, "$last", webhooks[5].ID,
			"$copy", `INSERT INTO log_entries SELECT 9000, shop, type, at, trace, subject, event, facts, via, actor, digest, follows, seal, epoch, txid, packed FROM log_entries WHERE id =`,
		)
		swap := func(a, b string) string {
			return fmt.Sprintf(`UPDATE log_entries SET id = -1 WHERE id = %s; UPDATE log_entries SET id = %[1]s WHERE id = %s; UPDATE log_entries SET id = %[2]s WHERE id = -1`, a, b)
		}
		type tampering struct{ statements, named string }
		cases := []tampering{
			{`UPDATE log_entries SET facts = '{}' WHERE id IN ($middle, $other)`, "entry $middle was changed"},
			{`UPDATE log_entries SET packed = (SELECT packed FROM saved_log_entries WHERE id = $other) WHERE id = $middle`, "entry $middle was changed"},
			{`UPDATE log_entries SET packed = NULL WHERE id = $middle`, "entry $middle was changed"},
			{`UPDATE log_entries SET at = at + 1 WHERE id = $middle`, "entry $middle was changed"},
			{`UPDATE log_entries SET shop = 'other' WHERE id = $middle`, "entry $middle was changed"},
			{`UPDATE log_entries SET subject = 'x' WHERE id = $tail`, "entry $tail was changed"},
			{`UPDATE log_entries SET type = 'webhook.recovered' WHERE id = $last`, "entry $last was changed"},
			{`DELETE FROM log_entries WHERE id = 1`, "entry 1 was removed"},
			{`DELETE FROM log_entries WHERE id = $middle`, "entry $middle was removed"},
			{`DELETE FROM log_entries WHERE id >= $tail`, "entry $tail was removed"},
			{`DELETE FROM log_entries WHERE id = $second`, "entry $second was removed"},
			{`$copy $middle`, "entry 9000 was"},
			{`$copy $last`, "entry 9000 was"},
			{strings.Replace(names.Replace(`$copy 1`), "9000", "0", 1), "entry 0 was inserted"},
			{swap("$middle", "$other"), "entry $middle "},
			{`UPDATE log_entries SET id = 9000 WHERE id = $tail`, "entry $tail "},
			{swap("$loose", "$last"), "was changed, moved or inserted"},
			{`UPDATE log_payloads SET sealed = (SELECT sealed FROM saved_log_payloads WHERE entry = $other) WHERE entry = $middle`, "payload of entry $middle was changed"},
			{`DELETE FROM log_payloads WHERE entry = $middle`, "payload of entry $middle was removed"},
			{`DELETE FROM log_payloads WHERE entry = $last`, "payload of entry $last was removed"},
			{`UPDATE log_payloads SET erased = 1 WHERE entry = $middle`, "payload of entry $middle was changed"},
			{`UPDATE log_payloads SET erased = 1, sealed = (SELECT seal FROM log_entries WHERE id = $middle) WHERE entry = $middle`, "payload of entry $middle was changed"},
			{`INSERT INTO log_payloads SELECT $bare, 0, sealed FROM saved_log_payloads WHERE entry = $middle`, "payload of entry $bare was changed"},
			{`UPDATE log_chain SET head = (SELECT head FROM saved_log_chain WHERE link = 1) WHERE link = 2`, "link 2 of the chain"},
			{`UPDATE log_chain SET members = (SELECT members FROM saved_log_chain WHERE link = 1) WHERE link = 2`, "altered"},
			{`DELETE FROM log_chain WHERE link = 2`, "link 2 of the chain"},
			{`DELETE FROM log_chain; DELETE FROM log_entries WHERE id = $middle`, "entry $middle was removed"},
		}
		if !w.onPostgres() {
			cases = append(cases,
				tampering{`UPDATE log_entries SET shop = CAST(shop AS BLOB) WHERE id = $middle`, "entry $middle was changed"},
				tampering{`UPDATE log_entries SET at = 'noon' WHERE id = $middle`, "entry $middle was changed"})
		}
		for _, c := range cases {
			w.sql(strings.Split(names.Replace(c.statements), ";")...)
			if got := w.try("log", "verify"); got.status != cli.Failed || !strings.Contains(got.stderr, names.Replace(c.named)) {
				t.Errorf("after %s, want %q, got %+v", names.Replace(c.statements), names.Replace(c.named), got)
			}
			undo()
		}
		contains(t, w.run("log", "verify", "--head", head), "intact")
	})
}

func TestAnEarlierHeadShowsACutTail(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(agovenaShop + everythingToERP)
		w.start()
		w.sell(1)
		w.awaitChained()
		older, kept := w.verifiedHead(), w.storedNumber(`SELECT max(id) FROM log_entries`)
		w.sell(2)
		w.awaitChained()
		w.stop()
		head := w.verifiedHead()
		contains(t, w.output.String(), head)

		w.liftLogGuards()
		w.sql(fmt.Sprint(`DELETE FROM log_entries WHERE id > `, kept), fmt.Sprint(`DELETE FROM log_chain WHERE entry > `, kept))
		contains(t, w.run("log", "verify", "--head", "head "+older+"\n"), "intact")
		w.mustFailSaying([]string{"log", "verify", "--json", "--head", head}, "cut off", `"ok":false`)

		w.start()
		for id := range int64(2) {
			w.sell(id + 3)
			w.awaitChained()
		}
		w.mustFailSaying([]string{"log", "verify", "--head", head}, "grown again")
		for _, mistyped := range []string{"", "3", head[:len(head)-2]} {
			equal(t, "the status for the head "+mistyped, w.try("log", "verify", "--head="+mistyped).status, cli.WrongUsage)
		}
	})
}
