package outbound_test

import (
	"context"
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"notify/adapters/outbound"
	"notify/domain"
)

// public is never reached: every dial goes to the test's own server.
const public = "93.184.215.14"

var now = time.Date(2024, 7, 1, 12, 0, 0, 0, time.UTC)

// network is a pretend internet on which every address leads to one server.
type network struct {
	*outbound.Client
	mu sync.Mutex
	// answers are given to one lookup each; the last is repeated.
	answers [][]string
	dialled []string
}

func newNetwork(t *testing.T, handler http.HandlerFunc, allow ...string) *network {
	secure, plain := httptest.NewUnstartedServer(handler), httptest.NewServer(handler)
	secure.Config.ErrorLog = log.New(io.Discard, "", 0)
	secure.StartTLS()
	t.Cleanup(secure.Close)
	t.Cleanup(plain.Close)
	n := &network{answers: [][]string{{public}}}
	config := outbound.Config{Clock: func() time.Time { return now }, RootCAs: x509.NewCertPool(), Resolve: n.resolve}
	config.RootCAs.AddCert(secure.Certificate())
	config.Dial = func(_ context.Context, _, address string) (net.Conn, error) {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.dialled = append(n.dialled, address)
		if strings.HasSuffix(address, "443") {
			return net.Dial("tcp", secure.Listener.Addr().String())
		}
		return net.Dial("tcp", plain.Listener.Addr().String())
	}
	for _, prefix := range allow {
		config.Allow = append(config.Allow, netip.MustParsePrefix(prefix))
	}
	n.Client = outbound.New(config)
	t.Cleanup(n.Close)
	return n
}

func (n *network) resolve(context.Context, string, string) (addresses []netip.Addr, _ error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, address := range n.answers[0] {
		addresses = append(addresses, netip.MustParseAddr(address))
	}
	if len(n.answers) > 1 {
		n.answers = n.answers[1:]
	}
	return addresses, nil
}

func (n *network) wantDialled(t *testing.T, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, n.dialled); diff != "" {
		t.Errorf("dialled (-want +got):\n%s", diff)
	}
}

func post(t *testing.T, client *outbound.Client, address domain.Secret, vendorHosts ...string) outbound.Reply {
	t.Helper()
	target, err := client.Target(address, vendorHosts...)
	if err != nil {
		t.Errorf("%s %v", address.Reveal(), err)
		return outbound.Reply{}
	}
	return client.Attempt(t.Context(), target, func(ctx context.Context, client *http.Client) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, target.URL.String(), strings.NewReader("{}"))
		if err != nil {
			return err
		}
		response, err := client.Do(request)
		if err != nil {
			return err
		}
		return response.Body.Close()
	})
}

func ok(http.ResponseWriter, *http.Request) {}

func TestPlainlyRefusedURLsAreExplainedWithoutBeingQuoted(t *testing.T) {
	client := newNetwork(t, ok)
	for want, origins := range map[string][]string{
		"public address": {
			"https://127.0.0.1", "https://10.0.0.1", "https://192.168.1.1", "https://100.64.0.1", "https://0.0.0.0", "https://[::1]", "https://[fd00::1]",
			"https://[64:ff9b::7f00:1]", "https://[2002:7f00:1::]", "https://LOCALHOST.", "https://a.localhost", "https://erp", "https://erp.internal", "https://①②⑦。0。0。1",
		},
		"unusual way":  {"https://2130706433", "https://0x7f000001", "https://0177.0.0.1", "https://127.1", "https://[::ffff:127.0.0.1]", "https://[::ffff:7f00:1]", "https://[fe80::1%25eth0]"},
		"https://,":    {"http://example.com", "http://" + public},
		"HTTPS port":   {"https://example.com:8443"},
		"user name":    {"https://a:b@example.com"},
		"is not a URL": {"example.com", "ftp://example.com", "file://", "https://", "https://example.com:0", "https://example.com:99999", "https://example.com/a b", "https://example.com/\n"},
		"longer than":  {"https://example.com/" + strings.Repeat("x", 5000)},
	} {
		for _, origin := range origins {
			if _, err := client.Target(domain.Secret(origin + "/CANARY")); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "CANARY") {
				t.Errorf("%.60s: error = %v, want %q", origin, err, want)
			}
		}
	}
	client.wantDialled(t)
}

func TestAllowingOnlyLoopbackLetsNoPublicNamePassForIt(t *testing.T) {
	client := newNetwork(t, ok, "127.0.0.0/8")
	for url, accepted := range map[domain.Secret]bool{"http://localhost:81/": true, "http://erp/": true, "http://example.com/": false} {
		if _, err := client.Target(url); (err == nil) != accepted {
			t.Errorf("%s: error = %v", url.Reveal(), err)
		}
	}
	client.wantDialled(t)
}

func TestANameThatResolvesInwardIsNeverDialled(t *testing.T) {
	for _, address := range []string{"127.0.0.1", "10.1.2.3", "::1", "::ffff:10.1.2.3", "fe80::1%eth0", "64:ff9b::a01:203", "0.0.0.0"} {
		client := newNetwork(t, ok)
		client.answers = [][]string{{address}}
		if outcome := post(t, client.Client, "https://example.com/").Outcome(); outcome != outbound.AddressRefused() {
			t.Errorf("%s: outcome = %+v", address, outcome)
		}
		client.wantDialled(t)
	}
}

