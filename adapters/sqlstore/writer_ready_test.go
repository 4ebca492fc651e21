package sqlstore

import (
	"crypto/rand"
	"testing"

	"github.com/jackc/pgx/v5"

	"notify/adapters/sandbox/testdb"
	"notify/app"
	"notify/domain"
)

// storeWebhook commits an entry with a payload of an order's size.
func (f *fixture) storeWebhook() error {
	body := make([]byte, 8<<10)
	rand.Read(body)
	_, err := f.try("a", func(c *app.Change) {
		c.Append(domain.Entry{Fact: domain.WebhookReceived{}}, &domain.Payload{Webhook: &domain.Webhook{Body: body}})
	})
	return err
}

// onWriter runs a statement on the writer's own connection.
func (f *fixture) onWriter(statement string) {
	f.Helper()
	f.writer.turn <- struct{}{}
	defer func() { <-f.writer.turn }()
	_, err := f.writer.connection.ExecContext(f.Context(), statement)
	f.ok(err)
}

func (f *fixture) wantReady(want bool) {
	f.Helper()
	f.equal("ready", f.Ready(f.Context()) == nil, want)
	f.equal("refusing", f.Refusing(), !want)
	f.equal("a webhook is stored", f.storeWebhook() == nil, want)
}

func TestAFullSQLiteFileIsNotReadyUntilItHasRoom(t *testing.T) {
	f := newFixture(t, "")
	f.wantReady(true)
	f.onWriter(`PRAGMA max_page_count = 1`) // which means the pages that it has
	for stored := 0; f.storeWebhook() == nil; stored++ {
		if stored > 1000 {
			t.Fatal("the file does not fill")
		}
		f.onWriter(`PRAGMA max_page_count = 1`)
	}
	for range 2 {
		f.ok(f.writer.submit(f.Context(), &job{run: func(*batch) error { return nil }})) // a failure may have ended the connection
		f.onWriter(`PRAGMA max_page_count = 1`)
		if f.Ready(f.Context()) == nil {
			t.Error("it is ready")
		}
	}
	f.wantReady(true) // the next connection has no limit
}

func TestAPostgresTableThatCannotGrowIsNotReadyThoughAnotherHasRoom(t *testing.T) {
	f := newFixture(t, testdb.Postgres(t))
	f.onWriter(`CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
		CREATE TRIGGER no_room BEFORE INSERT ON log_entries EXECUTE FUNCTION no_room()`)
	f.equal("a webhook is stored", f.storeWebhook() == nil, false)
	f.wantReady(false)
	f.onWriter(`DROP TRIGGER no_room ON log_entries`)
	f.advance(fullFor)
	f.wantReady(true)
}

func TestAReadOnlyPostgresIsNotReadyAndIsLeftWhenItTakesWritesAgain(t *testing.T) {
	address := testdb.Postgres(t)
	f := newFixture(t, address)
	admin, err := pgx.Connect(f.Context(), address)
	f.ok(err)
	defer admin.Close(f.Context())
	run := func(statement string) {
		_, err := admin.Exec(f.Context(), statement)
		f.ok(err)
	}
	alter := `ALTER DATABASE ` + admin.Config().Database + ` SET default_transaction_read_only = `
	run(alter + `on`)
	run(`SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()`)
	f.wantReady(false)
	_, _ = f.ShopIDs(f.Context(), false) // leaves a read-only connection in the pool
	run(alter + `off`)
	f.wantReady(true)
	_, err = f.db.ExecContext(f.Context(), `DELETE FROM letters`)
	f.ok(err)
}
