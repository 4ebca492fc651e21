package email

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http/httptest"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"notify/adapters/channel/channeltest"
	"notify/domain"
)

// provider is a mail server that takes mail only after a login.
type provider struct{ signedIn bool }

func (*provider) AuthMechanisms() []string { return []string{sasl.Plain} }

func (p *provider) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, user, password string) error {
		if p.signedIn = user == "me@hub.example" && password == "p/w"; !p.signedIn {
			return smtp.ErrAuthFailed
		}
		return nil
	}), nil
}

func (p *provider) Mail(string, *smtp.MailOptions) error {
	if !p.signedIn {
		return &smtp.SMTPError{Code: 530, EnhancedCode: smtp.EnhancedCode{5, 7, 0}, Message: "Log in first"}
	}
	return nil
}

func (*provider) Rcpt(string, *smtp.RcptOptions) error { return nil }
func (*provider) Data(io.Reader) error                 { return nil }
func (*provider) Reset()                               {}
func (*provider) Logout() error                        { return nil }

func sendOrder(ctx context.Context, channel *Channel) domain.Outcome {
	msg := channeltest.Order()
	msg.Recipient = "owner@example.com"
	return channel.Send(ctx, domain.Destination{}, msg)
}

func TestEncryptionAndLogin(t *testing.T) {
	const login = "me%40hub.example:p%2Fw@"
	web := httptest.NewTLSServer(nil) // only for its certificate, which names example.com
	web.Close()
	roots := x509.NewCertPool()
	roots.AddCert(web.Certificate())
	certificate := &tls.Config{Certificates: web.TLS.Certificates}
	accepted := domain.Outcome{Disposition: domain.Accepted, Status: 250, Reference: "<" + channeltest.Order().DeliveryID + "@hub.example>"}
	setup := func(status int, code string) domain.Outcome {
		return domain.Outcome{Disposition: domain.Retry, Fault: domain.FaultMailSetup, Status: status, VendorCode: code, Scope: domain.ScopeService}
	}
	badCertificate := domain.Outcome{Disposition: domain.Retry, Fault: domain.FaultMailCertificate, Scope: domain.ScopeService}

	for name, test := range map[string]struct {
		url, offers string
		want        domain.Outcome
	}{
		"STARTTLS":                       {"smtp://" + login + "example.com", "STARTTLS", accepted},
		"implicit TLS":                   {"smtps://" + login + "example.com", "TLS", accepted},
		"clear text on loopback":         {"smtp://" + login + "localhost", "", accepted},
		"any certificate on loopback":    {"smtp://" + login + "localhost", "STARTTLS", accepted},
		"no clear text elsewhere":        {"smtp://" + login + "example.com", "", setup(0, "")},
		"a wrong password":               {"smtp://me:x@example.com", "STARTTLS", setup(535, "5.7.8")},
		"no login":                       {"smtp://example.com", "STARTTLS", setup(530, "5.7.0")},
		"another's certificate":          {"smtp://" + login + "mail.example", "STARTTLS", badCertificate},
		"another's implicit certificate": {"smtps://" + login + "mail.example", "TLS", badCertificate},
	} {
		t.Run(name, func(t *testing.T) {
			server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &provider{}, nil }))
			server.AllowInsecureAuth, server.ErrorLog = true, log.New(io.Discard, "", 0)
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			if err != nil {
				t.Fatal(err)
			}
			switch test.offers {
			case "STARTTLS":
				server.TLSConfig = certificate
			case "TLS":
				listener = tls.NewListener(listener, certificate)
			}
			go func() { _ = server.Serve(listener) }()
			defer server.Close()

			channel := newChannel(t, test.url)
			channel.server.tls.RootCAs = roots
			channel.server.dial = func(context.Context, string, string) (net.Conn, error) {
				return net.Dial("tcp", listener.Addr().String())
			}
			if got := sendOrder(t.Context(), channel); got != test.want {
				t.Errorf("outcome = %+v, want %+v", got, test.want)
			}
		})
	}
}
