// Package testpostfix gives a test a real Postfix of its own. It listens on
// loopback, asks no DNS server, and delivers into a folder or not at all.
package testpostfix

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http/httptest"
	"net/mail"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const (
	// Name is on the server's certificate.
	Name = "example.com"
	// Sender is the one address that the login may send as.
	Sender = "notify@hub.example"
	// Recipient is the only other that has a mailbox.
	Recipient = "owner@shop.example"
	// password has what trips up a URL, a shell and Compose.
	password = `pa$$w0rd/#%@ 'č"`
)

// The restrictions are those of the submission service in Debian's master.cf.
const mainCF = `compatibility_level = 3.6
queue_directory = DIR/queue
data_directory = DIR/data
maillog_file_prefixes = DIR
maillog_file = DIR/log
myhostname = mail.hub.example
inet_interfaces = 127.0.0.1
inet_protocols = ipv4
smtpd_peername_lookup = no
mydestination =
alias_maps =
default_transport = error:nothing is relayed
relay_transport = error:nothing is relayed

virtual_mailbox_domains = hub.example, shop.example
virtual_mailbox_maps = inline:{ ` + Sender + `=box/, ` + Recipient + `=box/ }
virtual_mailbox_base = DIR/mail
virtual_uid_maps = static:65534
virtual_gid_maps = static:65534

smtpd_tls_security_level = encrypt
smtpd_tls_chain_files = DIR/chain.pem
smtpd_sasl_auth_enable = yes
cyrus_sasl_config_path = DIR/sasl
smtpd_sender_login_maps = inline:{ ` + Sender + `=` + Sender + ` }
smtpd_sender_restrictions = reject_authenticated_sender_login_mismatch
smtpd_relay_restrictions = permit_sasl_authenticated, reject
smtpd_forbid_bare_newline = reject
`

// There is no SMTP client among the services.
const masterCF = `ADDRESS inet n - n - - smtpd
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
tlsmgr unix - - n 1000? 1 tlsmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
proxymap unix - - n - - proxymap
error unix - - n - - error
retry unix - - n - - error
virtual unix - n n - - virtual
anvil unix - - n - 1 anvil
postlog unix-dgram n - n - 1 postlogd
`

const saslConf = `pwcheck_method: auxprop
auxprop_plugin: sasldb
sasldb_path: DIR/sasldb
mech_list: PLAIN LOGIN
`

// Server takes mail after STARTTLS and a login.
type Server struct {
	Address string
	// Login is percent-encoded, for a URL.
	Login string
	// Roots trusts the server's certificate.
	Roots *x509.CertPool
	t     testing.TB
	dir   string
}

// Start runs a server until the test ends, or skips the test.
func Start(t testing.TB) *Server {
	t.Helper()
	for _, program := range []string{"postfix", "saslpasswd2"} {
		if _, err := exec.LookPath(program); err != nil || os.Geteuid() != 0 {
			t.Skip("Postfix is not tested: that takes root, and Debian's postfix, sasl2-bin and libsasl2-modules")
		}
	}
	s := &Server{t: t, Login: url.UserPassword(Sender, password).String()}
	// The test's own folder is closed to Postfix's user.
	s.dir = s.run("", "mktemp", "-d", "/tmp/notify-postfix-XXXXXX")
	t.Cleanup(func() { _ = os.RemoveAll(s.dir) })
	free, err := net.Listen("tcp", "127.0.0.1:0")
	s.check(err)
	s.Address = free.Addr().String()
	s.check(free.Close())

	s.run("", "install", "-d", s.dir, s.dir+"/queue", s.dir+"/sasl")
	s.run("", "install", "-d", "-o", "65534", s.dir+"/mail")
	for name, content := range map[string]string{"main.cf": mainCF, "master.cf": masterCF, "sasl/smtpd.conf": saslConf} {
		s.write(name, strings.NewReplacer("DIR", s.dir, "ADDRESS", s.Address).Replace(content))
	}
	s.write("chain.pem", s.newChain())
	user, realm, _ := strings.Cut(Sender, "@")
	s.run(password, "saslpasswd2", "-p", "-c", "-f", s.dir+"/sasldb", "-u", realm, user)
	s.run("", "chown", "postfix", s.dir+"/sasldb")
	s.run("", "postfix", "-c", s.dir, "start")
	t.Cleanup(func() { s.run("", "postfix", "-c", s.dir, "stop") })
	return s
}

// newChain borrows httptest's key and certificate.
func (s *Server) newChain() string {
	web := httptest.NewTLSServer(nil)
	web.Close()
	s.Roots = x509.NewCertPool()
	s.Roots.AddCert(web.Certificate())
	key, err := x509.MarshalPKCS8PrivateKey(web.TLS.Certificates[0].PrivateKey)
	s.check(err)
	return fmt.Sprintf("%s%s", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}),
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: web.Certificate().Raw}))
}

// Await returns the mail that was delivered, once there is so much of it.
func (s *Server) Await(count int) (delivered []*mail.Message) {
	s.t.Helper()
	var paths []string
	for ticks, patience := time.Tick(20*time.Millisecond), time.After(time.Minute); len(paths) < count; {
		select {
		case <-ticks:
			paths, _ = filepath.Glob(s.dir + "/mail/box/new/*")
		case <-patience:
			s.t.Fatalf("%d of %d mails were delivered\n%s", len(paths), count, s.log())
		}
	}
	for _, path := range paths {
		raw, err := os.ReadFile(path)
		s.check(err)
		message, err := mail.ReadMessage(bytes.NewReader(raw))
		s.check(err)
		delivered = append(delivered, message)
	}
	return delivered
}

func (s *Server) log() []byte {
	text, _ := os.ReadFile(s.dir + "/log") // there is none before the start
	return text
}

func (s *Server) write(name, content string) {
	path := filepath.Join(s.dir, name)
	s.check(os.WriteFile(path, []byte(content), 0o644))
	// Postfix waits for a file that has only just been written.
	s.check(os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour)))
}

func (s *Server) run(input string, args ...string) string {
	s.t.Helper()
	command := exec.Command(args[0], args[1:]...)
	command.Stdin = strings.NewReader(input)
	output, err := command.CombinedOutput()
	if err != nil {
		s.t.Fatalf("%s: %v\n%s%s", command, err, output, s.log())
	}
	return strings.TrimSpace(string(output))
}

func (s *Server) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}
