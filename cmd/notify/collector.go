package main

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// Under load the heap may grow by busyHeadroom between collections.
	busyHeadroom   = 32 << 20
	busyAllocation = 8 << 20 // bytes in one look
	collectorLook  = 250 * time.Millisecond
	restAfter      = 5 * time.Second
	// Otherwise it may grow by quietPercent.
	quietPercent = 50
	// usualPercent is Go's default, and the least under load.
	usualPercent = 100
)

// paceCollector trades memory for speed only while the server is busy. Its heap is so small that
// Go's default would then collect dozens of times a second; a higher GOGC would cost memory at rest.
// A quiet server makes so little garbage that it can afford to collect more often than the default.
func paceCollector(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	samples := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}, {Name: "/gc/heap/live:bytes"}}
	var before uint64
	var busyAt time.Time
	current := usualPercent
	repeatEvery(ctx, collectorLook, func() {
		metrics.Read(samples)
		allocated, live := samples[0].Value.Uint64(), max(samples[1].Value.Uint64(), 4<<20)
		percent := quietPercent
		if allocated-before > busyAllocation {
			percent = max(usualPercent, int(100*busyHeadroom/live))
		}
		before = allocated
		if percent != current {
			debug.SetGCPercent(percent)
			current = percent
		}
		// The runtime would hold on to the headroom for minutes.
		if percent != quietPercent {
			busyAt = time.Now()
		} else if !busyAt.IsZero() && time.Since(busyAt) > restAfter {
			debug.FreeOSMemory()
			busyAt = time.Time{}
		}
	})
}
