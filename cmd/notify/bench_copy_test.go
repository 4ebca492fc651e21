package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"notify/adapters/sandbox/testdb"
)

// BenchmarkCopy copies stores of delivered orders with the real binary. Its rate and memory should not depend on their size.
func BenchmarkCopy(b *testing.B) {
	const ordersAtOnce = 5_000
	for _, orders := range []int{ordersAtOnce, 10 * ordersAtOnce} {
		b.Run(fmt.Sprint(orders, "-orders"), func(b *testing.B) {
			target := testdb.Postgres(b)
			w, erp := erpWorld(b, "", ordersAtOnce)
			server := w.spawn()
			for first := 1; first <= orders; first += ordersAtOnce {
				fire(b, server.url, sales(agovenaPath, first, ordersAtOnce))
				erp.await(w, ordersAtOnce)
			}
			must(0, server.Process.Signal(os.Interrupt))(b)
			server.exitStatus()
			entries := float64(w.storedNumber(`SELECT count(*) FROM log_entries`))
			size := must(os.Stat(filepath.Join(w.settings.DataDir, databaseFile)))(b).Size()

			copier := &childProcess{Cmd: exec.Command(must(binary())(b), append(w.flags(), "copy", "--to", target)...)}
			start, peak := time.Now(), 0.0
			must(0, copier.Start())(b)
			for now := 1.0; now > 0; w.pause() {
				now = copier.memoryMiB("VmHWM")
				peak = max(peak, now)
			}
			must(0, copier.Wait())(b)
			took := time.Since(start).Seconds()
			for unit, value := range (figures{"entries": entries, "store-MiB": float64(size >> 20), "s": took, "entries/s": entries / took, "peak-MiB": peak}) {
				b.ReportMetric(value, unit)
			}
		})
	}
}
