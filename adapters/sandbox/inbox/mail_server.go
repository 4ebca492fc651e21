package inbox

import (
	"io"
	"maps"
	"net"
	"slices"
)

// MailCounts tallies the mail server's connections.
type MailCounts struct {
	// Opened were served and TurnedAway were greeted with 421.
	Opened, TurnedAway int
	// Open are open now, and Peak were at once.
	Open, Peak int
	// Greeting is the name in the latest EHLO.
	Greeting string
}

// mailState is guarded by the inbox's lock.
type mailState struct {
	counts MailCounts
	open   map[*mailConn]bool
	down   bool
	limit  int
}

// MailCounts returns the tallies so far.
func (in *Inbox) MailCounts() MailCounts {
	in.mu.Lock()
	defer in.mu.Unlock()
	counts := in.mailState.counts
	counts.Open = len(in.mailState.open)
	return counts
}

// LimitMailConnections turns away those beyond so many at once. 0 is no limit.
func (in *Inbox) LimitMailConnections(limit int) { in.change(func() { in.mailState.limit = limit }) }

// MailDown cuts the mail server's connections, and turns new ones away until MailUp.
func (in *Inbox) MailDown() {
	var open []*mailConn
	in.change(func() { in.mailState.down, open = true, slices.Collect(maps.Keys(in.mailState.open)) })
	for _, conn := range open {
		_ = conn.Close()
	}
}

// MailUp ends MailDown.
func (in *Inbox) MailUp() { in.change(func() { in.mailState.down = false }) }

type mailListener struct {
	net.Listener
	inbox *Inbox
}

func (l mailListener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		if served := (&mailConn{Conn: conn, inbox: l.inbox}); l.inbox.admitsMail(served) {
			return served, nil
		}
		_, _ = io.WriteString(conn, "421 4.3.2 Try again later\r\n")
		_ = conn.Close()
	}
}

func (in *Inbox) admitsMail(conn *mailConn) (admitted bool) {
	in.change(func() {
		state := &in.mailState
		if state.down || state.limit > 0 && len(state.open) >= state.limit {
			state.counts.TurnedAway++
			return
		}
		state.open[conn], admitted = true, true
		state.counts.Opened++
		state.counts.Peak = max(state.counts.Peak, len(state.open))
	})
	return admitted
}

func (c *mailConn) Close() error {
	c.inbox.change(func() { delete(c.inbox.mailState.open, c) })
	return c.Conn.Close()
}
