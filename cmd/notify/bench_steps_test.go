package main

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"runtime"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"notify/adapters/sandbox/testdb"
)

// eachEngineAndSize runs a benchmark in a new world for each. The server's log is dropped, since it would fill the heap.
func eachEngineAndSize(b *testing.B, sizes []int, benchmark func(b *testing.B, w *world, size int)) {
	for _, size := range sizes {
		run := func(b *testing.B, postgresURL string) {
			w := newWorld(b, postgresURL)
			w.settings.Log = slog.New(slog.DiscardHandler)
			benchmark(b, w, size)
		}
		b.Run(fmt.Sprint("sqlite/", size), func(b *testing.B) { run(b, "") })
		b.Run(fmt.Sprint("postgres/", size), func(b *testing.B) { run(b, testdb.Postgres(b)) })
	}
}

// step reports what one thing that a user does costs this process. It is done once, whatever -benchtime says, since it may change the store.
func step(b *testing.B, name string, do func()) {
	self := &childProcess{Cmd: &exec.Cmd{Process: &os.Process{Pid: os.Getpid()}}}
	measure := sync.OnceValue(func() figures {
		growth := watchHeap()
		start, used := time.Now(), self.processorTime(b)
		do()
		return figures{
			"ns/op": 0, "ms": time.Since(start).Seconds() * 1000, "cpu-ms": (self.processorTime(b) - used).Seconds() * 1000, "heap-MiB": growth(),
		}
	})
	b.Run(name, func(b *testing.B) {
		for unit, value := range measure() {
			b.ReportMetric(value, unit)
		}
	})
}

// watchHeap returns a function that says by how many MiB the heap has been above its present size at most.
func watchHeap() func() float64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	size := func() float64 {
		metrics.Read(sample)
		return float64(sample[0].Value.Uint64()) / (1 << 20)
	}
	runtime.GC()
	before, done, peak := size(), make(chan struct{}), make(chan float64)
	go func() {
		most := before
		for tick := time.Tick(5 * time.Millisecond); ; most = max(most, size()) {
			select {
			case <-tick:
			case <-done:
				peak <- max(most, size())
				return
			}
		}
	}()
	return func() float64 {
		close(done)
		return <-peak - before
	}
}

// choosyReceiver makes dead letters of a tenth of its messages, until it is mended.
type choosyReceiver struct {
	requests atomic.Int64
	mended   atomic.Bool
}

func (r *choosyReceiver) ServeHTTP(answer http.ResponseWriter, _ *http.Request) {
	if r.requests.Add(1)%10 == 0 && !r.mended.Load() {
		answer.WriteHeader(http.StatusBadRequest)
	}
}

// useChoosyReceiver makes one the ${HTTP_erp} of shop files.
func (w *world) useChoosyReceiver() *choosyReceiver {
	receiver := &choosyReceiver{}
	server := httptest.NewServer(receiver)
	w.t.Cleanup(server.Close)
	w.variables["HTTP_erp"] = server.URL
	return receiver
}
