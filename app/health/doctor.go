package health

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/app/rules"
	"notify/app/sources"
	"notify/domain"
)

// Work that has waited longer is a backlog. Tasks may wait for a vendor's rate limit, so they get longer.
const (
	tolerableLogLag  = time.Minute
	tolerableTaskLag = 5 * time.Minute
)

// FixDatabase is the advice for any failure of the database.
const FixDatabase = "Check that the database runs, has room on its disk, and lets this user read and write."

// Database is the store, with what an operator can ask of it.
type Database interface {
	app.Store
	// Place says where it is, without credentials.
	Place() string
	// Ready fails unless a write can be committed now.
	Ready(ctx context.Context) error
	Lag(ctx context.Context) (domain.Lag, error)
}

// Doctor checks an installation for its operator, and says what to fix. Only CheckPublicURL and CheckMail work without a Store.
type Doctor struct {
	Store   Database
	Rules   *rules.Compiler
	Checker sources.Checker
}

// CheckDatabase tries a write.
func (d Doctor) CheckDatabase(ctx context.Context) domain.Finding {
	if err := d.Store.Ready(ctx); err != nil {
		return domain.Finding{Check: "database", Found: d.Store.Place() + " cannot be written to: " + err.Error(), Fix: FixDatabase}
	}
	return domain.Finding{Check: "database", Found: d.Store.Place() + " can be read and written."}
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

// CheckPublicURL has probe ask the server at the public URL for the answer to a challenge.
func (d Doctor) CheckPublicURL(ctx context.Context, publicURL string, probe func(ctx context.Context, url, challenge string) (string, error)) domain.Finding {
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
	case d.Store != nil && proof != app.Prove(d.Store, challenge):
		finding.Found = "It reaches a Notify with another store."
		finding.Fix = "Point NOTIFY_PUBLIC_URL or the proxy at this store's server, or give this command that server's settings."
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

// CheckMail explains how a try at the mail server went.
func (d Doctor) CheckMail(ctx context.Context, outcome domain.Outcome) domain.Finding {
	finding := domain.Finding{Check: "smtp", Found: "The mail server accepts the login and the sender. Nothing was sent."}
	switch {
	case outcome.Fault == "":
	case outcome.Fault == domain.FaultMailNotConfigured:
		finding.Found = "No mail server is set, so no email can be sent."
		if shop := d.shopWithMail(ctx); shop != "" {
			finding.Fix = fmt.Sprintf("Set NOTIFY_SMTP_URL and NOTIFY_MAIL_FROM: shop %s has an email destination.", shop)
		}
	case outcome.Fault == domain.FaultMailDeferred:
		finding.Found = fmt.Sprintf("The mail server answered %s: it takes no mail for now.",
			strings.TrimSpace(fmt.Sprint(outcome.Status, " ", outcome.VendorCode)))
		finding.Fix = "Mail waits until it does. If this lasts, ask whoever runs it, or lower NOTIFY_SMTP_CONNECTIONS."
	case outcome.Status != 0:
		finding.Found = fmt.Sprintf("The mail server answered %s.", strings.TrimSpace(fmt.Sprint(outcome.Status, " ", outcome.VendorCode)))
		finding.Fix = "Check the user and password in NOTIFY_SMTP_URL, and that they may send as NOTIFY_MAIL_FROM."
	case outcome.Fault == domain.FaultMailSetup:
		finding.Found = "The mail server offers no STARTTLS, or no login that Notify knows."
		finding.Fix = "Check NOTIFY_SMTP_URL: smtp:// goes with port 587, and smtps:// with 465."
	default:
		finding.Found = fmt.Sprintf("No connection to the mail server was made (%s).", outcome.Fault)
		finding.Fix = "Check the host and port in NOTIFY_SMTP_URL, the server's certificate, and any firewall on the way."
	}
	return finding
}

// shopWithMail returns a shop that has a working email destination, if there is one that can be read.
func (d Doctor) shopWithMail(ctx context.Context) string {
	if d.Store == nil {
		return ""
	}
	ids, _ := d.Store.ShopIDs(ctx, false) // CheckShops reports a failure
	sendsMail := func(to domain.Destination) bool { return to.Type == deliver.MailType && !to.Disabled }
	for _, id := range ids {
		if shop, err := d.Store.View(ctx, id).Shop(); err == nil && slices.ContainsFunc(shop.Destinations, sendsMail) {
			return id
		}
	}
	return ""
}
