package health

import (
	"context"
	"crypto/rand"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

// Work that has waited longer is a backlog. Tasks may wait for a vendor's rate limit, so they get longer.
const (
	tolerableLogLag  = time.Minute
	tolerableTaskLag = 5 * time.Minute
)

// Doctor checks an installation for its operator, and says what to fix. Only CheckPublicURL works without a Store.
type Doctor struct {
	Store   Database
	Monitor Monitor
	Checker sources.Checker
	// Marketplace is nil unless the operator has turned the add-on on.
	Marketplace sources.Marketplace
}

// CheckBacklog looks for work that is overdue.
func (d Doctor) CheckBacklog(ctx context.Context) domain.Finding {
	const fix = "Start `notify serve`. If it runs, its log and `notify deliveries --status queued` show what holds it up."
	finding := domain.Finding{Check: "backlog", Found: "No work is overdue."}
	switch lag, err := d.Store.Lag(ctx); {
	case err != nil:
		finding.Found, finding.Fix = err.Error(), FixDatabase
	case lag.Log > tolerableLogLag:
		finding.Found = "A webhook has waited " + domain.FormatDuration(lag.Log.Round(time.Second)) + " to be routed."
		finding.Fix = fix + " On PostgreSQL, end any long transaction in Notify's database."
	case lag.Task > tolerableTaskLag:
		finding.Found, finding.Fix = "A task has been due for "+domain.FormatDuration(lag.Task.Round(time.Second))+".", fix
	}
	return finding
}

// Prober asks the server at a URL for the answer to a challenge.
type Prober func(ctx context.Context, url, challenge string) (domain.Proof, error)

// CheckPublicURL checks that the public URL leads to a server that can write to this store.
func (d Doctor) CheckPublicURL(ctx context.Context, publicURL string, probe Prober) domain.Finding {
	finding, challenge := domain.Finding{Check: "public_url", About: publicURL, Found: "It reaches Notify."}, rand.Text()
	local := onLoopback(publicURL)
	if !local && !strings.HasPrefix(publicURL, "https://") {
		finding.Found = "It is not encrypted, so orders and sign-ins would travel in clear."
		finding.Fix = "Put a proxy with TLS in front of Notify, and set NOTIFY_PUBLIC_URL to its https:// address."
		return finding
	}
	switch proof, err := probe(ctx, publicURL, challenge); {
	case err != nil:
		finding.Found = "It does not reach Notify: " + err.Error() + "."
		finding.Fix = "Check that `notify serve` runs, that NOTIFY_PUBLIC_URL is right, and that the proxy passes requests on to NOTIFY_LISTEN."
	case d.Store != nil && proof.Proof != app.Prove(d.Store, challenge):
		finding.Found = "It reaches a Notify with another store."
		finding.Fix = "Point NOTIFY_PUBLIC_URL or the proxy at this store's server, or give this command that server's settings."
	case proof.Refusing:
		finding.Found = "It reaches a Notify that cannot write to its database, and so answers webhooks with 503."
		finding.Fix = "That server's log says why. Check the room on the disk, and the quota and limits of the server's user."
	case local:
		finding.Found = "It reaches Notify, from this machine only. Shops elsewhere need NOTIFY_PUBLIC_URL."
	}
	return finding
}

func onLoopback(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		return false
	}
	ip, _ := netip.ParseAddr(parsed.Hostname())
	return ip.IsLoopback() || strings.EqualFold(parsed.Hostname(), "localhost")
}
