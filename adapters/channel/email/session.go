package email

import (
	"context"
	"net"
	"time"

	"github.com/wneessen/go-mail/smtp"
)

// How long the server may take. From MAIL FROM on, these are RFC 5321's (4.5.3.2).
const (
	openingWait = time.Minute
	commandWait = 5 * time.Minute
	dataWait    = 2 * time.Minute
	bodyWait    = 3 * time.Minute
	// finalDotWait is long because the server has the mail by then, so giving up makes a duplicate.
	finalDotWait = 10 * time.Minute
	partingWait  = 2 * time.Second
)

// stage is how far a conversation had come when it failed.
type stage int

const (
	// atOpening lasts up to the reply to MAIL FROM: until then the server knows nothing of the message.
	atOpening stage = iota
	atRecipient
	atData
	atFinalDot
)

// envelope is one mail for one recipient. Its addresses have their angle brackets.
type envelope struct {
	from, to string
	content  []byte
}

// session is a connection that has been greeted, encrypted and logged in.
type session struct {
	conn   net.Conn
	client *smtp.Client
	// expiry runs while it is idle.
	expiry *time.Timer
}

// allow sets the time for the next exchange. On a closed connection that exchange fails anyway.
func (s *session) allow(wait time.Duration) { _ = s.conn.SetDeadline(time.Now().Add(wait)) }

func (s *session) close() { _ = s.conn.Close() }

func (s *session) quit() {
	s.allow(partingWait)
	_ = s.client.Quit() // the server has had its say about every mail
	s.close()
}

// transfer sends one mail. Ending ctx closes the connection.
//
// The mail itself always waits for the answer to DATA. If it went ahead too, a connection that
// the server had closed while it was idle would look like one that broke after taking the mail.
func (s *session) transfer(ctx context.Context, mail envelope) (stage, error) {
	defer context.AfterFunc(ctx, s.close)()
	if at, err := s.ask(append(s.addressing(mail), dataCommand)); err != nil {
		return at, err
	}
	s.allow(bodyWait)
	body := s.client.Text.DotWriter()
	if _, err := body.Write(mail.content); err != nil {
		return atData, err
	}
	s.allow(finalDotWait)
	_ = body.Close() // a server that stopped reading may have said why
	_, _, err := s.client.Text.ReadResponse(statusOK)
	return atFinalDot, err
}

// reset reports whether the session can take another mail after a refusal.
func (s *session) reset() bool {
	s.allow(partingWait)
	return s.client.Reset() == nil
}
