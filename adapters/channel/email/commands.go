package email

import (
	"strings"
	"time"
	"unicode"
)

// command is a line for the server.
type command struct {
	line string
	at   stage
	// success is the status of a good answer, or its first digits.
	success int
	wait    time.Duration
}

var dataCommand = command{line: "DATA", at: atData, success: statusGoAhead, wait: dataWait}

func (s *session) offers(extension string) bool {
	offered, _ := s.client.Extension(extension)
	return offered
}

// addressing names the sender and then the recipient, if there is one.
func (s *session) addressing(mail envelope) []command {
	sender := "MAIL FROM:" + mail.from
	if s.offers("8BITMIME") {
		sender += " BODY=8BITMIME"
	}
	// A relay may bounce a mail that asks for SMTPUTF8 if the next server lacks it, so only one that needs it asks.
	if s.offers("SMTPUTF8") && strings.ContainsFunc(mail.from+mail.to, func(r rune) bool { return r > unicode.MaxASCII }) {
		sender += " SMTPUTF8"
	}
	commands := []command{{line: sender, at: atOpening, success: statusOK, wait: commandWait}}
	if mail.to != "" {
		commands = append(commands, command{line: "RCPT TO:" + mail.to, at: atRecipient, success: statusOK / 10, wait: commandWait})
	}
	return commands
}

// ask gives commands and returns the first failure. Where the server allows it (RFC 2920), they take one round trip together.
func (s *session) ask(commands []command) (stage, error) {
	if s.offers("PIPELINING") {
		return s.askAtOnce(commands)
	}
	for _, next := range commands {
		if at, err := s.askAtOnce([]command{next}); err != nil {
			return at, err
		}
	}
	return atOpening, nil
}

func (s *session) askAtOnce(commands []command) (stage, error) {
	lines := make([]string, len(commands))
	for i, next := range commands {
		lines[i] = next.line
	}
	s.allow(commands[0].wait)
	if err := s.client.Text.PrintfLine("%s", strings.Join(lines, "\r\n")); err != nil {
		return commands[0].at, err
	}
	for i, next := range commands {
		s.allow(next.wait)
		if _, _, err := s.client.Text.ReadResponse(next.success); err != nil {
			if replyOf(err).Code == 0 || !s.skipAnswers(len(commands)-1-i) {
				s.close()
			}
			return next.at, err
		}
	}
	return atOpening, nil
}

// skipAnswers reads those that follow a refusal, so that none is taken for the next mail's, and reports whether the session
// can go on. It cannot if the server asks for the mail all the same: only hanging up is then sure to deliver nothing.
func (s *session) skipAnswers(count int) bool {
	s.allow(partingWait)
	for range count {
		if status, _, err := s.client.Text.ReadResponse(0); err != nil || status == statusGoAhead {
			return false
		}
	}
	return true
}