func TestRebindingGainsNothing(t *testing.T) {
	client := newNetwork(t, func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Connection", "close") })
	client.answers = [][]string{{"10.0.0.1", "::ffff:" + public}, {"127.0.0.1"}}
	first, second := post(t, client.Client, "https://example.com/"), post(t, client.Client, "https://example.com/")
	if first.Status != http.StatusOK || second.Outcome() != outbound.AddressRefused() {
		t.Errorf("outcomes = %+v, %+v", first.Outcome(), second.Outcome())
	}
	client.wantDialled(t, public+":443")
}

func TestTheOperatorsNetworksWidenOnlyThemselves(t *testing.T) {
	client := newNetwork(t, ok, "10.1.0.0/16")
	for _, address := range []domain.Secret{"http://10.2.0.1/", "http://localhost/", "http://" + public, "http://vendor.example/"} {
		if _, err := client.Target(address, "vendor.example"); err == nil {
			t.Errorf("%s is taken", address.Reveal())
		}
	}
	post(t, client.Client, "https://example.com/") // leaves an idle public connection
	for _, reply := range []outbound.Reply{
		post(t, client.Client, "http://example.com/"), post(t, client.Client, "https://example.com:8443/"), post(t, client.Client, "https://example.com/", "vendor.example"),
	} {
		if reply.Outcome() != outbound.AddressRefused() {
			t.Errorf("at a public address: outcome = %+v", reply.Outcome())
		}
	}
	client.answers = [][]string{{"10.1.0.7"}}
	post(t, client.Client, "http://erp:81/", "vendor.example")
	post(t, client.Client, "http://10.1.0.8/")
	client.wantDialled(t, public+":443", "10.1.0.7:81", "10.1.0.8:80")
}

func TestNeitherARedirectNorAProxyIsFollowed(t *testing.T) {
	t.Setenv("HTTPS_PROXY", "http://proxy.example:3128")
	client := newNetwork(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, "http://other.example/", http.StatusTemporaryRedirect)
	})
	want := domain.Outcome{Disposition: domain.Rejected, Fault: domain.FaultRedirected, Status: 307}
	if got := post(t, client.Client, "https://example.com/").Outcome(); got != want {
		t.Errorf("outcome = %+v", got)
	}
	client.wantDialled(t, public+":443")
}

func TestAWrongCertificateIsNamed(t *testing.T) {
	want := domain.Outcome{Disposition: domain.Retry, Fault: domain.FaultCertificate, Scope: domain.ScopeService}
	if got := post(t, newNetwork(t, ok).Client, "https://other.example/").Outcome(); got != want {
		t.Errorf("outcome = %+v", got)
	}
}

func TestAnEndlessBodyIsCutOff(t *testing.T) {
	client := newNetwork(t, func(w http.ResponseWriter, _ *http.Request) {
		for err := error(nil); err == nil; {
			_, err = w.Write(make([]byte, 4096))
		}
	})
	if reply := post(t, client.Client, "https://example.com/"); reply.Outcome().Disposition != domain.Accepted || len(reply.Body) != 64<<10 {
		t.Errorf("outcome = %+v with %d bytes", reply.Outcome(), len(reply.Body))
	}
}

func TestRetryAfterInEveryForm(t *testing.T) {
	for header, want := range map[string]time.Duration{
		"120": 2 * time.Minute, "1.5": 1500 * time.Millisecond, "Mon, 01 Jul 2024 12:01:11 GMT": 71 * time.Second,
		"Mon, 01 Jul 2024 11:00:00 GMT": 0, "-1": 0, "NaN": 0, "soon": 0, "1e300": 24 * time.Hour,
	} {
		client := newNetwork(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", header)
			w.WriteHeader(http.StatusTooManyRequests)
		})
		if got := post(t, client.Client, "https://example.com/").Outcome(); got.Wait != want || got.Disposition != domain.Retry {
			t.Errorf("%q: outcome = %+v, want a wait of %v", header, got, want)
		}
	}
}

func TestSixtyFourSendsRunAtOnceAndKeepTheirConnections(t *testing.T) {
	const parallel = 64
	var arrived sync.WaitGroup
	client := newNetwork(t, func(http.ResponseWriter, *http.Request) { arrived.Done(); arrived.Wait() }, "10.0.0.0/8")
	for range 3 {
		arrived.Add(parallel)
		var sends sync.WaitGroup
		for range parallel {
			sends.Go(func() { post(t, client.Client, "http://10.0.0.1/") })
		}
		sends.Wait()
	}
	if len(client.dialled) != parallel {
		t.Errorf("%d connections were opened", len(client.dialled))
	}
}

func TestTimeLimits(t *testing.T) {
	silent := func(ctx context.Context, _, _ string) (net.Conn, error) { <-ctx.Done(); return nil, ctx.Err() }
	mute := func(context.Context, string, string) (net.Conn, error) {
		ours, theirs := net.Pipe()
		go func() { _, _ = io.Copy(io.Discard, theirs) }()
		return ours, nil
	}
	allow := []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}
	for want, config := range map[time.Duration]outbound.Config{5 * time.Second: {Allow: allow, Dial: silent}, 10 * time.Second: {Allow: allow, Dial: mute}} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			outcome := post(t, outbound.New(config), "http://10.0.0.1/").Outcome()
			if outcome != (domain.Outcome{Disposition: domain.Retry, Fault: domain.FaultTimeout}) || time.Since(start) != want {
				t.Errorf("outcome = %+v after %v, want a timeout after %v", outcome, time.Since(start), want)
			}
		})
	}
}
