package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"notify/adapters/keys"
	"notify/adapters/sandbox/inbox"
	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/sandbox/testdb"
	"notify/app/deliver"
	"notify/app/sources"
	"notify/domain"
	"notify/ports/cli"
)

// patience only ends a test that would otherwise hang.
const patience = 5 * time.Minute

// world is the whole program in this process, between the sandbox's services, on a clock that the test moves.
type world struct {
	t       testing.TB
	ctx     context.Context
	clock   *testClock
	skew    atomic.Int64
	shoptet *shoptetsim.Server
	// shop is at Shoptet, and its token is ${SHOPTET_TOKEN}.
	shop  *shoptetsim.Shop
	inbox *inbox.Inbox

	// settings are read by each start and command.
	settings cli.Settings
	// publicURL stays the same across restarts, and answers 502 while no server runs.
	publicURL string
	server    *server
	upstream  atomic.Pointer[url.URL]
	// output has the server's log.
	output *lockedBuffer
	// variables are those that shop files see, beside the ones that lookup makes up.
	variables map[string]string
	// moreSources and moreChannels are registered beside the real adapters.
	moreSources  []sources.Source
	moreChannels []deliver.Channel
}

// eachEngine runs a test in a new world on SQLite and on PostgreSQL. No server is started yet.
func eachEngine(t *testing.T, test func(t *testing.T, w *world)) {
	t.Parallel()
	testdb.EachEngine(t, func(t *testing.T, postgresURL string) { test(t, newWorld(t, postgresURL)) })
}

// sqliteWorld is for behaviour in which the engine has no part.
func sqliteWorld(t *testing.T) *world {
	t.Parallel()
	return newWorld(t, "")
}

func newWorld(t testing.TB, postgresURL string) *world {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	// A Tuesday morning in Prague.
	clock := &testClock{now: time.Date(2026, time.March, 10, 9, 0, 0, 0, time.UTC)}
	w := &world{t: t, ctx: ctx, clock: clock, output: &lockedBuffer{}}
	w.shoptet = must(shoptetsim.Start(shoptetsim.Config{Clock: clock.Now}))(t)
	w.inbox = must(inbox.Start(inbox.Config{Clock: clock.Now}))(t)
	w.shop = w.shoptet.AddShop(shoptetsim.ShopConfig{Seed: 1})
	w.variables = map[string]string{"SHOPTET_TOKEN": w.shop.PrivateToken()}

	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			if upstream := w.upstream.Load(); upstream != nil {
				r.SetURL(upstream)
			}
			r.Out.Host = r.In.Host
		},
		Transport:    &http.Transport{DisableKeepAlives: true},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	})
	w.publicURL = proxy.URL
	w.shoptet.SetAddOn(w.publicURL)

	log := slog.New(slog.NewTextHandler(w.output, &slog.HandlerOptions{Level: slog.LevelDebug}))
	w.settings = sandboxSettings(filepath.Join(t.TempDir(), "data"), w.shoptet, w.inbox, log)
	w.settings.PublicURL, w.settings.ShoptetPartnerURL = w.publicURL, w.shoptet.PartnerURL()
	w.settings.ShoptetClientID, w.settings.ShoptetClientSecret = shoptetsim.ClientID, shoptetsim.ClientSecret
	if postgresURL != "" {
		w.settings.DatabaseURL, w.settings.SecretKey = domain.Secret(postgresURL), keys.New().Encoded()
	}
	t.Cleanup(func() {
		// Closing these first ends whatever hangs.
		w.inbox.Close()
		w.shoptet.Close()
		w.stop()
		proxy.Close()
		if t.Failed() {
			lines := strings.Split(w.output.String(), "\n")
			t.Logf("the end of the server's log:\n%s", strings.Join(lines[max(len(lines)-60, 0):], "\n"))
		}
	})
	return w
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func (w *world) program() program {
	return program{clock: w.notifysTime, moreSources: w.moreSources, moreChannels: w.moreChannels, unwatched: true}
}

func (w *world) notifysTime() time.Time { return w.clock.Now().Add(time.Duration(w.skew.Load())) }

// skewClock sets Notify's clock this far ahead of the true one, which the sandbox keeps, and lets it act. Zero puts it right.
func (w *world) skewClock(ahead time.Duration) {
	w.t.Helper()
	w.settle()
	w.skew.Store(int64(ahead))
	w.settle()
}

// start runs a server and lets it do all that is due.
func (w *world) start() {
	w.t.Helper()
	w.startUnsettled()
	w.settle()
}

func (w *world) startUnsettled() {
	w.t.Helper()
	w.server = must(w.program().start(w.ctx, w.settings))(w.t)
	w.upstream.Store(must(url.Parse(w.server.url))(w.t))
}

