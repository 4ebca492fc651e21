package inbox

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"sync/atomic"

	"github.com/emersion/go-smtp"
)

const maxLineBytes = 1000

func (in *Inbox) mailServer() *smtp.Server {
	server := smtp.NewServer(smtp.BackendFunc(func(conn *smtp.Conn) (smtp.Session, error) {
		in.change(func() { in.mailState.counts.Greeting = conn.Hostname() })
		return &mailSession{inbox: in, conn: conn.Conn().(*mailConn)}, nil
	}))
	server.Domain = "inbox.localhost"
	server.MaxMessageBytes = 10_240_000 // as Postfix has it
	server.MaxLineLength = maxLineBytes
	server.MaxRecipients = 1
	server.EnableSMTPUTF8 = true
	server.ErrorLog = log.New(io.Discard, "", 0) // dropped connections are routine here
	return server
}

// mailConn lets a script act at QUIT, which the SMTP library answers by itself.
type mailConn struct {
	net.Conn
	inbox  *Inbox
	atQuit atomic.Pointer[func()]
}

func (c *mailConn) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer)
	if act := c.atQuit.Load(); act != nil && bytes.HasPrefix(buffer[:n], []byte("QUIT")) {
		(*act)()
	}
	return n, err
}

type mailSession struct {
	inbox     *Inbox
	conn      *mailConn
	recipient string
	script    *script
}

func (*mailSession) Mail(string, *smtp.MailOptions) error { return nil }
func (*mailSession) Reset()                               {}
func (*mailSession) Logout() error                        { return nil }

func (s *mailSession) Rcpt(recipient string, _ *smtp.RcptOptions) error {
	s.recipient, s.script = recipient, s.inbox.attempt(recipient)
	return s.play(AtRecipient)
}

func (s *mailSession) Data(reader io.Reader) error {
	raw, err := io.ReadAll(reader)
	if err != nil {
		s.inbox.noteRefusal(Email, err)
		return err
	}
	if err := s.play(AfterBody); err != nil {
		return err
	}
	message, err := readMail(raw)
	if err != nil {
		s.inbox.noteRefusal(Email, err)
		return &smtp.SMTPError{Code: 554, EnhancedCode: smtp.EnhancedCode{5, 6, 0}, Message: "Malformed message"}
	}
	message.Name = s.recipient
	s.inbox.accept(message)
	s.conn.atQuit.Store(new(func() { _ = s.play(AtQuit) }))
	return nil
}

func (s *mailSession) play(stage Stage) error {
	script := s.script
	switch {
	case script == nil || script.Stage != stage:
		return nil
	case !s.inbox.survives(context.Background(), script):
		_ = s.conn.Close()
		return net.ErrClosed
	case script.Revoked:
		return &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 1, 1}, Message: "No such mailbox"}
	case script.Status != 0:
		var code smtp.EnhancedCode
		_, _ = fmt.Sscanf(script.Code, "%d.%d.%d", &code[0], &code[1], &code[2]) // the library fills in a missing one
		return &smtp.SMTPError{Code: script.Status, EnhancedCode: code, Message: "Scripted failure"}
	default:
		return nil
	}
}
