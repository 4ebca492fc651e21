package main

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"io"
	"mime"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"notify/adapters/sandbox/testpostfix"
	"notify/adapters/sandbox/vendors"
	"notify/domain"
)

// installed finds a program on the PATH, or skips the test.
func installed(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		t.Skipf("%s is not installed", name)
	}
	return path
}

func freeAddress(t testing.TB) string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))(t)
	defer listener.Close()
	return listener.Addr().String()
}

// isolatedCaddy keeps to loopback and to a certificate authority of its own, which nothing else comes to trust.
const isolatedCaddy = `
{
	admin off
	default_bind 127.0.0.1
	local_certs
	skip_install_trust
	ocsp_stapling off
	auto_https disable_redirects
`

type caddy struct {
	rootFile  string
	transport *http.Transport
	log       *lockedBuffer
}

// behindCaddy runs deploy/Caddyfile in front of the address at which the world's servers will listen.
func (w *world) behindCaddy() caddy {
	t, dir, address := w.t, w.t.TempDir(), freeAddress(w.t)
	t.Helper()
	w.publicURL = "https://" + address
	w.settings.PublicURL, w.settings.Listen = w.publicURL, freeAddress(t)
	config := strings.NewReplacer("\n{\n", isolatedCaddy, "notify.example.com", address, "127.0.0.1:8080", w.settings.Listen).
		Replace(string(must(os.ReadFile("../../deploy/Caddyfile"))(t)))
	if !strings.Contains(config, isolatedCaddy) {
		t.Fatal("deploy/Caddyfile has no block of global options")
	}
	c := caddy{rootFile: filepath.Join(dir, "caddy/pki/authorities/local/root.crt"), log: &lockedBuffer{}}
	command := exec.Command(installed(t, "caddy"), "run", "--adapter=caddyfile", "--config=-")
	command.Env = []string{"HOME=" + dir, "XDG_DATA_HOME=" + dir, "XDG_CONFIG_HOME=" + dir}
	command.Stdin, command.Stderr = strings.NewReader(config), c.log
	must(0, command.Start())(t)
	ended := make(chan struct{}, 1)
	go func() {
		_ = command.Wait() // its log says why
		ended <- struct{}{}
	}()
	t.Cleanup(func() {
		_ = command.Process.Kill() // it may have ended already
		<-ended
	})

	for ; len(ended) == 0 && w.ctx.Err() == nil; w.pause() {
		root, _ := os.ReadFile(c.rootFile) // it is not there at first
		trust := &tls.Config{RootCAs: x509.NewCertPool()}
		trust.RootCAs.AppendCertsFromPEM(root)
		if conn, err := tls.Dial("tcp", address, trust); err == nil {
			_ = conn.Close()
			c.transport = &http.Transport{TLSClientConfig: trust, ForceAttemptHTTP2: true}
			return c
		}
	}
	t.Fatalf("Caddy did not start:\n%s", c.log)
	return c
}

func (c caddy) client(w *world, header http.Header) *webClient {
	client := w.newWebClient()
	client.client.Transport, client.header = c.transport, header
	return client
}

func TestBehindCaddy(t *testing.T) {
	w := sqliteWorld(t)
	proxy := w.behindCaddy()
	w.apply(agovenaShop + everythingToERP)
	link := strings.TrimSpace(w.run("login", "kavarna"))

	browser := proxy.client(w, http.Header{"Origin": {w.publicURL}})
	browser.get(link).want(http.StatusBadGateway)
	for !strings.Contains(proxy.log.String(), "502") && w.ctx.Err() == nil {
		w.pause()
	}
	lacks(t, proxy.log.String(), filepath.Base(link))

	w.start()
	browser.get(link).press("", nil).want(http.StatusOK)
	equal(t, "signed in", browser.signedIn("kavarna"), true)

	sale := vendors.Agovena{}.Sale(1, agovenaSecret, w.clock.Now())
	shop := proxy.client(w, sale.Header)
	// A body of unknown length is passed on in chunks.
	shop.send(http.MethodPost, agovenaPath, "", io.MultiReader(bytes.NewReader(sale.Body))).want(http.StatusOK)
	equal(t, "announced", w.announcements("--status", "delivered"), announcing("order.created", "ORD-1"))
	const limit = 5 << 20
	shop.send(http.MethodPost, agovenaPath, "", bytes.NewReader(make([]byte, limit))).want(http.StatusForbidden)

	doctor := exec.Command(must(binary())(t), append(w.flags(), "doctor")...)
	doctor.Env = []string{"SSL_CERT_FILE=" + proxy.rootFile}
	findings, _ := doctor.Output() // on the real clock it also finds the world's tasks overdue
	contains(t, string(findings), "ok    public_url")
}

func TestAnOrderIsMailedThroughPostfixOnceTheLoginIsSet(t *testing.T) {
	w := sqliteWorld(t)
	postfix := testpostfix.Start(t)
	w.settings.SMTPURL, w.settings.MailFrom = domain.Secret("smtp://"+postfix.Address), "Kavárna <"+testpostfix.Sender+">"
	w.apply(agovenaShop + `
destinations: [{id: owner, type: email, to: [` + testpostfix.Recipient + `]}]
rules: [{id: new-orders, events: [order.created], to: [owner], message: {title: "Žluťoučká {{ order.number }}"}}]
`)
	w.start()
	w.sell(1)
	w.settle()
	w.mustFailSaying([]string{"doctor"}, "FAIL  smtp", "login")
	equal(t, "dead letters", w.deliveries("--status", "dead_letter"), nil)

	w.settings.SMTPURL = domain.Secret("smtp://" + postfix.Login + "@" + postfix.Address)
	w.restart()
	w.advance(w.settings.RetryDelays[0] * 2)
	mail := only(t, postfix.Await(1))
	equal(t, "subject", must(new(mime.WordDecoder).DecodeHeader(mail.Header.Get("Subject")))(t), "Žluťoučká ORD-1")
	contains(t, mail.Header.Get("Received"), "with ESMTPSA")
	contains(t, w.run("doctor"), "ok    smtp")
}
