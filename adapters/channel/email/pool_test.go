package email

import (
	"context"
	"io"
	"net"
	"net/textproto"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"notify/adapters/channel/channeltest"
	"notify/domain"
)

// relay is a mail server on pipes, so that synctest's clock can run its delays.
type relay struct {
	// answer may replace the reply to a command, or to "." and "greeting". "drop" closes the connection.
	answer func(command string, mailsSoFar int) string
	// pipelines has it offer PIPELINING.
	pipelines bool

	mu                  sync.Mutex
	opened, taken, quit int
	// ahead counts the commands that had arrived before the one before was answered.
	ahead int
}

func (r *relay) channel(t *testing.T) *Channel {
	channel := newChannel(t, "smtp://localhost")
	channel.server.dial = func(context.Context, string, string) (net.Conn, error) {
		ours, theirs := net.Pipe()
		r.count(&r.opened)
		go r.serve(textproto.NewConn(theirs))
		return ours, nil
	}
	return channel
}

func (r *relay) count(counter *int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	*counter++
}

func (r *relay) serve(conn *textproto.Conn) {
	defer conn.Close()
	usual := map[string]string{"greeting": "220 hello", "DATA": "354 go on", "QUIT": "221 bye"}
	if r.pipelines {
		usual["EHLO"] = "250-hello\r\n250 PIPELINING"
	}
	for command, mails := "greeting", 0; ; {
		reply := r.answer(command, mails)
		if reply == "" {
			if reply = usual[command]; reply == "" {
				reply = "250 ok"
			}
		}
		switch {
		case command == "." && reply == "250 ok":
			r.count(&r.taken)
			mails++
		case command == "QUIT":
			r.count(&r.quit)
		}
		if reply == "drop" || conn.PrintfLine("%s", reply) != nil || strings.HasPrefix(reply, "421") {
			return
		}
		if strings.HasPrefix(reply, "354") {
			if _, err := io.Copy(io.Discard, conn.DotReader()); err != nil {
				return
			}
			command = "."
			continue
		}
		if conn.R.Buffered() > 0 {
			r.count(&r.ahead)
		}
		line, err := conn.ReadLine()
		if err != nil {
			return
		}
		command, _, _ = strings.Cut(line, " ")
	}
}

// withEachRelay runs a test on synctest's clock, for a server that takes one command at a time and for one that takes several.
func withEachRelay(t *testing.T, test func(t *testing.T, pipelines bool)) {
	for _, pipelines := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) { test(t, pipelines) })
	}
}

func TestTheServerIsWaitedForAsLongAsEachStepAllows(t *testing.T) {
	for step, allowed := range map[string]time.Duration{"greeting": time.Minute, "RCPT": 5 * time.Minute, ".": 10 * time.Minute} {
		for delay, fault := range map[time.Duration]domain.Fault{allowed - time.Second: "", allowed + time.Second: domain.FaultMailUnreachable} {
			withEachRelay(t, func(t *testing.T, pipelines bool) {
				server := &relay{pipelines: pipelines, answer: func(command string, _ int) string {
					if command == step {
						<-time.After(delay)
					}
					return ""
				}}
				if outcome := sendOrder(t.Context(), server.channel(t)); outcome.Fault != fault || server.opened != 1 {
					t.Errorf("%s after %s: outcome = %+v, over %d connections", step, delay, outcome, server.opened)
				}
				<-time.After(time.Hour)
			})
		}
	}
}

func TestAServerThatEndsASessionAfterTwoMailsCostsNothing(t *testing.T) {
	for _, ending := range [][2]string{{"MAIL", "drop"}, {"MAIL", "421 4.7.0 enough"}, {"MAIL", "452 4.4.5 enough"}, {"RCPT", "421 enough"}, {"DATA", "drop"}} {
		withEachRelay(t, func(t *testing.T, pipelines bool) {
			server := &relay{pipelines: pipelines, answer: func(command string, mails int) string {
				if command == ending[0] && mails == 2 {
					return ending[1]
				}
				return ""
			}}
			channel := server.channel(t)
			for range 6 {
				if outcome := sendOrder(t.Context(), channel); outcome.Disposition != domain.Accepted {
					t.Errorf("%q: outcome = %+v", ending, outcome)
				}
			}
			if server.taken != 6 || server.opened != 3 {
				t.Errorf("%q: %d mails over %d connections", ending, server.taken, server.opened)
			}
		})
	}
}

