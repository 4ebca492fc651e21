package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"notify/adapters/keys"
	"notify/domain"
	"notify/ports/cli"
)

func (w *world) dataFiles(pattern string) []string {
	return must(filepath.Glob(filepath.Join(w.settings.DataDir, pattern)))(w.t)
}

// mustRefuseToStart checks that a server does not start, and says all the parts.
func (w *world) mustRefuseToStart(parts ...string) {
	w.t.Helper()
	s, err := w.program().start(w.ctx, w.settings)
	if err == nil {
		_ = s.stop()
	}
	contains(w.t, fmt.Sprint(err), parts...)
}

func TestRotatingTheKeyFileKeepsEverythingAndTheOldKeyForBackups(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + everythingToERP)
	w.start()
	w.sell(1)
	w.settle()
	head, backup := w.verifiedHead(), filepath.Join(t.TempDir(), "backup.db")
	w.run("backup", backup)
	var wrapped []byte
	must(0, w.database().QueryRowContext(w.ctx, `SELECT wrapped_key FROM shops`).Scan(&wrapped))(t)

	said := w.run("key", "rotate")
	retired := only(t, w.dataFiles(retiredKeyPrefix+"*"))
	contains(t, said, "Restart", retired)
	lacks(t, said, strings.TrimSpace(string(must(os.ReadFile(only(t, w.dataFiles(keyFile))))(t))))
	equal(t, "the shop's key under the old master key is in the files", strings.Contains(w.databaseBytes(), string(wrapped)), false)

	// The server that was running goes on, even through a change of its shop.
	w.apply(agovenaShop + strings.Replace(everythingToERP, "everything", "all", 1))
	w.sell(2)
	w.restart()
	equal(t, "an old repeat", w.sell(1).Duplicate, true)
	w.sell(3)
	w.settle()
	equal(t, "messages", len(w.received("erp")), 3)
	contains(t, w.run("log", "verify", "--head", head), "intact")
	w.stop()

	w.restoreInto(backup, retired)
	contains(t, w.run("log", "verify", "--head", head), "intact")
}

func TestARotationOfTheKeyFileMayBeCutShortAnywhere(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + everythingToERP)
	dir, next := w.settings.DataDir, keys.New()
	must(0, os.WriteFile(filepath.Join(dir, pendingKeyPrefix+"half"), []byte("AAAA"), 0o600))(t)
	must(keys.New().WriteNewFile(dir, pendingKeyPrefix))(t)
	must(next.WriteNewFile(dir, pendingKeyPrefix))(t)
	contains(t, w.run("export", "kavarna"), "everything")

	_, store, err := w.program().open(w.ctx, w.settings, false, nil)
	must(0, err)(t)
	must(0, store.RotateMasterKey(w.ctx, next))(t)
	must(0, store.Close())(t)
	w.start()
	w.sell(1)
	equal(t, "the key file", must(keys.ReadFile(filepath.Join(dir, keyFile)))(t).Encoded().Reveal(), next.Encoded().Reveal())

	w.run("key", "rotate")
	equal(t, "pending keys", w.dataFiles(pendingKeyPrefix+"*"), nil)
	contains(t, w.run("log", "verify"), "intact")
}

func TestRotatingAKeyFromTheEnvironment(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.settings.SecretKey = keys.New().Encoded()
		w.apply(agovenaShop + everythingToERP)
		w.start()
		w.sell(1)
		next := keys.New().Encoded()
		equal(t, "without a new key", w.try("key", "rotate").status, cli.WrongUsage)
		w.mustFailSaying([]string{"key", "rotate", "--new-secret-key=short"}, "NOTIFY_NEW_SECRET_KEY", "32 bytes")
		w.mustFailSaying([]string{"key", "rotate", "--new-secret-key=" + w.settings.SecretKey.Reveal()}, "the key in use")
		for range 2 {
			contains(t, w.run("key", "rotate", "--new-secret-key="+next.Reveal()), "Set NOTIFY_SECRET_KEY", "Restart")
		}
		w.mustFailSaying([]string{"key", "rotate", "--new-secret-key=" + keys.New().Encoded().Reveal()}, "master key is wrong")

		// A server with the old key must not wrap a new shop's key under it.
		w.sell(2)
		_, err := w.server.use.commands.Configurer.Apply(w.ctx, domain.Shop{ID: "pekarna"}, domain.Actor{Via: domain.ViaCommandLine}, false)
		contains(t, fmt.Sprint(err), "restart")
		w.settle()
		w.stop()
		w.mustRefuseToStart("master key is wrong")

		w.settings.SecretKey = next
		w.start()
		equal(t, "an old repeat", w.sell(1).Duplicate, true)
		w.sell(3)
		w.mustRebuildAndVerify()
		equal(t, "messages", len(w.received("erp")), 3)
		equal(t, "key files", w.dataFiles(keyFile+"*"), nil)
	})
}

func TestAStoreThatIsNotThisProgramsToOpenStopsTheStart(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		w.apply(agovenaShop + everythingToERP)
		right := w.settings.SecretKey
		w.settings.SecretKey = keys.New().Encoded()
		w.mustRefuseToStart("master key is wrong", "NOTIFY_SECRET_KEY")

		w.settings.SecretKey = right
		w.sql(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`)
		w.mustRefuseToStart("newer version of Notify", "9999")

		w.sql(`DELETE FROM goose_db_version WHERE version_id = 9999`, `DELETE FROM keys`)
		w.mustRefuseToStart("lost some of its keys")
		equal(t, "keys made in their place", w.storedNumber(`SELECT count(*) FROM keys`), 0)
	})
}

func TestNoKeyIsGeneratedBesideADatabase(t *testing.T) {
	w := sqliteWorld(t)
	w.apply(agovenaShop + everythingToERP)
	path := only(t, w.dataFiles(keyFile))
	key := strings.TrimSpace(string(must(os.ReadFile(path))(t)))
	must(0, os.Remove(path))(t)
	w.mustRefuseToStart("its master key does not", path)
	w.mustFailSaying([]string{"key", "rotate"}, "its master key does not")
	equal(t, "key files", w.dataFiles(keyFile+"*"), nil)

	must(0, os.WriteFile(path, []byte("\ufeff"+key+"\r\n"), 0o600))(t)
	contains(t, w.run("log", "verify"), "intact")
}
