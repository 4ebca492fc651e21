package main

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"notify/adapters/sandbox/vendors"
)

const (
	loadConnections = 64
	floorVariable   = "NOTIFY_BENCHMARK_FLOOR"
)

// serveFloor verifies Agovena's signature and stores nothing. It runs in a process of its own, as Notify does.
func serveFloor() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		panic(err)
	}
	fmt.Fprintf(os.Stderr, "msg=listening address=%s\n", listener.Addr())
	panic(http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mac := hmac.New(sha256.New, []byte(agovenaSecret))
		body, _ := io.ReadAll(r.Body)
		mac.Write([]byte(r.Header.Get("X-Agovena-Timestamp") + "."))
		mac.Write(body)
		if !hmac.Equal([]byte("v1="+hex.EncodeToString(mac.Sum(nil))), []byte(r.Header.Get("X-Agovena-Signature"))) {
			w.WriteHeader(http.StatusForbidden)
		}
		_, _ = io.WriteString(w, `{"ok":true,"id":"1","duplicate":false}`)
	})))
}

// floorRate is how many webhooks a second this machine can take with no work behind them.
func floorRate(b testing.TB) float64 {
	const webhooks = 60_000
	command := exec.Command(must(os.Executable())(b))
	command.Env = []string{floorVariable + "=1"}
	floor := benchmarkWorld(b, "").spawnCommand(command)
	defer floor.kill()
	load := sales(agovenaPath, 1, webhooks)
	start := time.Now()
	fire(b, floor.url, load)
	return webhooks / time.Since(start).Seconds()
}

// shot is a webhook that was signed before the timing began.
type shot struct {
	path   string
	header http.Header
	body   []byte
}

func sales(path string, first, count int) []shot {
	load := make([]shot, count)
	for i := range load {
		sale := vendors.Agovena{}.Sale(int64(first+i), agovenaSecret, time.Now())
		load[i] = shot{path: path, header: sale.Header, body: sale.Body}
	}
	return load
}

// fire sends the load over 64 connections, and returns how long each answer took.
func fire(b testing.TB, url string, load []shot) []time.Duration {
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: loadConnections}}
	defer client.CloseIdleConnections()
	took := make([]time.Duration, len(load))
	var next atomic.Int64
	var senders sync.WaitGroup
	for range loadConnections {
		senders.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(load)) && !b.Failed(); i = next.Add(1) - 1 {
				start := time.Now()
				load[i].send(b, client, url)
				took[i] = time.Since(start)
			}
		})
	}
	if senders.Wait(); b.Failed() {
		b.FailNow()
	}
	return took
}

func (s shot) send(b testing.TB, client *http.Client, url string) {
	request, _ := http.NewRequest(http.MethodPost, url+s.path, bytes.NewReader(s.body))
	request.Header = s.header
	response, err := client.Do(request)
	if err != nil {
		b.Error(err)
		return
	}
	defer response.Body.Close()
	if reply, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusOK || !bytes.Contains(reply, []byte(`"duplicate":false`)) {
		b.Errorf("a webhook was answered %d %s", response.StatusCode, reply)
	}
}

// sink is a destination that answers at once and counts how often each order arrives.
type sink struct {
	*httptest.Server
	mutex    sync.Mutex
	counts   map[string]int
	arrivals chan time.Time
}

// newSink finds an order by the path that it was sent to and the digits that follow marker in the body.
func newSink(b testing.TB, marker string, room int) *sink {
	s := &sink{counts: make(map[string]int, room), arrivals: make(chan time.Time, room)}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		_, rest, _ := bytes.Cut(body, []byte(marker))
		order := rest[:len(rest)-len(bytes.TrimLeft(rest, "0123456789"))]
		s.mutex.Lock()
		s.counts[r.URL.Path+string(order)]++
		s.mutex.Unlock()
		select {
		case s.arrivals <- time.Now():
		default:
		}
		_, _ = io.WriteString(w, "ok")
	}))
	b.Cleanup(s.Close)
	return s
}

const orderIDMarker = `"order_id":"`

// await returns when the last of so many more messages arrived.
func (s *sink) await(w *world, count int) (last time.Time) {
	for range count {
		select {
		case last = <-s.arrivals:
		case <-w.ctx.Done():
			w.t.Fatal("not every message arrived")
		}
	}
	return last
}

// checkExactlyOnce covers what arrived since the last check.
func (s *sink) checkExactlyOnce(b testing.TB, orders int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for order, count := range s.counts {
		if count != 1 {
			b.Fatalf("%s arrived %d times", order, count)
		}
	}
	if len(s.counts) != orders {
		b.Fatalf("%d of %d orders arrived", len(s.counts), orders)
	}
	clear(s.counts)
}
