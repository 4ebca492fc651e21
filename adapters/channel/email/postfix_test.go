package email

import (
	"context"
	"net"
	"testing"

	"notify/adapters/channel/channeltest"
	"notify/adapters/sandbox/testpostfix"
	"notify/domain"
)

func TestPostfixTakesMailAndEachRefusalBlamesTheRightParty(t *testing.T) {
	postfix := testpostfix.Start(t)
	const name, from, to = testpostfix.Name, testpostfix.Sender, testpostfix.Recipient
	login := postfix.Login + "@"

	for about, test := range map[string]struct {
		server, from, to string
		send, rehearsal  domain.Fault
	}{
		"all is right":          {login + name, from, to, "", ""},
		"an unknown recipient":  {login + name, from, "nobody@shop.example", domain.FaultRecipientRefused, ""},
		"a wrong password":      {"notify%40hub.example:x@" + name, from, to, domain.FaultMailSetup, domain.FaultMailSetup},
		"no login":              {name, from, to, domain.FaultMailSetup, domain.FaultMailSetup},
		"another's address":     {login + name, to, to, domain.FaultMailSetup, domain.FaultMailSetup},
		"another's certificate": {login + "mail.example", from, to, domain.FaultMailCertificate, domain.FaultMailCertificate},
	} {
		channel, err := New(Config{SMTPURL: domain.Secret("smtp://" + test.server), From: test.from})
		if err != nil {
			t.Fatal(err)
		}
		// Under a name other than loopback's, STARTTLS is required and the certificate is checked.
		channel.server.tls.RootCAs = postfix.Roots
		channel.server.dial = func(context.Context, string, string) (net.Conn, error) { return net.Dial("tcp", postfix.Address) }
		msg := channeltest.Order()
		msg.Recipient = test.to
		if got := channel.Send(t.Context(), domain.Destination{}, msg); got.Fault != test.send {
			t.Errorf("%s: outcome = %+v, want the fault %q", about, got, test.send)
		}
		if got := channel.Rehearse(t.Context()); got.Fault != test.rehearsal {
			t.Errorf("%s: rehearsal = %+v, want the fault %q", about, got, test.rehearsal)
		}
		channel.Close()
	}

	delivered := postfix.Await(1)
	if len(delivered) != 1 {
		t.Fatalf("%d mails were delivered", len(delivered))
	}
	// "SA" stands for STARTTLS and a login. With SMTPUTF8 it would be UTF8SMTPSA.
	channeltest.Contains(t, delivered[0].Header.Get("Received"), "with ESMTPSA")
}