func TestAMailWhoseAnswerIsLostIsNotRepeatedUnseen(t *testing.T) {
	withEachRelay(t, func(t *testing.T, pipelines bool) {
		server := &relay{pipelines: pipelines, answer: func(command string, mails int) string {
			if command == "." && mails == 1 {
				return "drop"
			}
			return ""
		}}
		channel := server.channel(t)
		sendOrder(t.Context(), channel)
		if outcome := sendOrder(t.Context(), channel); outcome.Fault != domain.FaultMailUnreachable || server.opened != 1 {
			t.Errorf("outcome = %+v, over %d connections", outcome, server.opened)
		}
	})
}

func TestARefusalOfTheInstallationIsNotFinal(t *testing.T) {
	for refusal, scope := range map[[2]string]domain.Scope{
		{"greeting", "554 go away"}:                              domain.ScopeService,
		{"MAIL", "550 5.7.1 not your address"}:                   domain.ScopeService,
		{"RCPT", "554 5.7.1 <a@b.example>: Relay access denied"}: domain.ScopeUnknown,
	} {
		withEachRelay(t, func(t *testing.T, pipelines bool) {
			server := &relay{pipelines: pipelines, answer: func(command string, _ int) string { return map[string]string{refusal[0]: refusal[1]}[command] }}
			outcome := sendOrder(t.Context(), server.channel(t))
			if outcome.Disposition != domain.Retry || outcome.Fault != domain.FaultMailSetup || outcome.Scope != scope {
				t.Errorf("%q: outcome = %+v", refusal, outcome)
			}
		})
	}
}

func TestAnIdleConnectionIsEndedPolitely(t *testing.T) {
	withEachRelay(t, func(t *testing.T, pipelines bool) {
		server := &relay{pipelines: pipelines, answer: func(string, int) string { return "" }}
		sendOrder(t.Context(), server.channel(t))
		<-time.After(idleLife)
		synctest.Wait()
		if server.quit != 1 {
			t.Errorf("QUIT was said %d times", server.quit)
		}
	})
}

func TestManyMailsShareAFewConnections(t *testing.T) {
	const mails = 40
	for _, serverLimit := range []int{0, 2, 1} {
		rig := newRig(t)
		rig.Inbox.LimitMailConnections(serverLimit)
		var sending sync.WaitGroup
		for range mails {
			sending.Go(func() {
				if outcome := rig.Send(t.Context(), channeltest.Order()); outcome.Disposition != domain.Accepted {
					t.Errorf("limit %d: outcome = %+v", serverLimit, outcome)
				}
			})
		}
		sending.Wait()
		counts := rig.Inbox.MailCounts()
		if len(rig.Inbox.Messages()) != mails || counts.Opened+counts.TurnedAway > DefaultConnections || counts.Greeting != "hub.example" {
			t.Errorf("limit %d: %d mails, %+v", serverLimit, len(rig.Inbox.Messages()), counts)
		}
	}
}

func TestTheGreetingNamesAFullDomainOrAnAddress(t *testing.T) {
	for given, want := range map[[2]string]string{
		{"https://Notify.example.com:8443/x", "a@mail.example"}: "notify.example.com",
		{"http://localhost:8080", "a@mail.example"}:             "mail.example",
		{"http://127.0.0.1:8080", "a@mail.example"}:             "mail.example",
		{"", "a@localhost"}:                                     "",
		{"http://notify", "a@demo.localhost"}:                   "",
	} {
		if got := ownName(given[0], given[1]); got != want {
			t.Errorf("%q: %q, want %q", given, got, want)
		}
	}
	for address, want := range map[string]string{"192.0.2.1": "[192.0.2.1]", "2001:db8::1": "[IPv6:2001:db8::1]"} {
		if got := addressLiteral(&net.TCPAddr{IP: net.ParseIP(address)}); got != want {
			t.Errorf("%q, want %q", got, want)
		}
	}
}
