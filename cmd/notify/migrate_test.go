package main

import (
	"bufio"
	"context"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"notify/ports/cli"
)

// killAtReport starts the real server, and kills it once its output has the text.
func (w *world) killAtReport(text string) {
	w.t.Helper()
	// The port for metrics is taken, so a server that gets through the migration first ends before it does any work.
	taken := "--metrics-listen=" + strings.TrimPrefix(w.publicURL, "http://")
	command := exec.Command(must(binary())(w.t), append(w.flags(), "serve", "--listen=127.0.0.1:0", taken)...)
	command.Env = []string{}
	lines := bufio.NewScanner(must(command.StderrPipe())(w.t))
	must(0, command.Start())(w.t)
	defer command.Wait()         //nolint:errcheck // it was killed
	defer command.Process.Kill() //nolint:errcheck // it may have ended
	for lines.Scan() {
		if strings.Contains(lines.Text(), text) {
			return
		}
	}
	w.t.Fatalf("the migration did not report %q", text)
}

func TestAMigrationThatIsKilledGoesOnAtTheNextStart(t *testing.T) {
	eachEngine(t, func(t *testing.T, w *world) {
		want := w.restoreCommittedStore()
		// These belong to no shop. They make the last step, which looks at every order, long enough for the kill to land in it.
		w.sql(`INSERT INTO orders (generation, key, state, detail) WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 30000)
			SELECT 0, CAST(i AS TEXT), '{}', 1 FROM n`)
		w.killAtReport("step=7/")
		t.Log("killed in format", w.storedNumber(`SELECT max(version_id) FROM goose_db_version`))
		w.sql(`DELETE FROM orders WHERE generation = 0`)
		hasEverythingInIt(t, w, want)
	})
}

func TestApplyShowsTheProgressOfAMigration(t *testing.T) {
	w := sqliteWorld(t)
	w.restoreCommittedStore()
	contains(t, w.try("apply", w.file(committedShop)).stderr, "migrating the store", "from_format=1", "step=1/")
	lacks(t, w.try("apply", w.file(committedShop)).stderr, "migrat")
}

func TestAStoreIsBackedUpBeforeItsMigration(t *testing.T) {
	w := sqliteWorld(t)
	want := w.restoreCommittedStore()
	w.mustFailSaying([]string{"doctor"}, "older format", "make a backup and start `notify serve`")
	backup := filepath.Join(t.TempDir(), "before.db")
	w.run("backup", backup)
	w.mustFailSaying([]string{"log"}, "older format")

	w.restoreInto(backup, filepath.Join(w.settings.DataDir, keyFile))
	w.mustFailSaying([]string{"log"}, "older format")
	hasEverythingInIt(t, w, want)
}

// cancellingOutput ends a context at the first write, as a signal would.
type cancellingOutput struct {
	lockedBuffer
	cancel context.CancelFunc
}

func (o *cancellingOutput) Write(text []byte) (int, error) {
	o.cancel()
	return o.lockedBuffer.Write(text)
}

func TestAMigrationThatIsStoppedSaysThatNothingIsLost(t *testing.T) {
	w := sqliteWorld(t)
	w.restoreCommittedStore()
	ctx, cancel := context.WithCancel(w.ctx)
	defer cancel()
	output := &cancellingOutput{cancel: cancel}
	process := cli.Process{Args: append(w.flags(), "apply", w.file(committedShop)), Stdout: output, Stderr: output, Lookup: w.lookup}
	equal(t, "status", cli.Run(ctx, w.program(), process), cli.Failed)
	contains(t, output.String(), "migrating the store", "nothing is lost", "notify: interrupted")
}