func (w *world) stop() {
	w.t.Helper()
	if w.server == nil {
		return
	}
	w.upstream.Store(nil)
	if err := w.server.stop(); err != nil {
		w.t.Errorf("stopping the server: %v", err)
	}
	w.server = nil
}

func (w *world) restart() {
	w.t.Helper()
	w.stop()
	w.start()
}

// settle returns when the server has nothing more to do at the clock's present time.
func (w *world) settle() {
	w.t.Helper()
	if w.server == nil {
		return
	}
	if err := w.server.store.AwaitIdle(w.ctx); err != nil {
		w.t.Fatalf("the server did not come to rest: %v", err)
	}
}

// advance moves the clock in one jump, between two rests.
func (w *world) advance(by time.Duration) {
	w.t.Helper()
	w.settle()
	w.clock.Advance(by)
	w.settle()
}

// pass moves the clock in steps.
func (w *world) pass(total, step time.Duration) {
	w.t.Helper()
	for ; total > 0; total -= step {
		w.advance(min(step, total))
	}
}

// drain moves the clock just as far as pacing needs, until no delivery is queued.
func (w *world) drain() {
	w.t.Helper()
	for w.settle(); len(w.deliveries("--status", "queued")) > 0; {
		w.advance(time.Second)
	}
}

// lookup also knows ${SLACK_name}, ${DISCORD_name} and ${HTTP_name}: the inbox's URLs for that name.
func (w *world) lookup(variable string) (string, bool) {
	if value, set := w.variables[variable]; set {
		return value, true
	}
	service, name, _ := strings.Cut(variable, "_")
	urlOf := map[string]func(string) string{"SLACK": w.inbox.SlackURL, "DISCORD": w.inbox.DiscordURL, "HTTP": w.inbox.HTTPURL}[service]
	if urlOf == nil {
		return "", false
	}
	return urlOf(name), true
}

// flags spells the settings for the command line. Flags, unlike variables, let tests run side by side.
func (w *world) flags() []string {
	s := w.settings
	networks := make([]string, len(s.AllowNetworks))
	for i, network := range s.AllowNetworks {
		networks[i] = network.String()
	}
	return []string{
		"--data-dir=" + s.DataDir, "--database-url=" + s.DatabaseURL.Reveal(), "--secret-key=" + s.SecretKey.Reveal(),
		"--public-url=" + s.PublicURL, "--smtp-url=" + s.SMTPURL.Reveal(), "--mail-from=" + s.MailFrom,
		"--allow-networks=" + strings.Join(networks, ","), "--shoptet-api-url=" + s.ShoptetAPIURL,
		"--shopify-api-url=" + s.ShopifyAPIURL, "--stripe-api-url=" + s.StripeAPIURL,
		"--slack-api-url=" + s.SlackAPIURL, "--discord-api-url=" + s.DiscordAPIURL, "--telegram-api-url=" + s.TelegramAPIURL,
		"--slack-client-id=" + s.SlackClientID, "--slack-client-secret=" + s.SlackClientSecret.Reveal(), "--telegram-token=" + s.TelegramToken.Reveal(),
		"--discord-client-id=" + s.DiscordClientID, "--discord-client-secret=" + s.DiscordClientSecret.Reveal(),
		"--shoptet-partner-url=" + s.ShoptetPartnerURL, "--shoptet-client-id=" + s.ShoptetClientID,
		"--shoptet-client-secret=" + s.ShoptetClientSecret.Reveal(),
		"--brand-name=" + s.Brand.Name, "--brand-logo=" + cmp.Or(s.LogoFile, s.Brand.LogoURL), "--support-email=" + s.Brand.SupportEmail,
		"--terms-url=" + s.Brand.TermsURL, "--privacy-url=" + s.Brand.PrivacyURL,
	}
}

type result struct {
	status         int
	stdout, stderr string
}

// try runs a command, with a store of its own as another process would have.
func (w *world) try(args ...string) result {
	var stdout bytes.Buffer
	var stderr lockedBuffer
	status := cli.Run(w.ctx, w.program(), cli.Process{Args: append(w.flags(), args...), Stdout: &stdout, Stderr: &stderr, Lookup: w.lookup})
	return result{status: status, stdout: stdout.String(), stderr: stderr.String()}
}

// run runs a command that must succeed, and returns what it printed.
func (w *world) run(args ...string) string {
	w.t.Helper()
	got := w.try(args...)
	if got.status != cli.Done {
		w.t.Fatalf("notify %s: exit %d\n%s%s", strings.Join(args, " "), got.status, got.stdout, got.stderr)
	}
	return got.stdout
}

func (w *world) file(content string) string {
	w.t.Helper()
	path := filepath.Join(w.t.TempDir(), "shop.yaml")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		w.t.Fatal(err)
	}
	return path
}

