package email

import (
	"context"
	"net"
	"strings"
	"time"
	"unicode"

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
func (s *session) transfer(ctx context.Context, mail envelope) (stage, error) {
	defer context.AfterFunc(ctx, s.close)()
	if at, err := s.address(mail); err != nil {
		return at, err
	}
	s.allow(dataWait)
	body, err := s.client.Data()
	if err != nil {
		return atData, err
	}
	s.allow(bodyWait)
	if _, err := body.Write(mail.content); err != nil {
		return atData, err
	}
	s.allow(finalDotWait)
	return atFinalDot, body.Close()
}

// address names the sender and then the recipient, if there is one.
func (s *session) address(mail envelope) (stage, error) {
	// A relay may bounce a mail that asks for SMTPUTF8 if the next server lacks it, so only one that needs it asks.
	s.client.SkipSMTPUTF8(!strings.ContainsFunc(mail.from+mail.to, func(r rune) bool { return r > unicode.MaxASCII }))
	s.allow(commandWait)
	if err := s.client.Mail(mail.from); err != nil || mail.to == "" {
		return atOpening, err
	}
	s.allow(commandWait)
	return atRecipient, s.client.Rcpt(mail.to)
}

// reset reports whether the session can take another mail after a refusal.
func (s *session) reset() bool {
	s.allow(partingWait)
	return s.client.Reset() == nil
}
