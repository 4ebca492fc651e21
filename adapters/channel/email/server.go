package email

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"github.com/wneessen/go-mail"

	"notify/adapters/outbound"
	"notify/domain"
)

const (
	submissionPort    = 587
	submissionTLSPort = 465
)

// The error of a URL parser would quote the password.
var errServerURL = errors.New("must look like smtp://user:password@host:587 or smtps://user:password@host:465, " +
	"with characters such as / ? # % in the password percent-encoded")

// server is the operator's mail server. The operator chose it, so the address guard does not apply.
type server struct {
	host, address string
	// ownName is for EHLO, and empty if there is none.
	ownName     string
	pool        *pool
	implicitTLS bool
	tls         *tls.Config
	options     []mail.Option
	dial        func(ctx context.Context, network, address string) (net.Conn, error)
}

func parseServer(text string) (*server, error) {
	parsed, err := url.Parse(text)
	if err != nil || parsed.Scheme != "smtp" && parsed.Scheme != "smtps" || parsed.Hostname() == "" ||
		strings.Trim(parsed.Path, "/") != "" || strings.ContainsAny(text, "?#") {
		return nil, errServerURL
	}
	s := &server{host: parsed.Hostname(), implicitTLS: parsed.Scheme == "smtps", dial: new(net.Dialer).DialContext}
	s.tls = &tls.Config{ServerName: s.host}
	port, policy := submissionPort, mail.TLSMandatory
	// PLAIN comes first because every provider takes it, and TLS protects it.
	logins := []mail.SMTPAuthType{mail.SMTPAuthPlain, mail.SMTPAuthLogin, mail.SMTPAuthSCRAMSHA256, mail.SMTPAuthCramMD5}
	if s.implicitTLS {
		port, policy = submissionTLSPort, mail.NoTLS // the connection is encrypted before go-mail gets it
	} else if isLoopback(s.host) {
		// Clear text is allowed here, so a local relay's self-signed certificate is no worse.
		policy, s.tls.InsecureSkipVerify = mail.TLSOpportunistic, true
		logins[0], logins[1] = mail.SMTPAuthPlainNoEnc, mail.SMTPAuthLoginNoEnc
	}
	if parsed.Port() != "" {
		if port, err = strconv.Atoi(parsed.Port()); err != nil || port < 1 || port > 65535 {
			return nil, errServerURL
		}
	}
	s.address = net.JoinHostPort(s.host, strconv.Itoa(port))
	s.options = []mail.Option{mail.WithTLSPolicy(policy), mail.WithTLSConfig(s.tls), mail.WithTimeout(openingWait)}
	if user := parsed.User.Username(); user != "" {
		password, _ := parsed.User.Password()
		s.options = append(s.options, mail.WithUsername(user), mail.WithPassword(password), mail.WithOpportunisticSMTPAuth(logins...))
	}
	return s, nil
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// send transfers one mail over one of the pool's connections.
func (s *server) send(ctx context.Context, mail envelope) domain.Outcome {
	for {
		idle, err := s.pool.take(ctx)
		if err != nil {
			return classifySilence(ctx, atRecipient, err)
		}
		used, at, err := s.transfer(ctx, idle, mail)
		switch code := replyOf(err).Code; {
		case err == nil:
			s.pool.put(used)
			return domain.Outcome{Disposition: domain.Accepted, Status: statusOK}
		case at != atOpening && code != 0 && code != statusClosing && used.reset():
			s.pool.put(used)
			return classify(ctx, at, err)
		case used != nil:
			used.close()
		}
		if at != atOpening || !mayBeCrowded(err) || ctx.Err() != nil {
			s.pool.drop()
		} else if s.pool.refused() {
			continue
		}
		return classify(ctx, at, err)
	}
}

// transfer uses the idle session if there is one. Servers end those after a time or
// a number of mails, which says nothing about this one, so a new session then takes its place.
func (s *server) transfer(ctx context.Context, idle *session, mail envelope) (*session, stage, error) {
	if idle != nil {
		at, err := idle.transfer(ctx, mail)
		if err == nil || !hungUp(at, err) {
			return idle, at, err
		}
		idle.quit()
	}
	opened, err := s.open(ctx)
	if err != nil {
		return nil, atOpening, err
	}
	at, err := opened.transfer(ctx, mail)
	return opened, at, err
}

// open connects, encrypts and logs in.
func (s *server) open(ctx context.Context) (*session, error) {
	conn, err := s.connect(ctx)
	if err != nil {
		return nil, err
	}
	opened := &session{conn: conn}
	// go-mail heeds a context only while it dials.
	defer context.AfterFunc(ctx, opened.close)()
	client, err := mail.NewClient(s.host, append([]mail.Option{
		mail.WithDialContextFunc(func(context.Context, string, string) (net.Conn, error) { return conn, nil }),
		mail.WithHELO(cmp.Or(s.ownName, addressLiteral(conn.LocalAddr()))),
	}, s.options...)...)
	if err == nil {
		opened.client, err = client.DialToSMTPClientWithContext(ctx)
	}
	if err != nil {
		opened.close()
		return nil, err
	}
	return opened, nil
}

func (s *server) connect(ctx context.Context) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, outbound.ConnectTimeout)
	defer cancel()
	conn, err := s.dial(ctx, "tcp", s.address)
	if err != nil || !s.implicitTLS {
		return conn, err
	}
	encrypted := tls.Client(conn, s.tls)
	if err := encrypted.HandshakeContext(ctx); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return encrypted, nil
}