// apply applies a shop file and lets a running server act on it.
func (w *world) apply(content string) string {
	w.t.Helper()
	out := w.run("apply", w.file(content))
	w.settle()
	return out
}

func jsonLines[Line any](t testing.TB, output string) []Line {
	t.Helper()
	var lines []Line
	for decoder := json.NewDecoder(strings.NewReader(output)); decoder.More(); {
		var line Line
		if err := decoder.Decode(&line); err != nil {
			t.Fatalf("not one JSON object a line: %v\n%s", err, output)
		}
		lines = append(lines, line)
	}
	return lines
}

type loggedEntry struct {
	ID, Shop, Type, Trace, Subject, By, Summary string
	At                                          time.Time
	Duplicate                                   bool
	Facts                                       json.RawMessage
}

// entries reads the log through `notify log`: all of it, or the given types.
func (w *world) entries(types ...string) []loggedEntry {
	w.t.Helper()
	args := []string{"log", "--json"}
	if len(types) > 0 {
		args = append(args, "--type", strings.Join(types, ","))
	}
	return jsonLines[loggedEntry](w.t, w.run(args...))
}

// entriesSaying returns the ids of the entries whose facts have the text in their JSON.
func (w *world) entriesSaying(text string) (ids []string) {
	w.t.Helper()
	for _, entry := range w.entries() {
		if strings.Contains(string(entry.Facts), text) {
			ids = append(ids, entry.ID)
		}
	}
	return ids
}

type listedDelivery struct {
	ID, Shop, Rule, Notice, Destination, Status, Event, Subject, Fault, Reason, Trace string
	Attempts                                                                          int
	RuleVersion                                                                       int `json:"rule_version"`
}

// deliveries reads them through `notify deliveries`.
func (w *world) deliveries(args ...string) []listedDelivery {
	w.t.Helper()
	return jsonLines[listedDelivery](w.t, w.run(append([]string{"deliveries", "--json"}, args...)...))
}

// received returns what has arrived at a webhook's name or a mail address.
func (w *world) received(name string) []inbox.Received {
	var matching []inbox.Received
	for _, message := range w.inbox.Messages() {
		if message.Name == name {
			matching = append(matching, message)
		}
	}
	return matching
}

// news is received without Notify's own notices, which alone link to the shop's overview.
func (w *world) news(name string) []inbox.Received {
	return slices.DeleteFunc(w.received(name), w.isNotice)
}

// notices are the rest.
func (w *world) notices(name string) []inbox.Received {
	w.settle()
	return slices.DeleteFunc(w.received(name), func(message inbox.Received) bool { return !w.isNotice(message) })
}

func (w *world) isNotice(message inbox.Received) bool {
	text := message.Text + string(message.Body)
	return strings.Contains(text, w.publicURL+"/shops/") && !strings.Contains(text, "/lists/")
}

func withoutNotices(deliveries []listedDelivery) []listedDelivery {
	return slices.DeleteFunc(deliveries, func(d listedDelivery) bool { return d.Notice != "" })
}

type answer struct {
	Status    int `json:"-"`
	OK        bool
	ID        string
	Duplicate bool
}

// post sends a webhook to a path under the public URL. It may be called from any goroutine.
func (w *world) post(path string, header http.Header, body []byte) answer {
	got, err := post(w.ctx, w.publicURL+path, header, body)
	if err != nil {
		w.t.Errorf("POST %s: %v", path, err)
	}
	return got
}

func post(ctx context.Context, url string, header http.Header, body []byte) (answer, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return answer{}, err
	}
	if header != nil {
		request.Header = header.Clone()
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	got := answer{Status: response.StatusCode}
	reply, err := io.ReadAll(response.Body)
	if err == nil && got.Status == http.StatusOK {
		err = json.Unmarshal(reply, &got)
	}
	return got, err
}

// useRealTime is for a world with spawned processes, whose clock cannot be set. Call it first.
func (w *world) useRealTime() { w.clock.real.Store(true) }

type testClock struct {
	real  atomic.Bool
	mutex sync.Mutex
	now   time.Time
}

func (c *testClock) Now() time.Time {
	if c.real.Load() {
		return time.Now()
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.now
}

func (c *testClock) stopAt(now time.Time) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.now = now
	c.real.Store(false)
}

func (c *testClock) Advance(by time.Duration) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.now = c.now.Add(by)
}

type lockedBuffer struct {
	mutex  sync.Mutex
	buffer bytes.Buffer
	// limit, if set, is how many of the latest bytes are kept.
	limit int
}

func (b *lockedBuffer) Write(data []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.limit > 0 {
		b.buffer.Next(max(b.buffer.Len()-b.limit, 0))
	}
	return b.buffer.Write(data)
}

func (b *lockedBuffer) String() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.buffer.String()
}
