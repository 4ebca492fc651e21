package main

import (
	"fmt"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"notify/adapters/sandbox/vendors"
	"notify/domain"
)

// BenchmarkMailOverASlowLink times one shop's orders from their webhooks until the mail server, 30 ms away, has confirmed
// the last mail. The first batch has to connect, and the second finds the connections open. There is no TLS or login.
func BenchmarkMailOverASlowLink(b *testing.B) {
	for _, mails := range []int{1, 20, 200} {
		b.Run(fmt.Sprint(mails), func(b *testing.B) {
			w := newWorld(b, "")
			link := newSlowLink(b, strings.TrimPrefix(w.inbox.SMTPURL(), "smtp://"), 30*time.Millisecond)
			w.settings.SMTPURL = domain.Secret("smtp://" + link.Addr().String())
			w.apply(tillShop("shopify") + mailRules("id: new, template: new-order"))
			w.start()
			for batch, name := range []string{"first", "second"} {
				start, tripsBefore := time.Now(), link.trips.Load()
				for i := range mails {
					w.ringUp(vendors.Shopify{}.FullSale(int64(1+batch*mails+i), 3, tillSecret, w.clock.Now()))
				}
				w.settle()
				b.ReportMetric(float64(time.Since(start).Milliseconds()), name+"-ms")
				b.ReportMetric(float64(link.trips.Load()-tripsBefore)/float64(mails), name+"-trips/mail")
			}
			equal(b, "mails", len(w.received(ownersMailbox)), 2*mails)
			b.ReportMetric(float64(w.inbox.MailCounts().Opened), "connections")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// slowLink is a proxy on loopback that makes each round trip take a while.
type slowLink struct {
	net.Listener
	roundTrip time.Duration
	// trips counts how often a client has had to wait for the server.
	trips atomic.Int64
}

func newSlowLink(b *testing.B, server string, roundTrip time.Duration) *slowLink {
	link := &slowLink{Listener: must(net.Listen("tcp", anyPort))(b), roundTrip: roundTrip}
	b.Cleanup(func() { _ = link.Close() })
	go func() {
		for client, err := link.Accept(); err == nil; client, err = link.Accept() {
			go link.serve(client, server)
		}
	}()
	return link
}

func (l *slowLink) serve(client net.Conn, address string) {
	// TCP's handshake reaches the server after one trip and a half, and the greeting completes the second.
	<-time.After(l.roundTrip * 3 / 2)
	l.trips.Add(2)
	server, err := net.Dial("tcp", address)
	if err != nil {
		_ = client.Close()
		return
	}
	var answered atomic.Bool
	go l.carry(server, client, func() { answered.Store(true) })
	l.carry(client, server, func() {
		if answered.Swap(false) {
			l.trips.Add(1)
		}
	})
}

// carry delays each piece by half a round trip, without holding up the pieces behind it.
func (l *slowLink) carry(from, to net.Conn, onPiece func()) {
	type piece struct {
		data []byte
		due  time.Time
	}
	underWay := make(chan piece, 1024)
	defer close(underWay)
	go func() {
		defer to.Close()
		for p := range underWay {
			<-time.After(time.Until(p.due))
			_, _ = to.Write(p.data)
		}
	}()
	for {
		data := make([]byte, 4096)
		n, err := from.Read(data)
		if err != nil {
			return
		}
		onPiece()
		underWay <- piece{data[:n], time.Now().Add(l.roundTrip / 2)}
	}
}
