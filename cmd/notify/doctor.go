package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"notify/adapters/channel/email"
	"notify/adapters/sqlstore"
	"notify/app"
	"notify/domain"
	"notify/ports/cli"
	"notify/ports/webhooks"
)

// Work that has waited longer is a backlog. Tasks may wait for a vendor's rate limit, so they get longer.
const (
	tolerableLogLag  = time.Minute
	tolerableTaskLag = 5 * time.Minute
)

// Doctor implements cli.Program. Without a store it still checks all that needs none.
func (p program) Doctor(ctx context.Context, settings cli.Settings, report func(domain.Finding)) {
	mail, mailErr := newMail(settings)
	settings.SMTPURL, settings.MailFrom = "", ""
	var hub *app.Hub
	var store *sqlstore.Store
	if _, err := p.Adapters(settings); err != nil {
		report(domain.Finding{Check: "settings", Found: err.Error(), Fix: "Correct it. Until then no server starts, and the store is not checked."})
	} else if hub, store, err = p.open(ctx, settings, false, nil); err != nil {
		report(unopenedStore(settings, err))
	} else {
		defer store.Close()
		report(checkDatabase(ctx, store))
		report(checkKey(settings))
		report(checkBacklog(ctx, store))
	}

	report(checkPublicURL(ctx, settings.ReachedAt(settings.Listen), hub))
	if mailErr != nil {
		report(domain.Finding{Check: "smtp", Found: mailErr.Error(), Fix: "Correct it. Until then no server starts."})
	} else {
		report(checkMail(ctx, mail, hub))
	}
	if hub == nil {
		return
	}
	findings, err := hub.DiagnoseShops(ctx)
	if err != nil {
		report(domain.Finding{Check: "shop", Found: err.Error(), Fix: fixDatabase})
	}
	for _, finding := range findings {
		report(finding)
	}
}

const fixDatabase = "Check that the database runs, has room on its disk, and lets this user read and write."

func unopenedStore(settings cli.Settings, err error) domain.Finding {
	finding := domain.Finding{Check: "database", Found: err.Error(), Fix: fixDatabase}
	_, configErr := storeConfig(settings, false)
	switch code := domain.CodeOf(err); {
	case code == domain.NotFound:
		finding.Fix = "Give this command the server's NOTIFY_DATA_DIR or NOTIFY_DATABASE_URL, or create the store."
	case errors.Is(err, sqlstore.ErrWrongMasterKey), configErr != nil && !errors.Is(configErr, os.ErrPermission):
		finding.Check, finding.Fix = "key", "Give this command the key that the store was created with, or last rotated to."
	case code == domain.Conflict:
		finding.Fix = "Run the version of Notify that suits the store, or restore a backup."
	}
	return finding
}

func checkDatabase(ctx context.Context, store *sqlstore.Store) domain.Finding {
	if err := store.Ready(ctx); err != nil {
		return domain.Finding{Check: "database", Found: store.Place() + " cannot be written to: " + err.Error(), Fix: fixDatabase}
	}
	return domain.Finding{Check: "database", Found: store.Place() + " can be read and written."}
}

func checkKey(settings cli.Settings) domain.Finding {
	if settings.SecretKey != "" {
		return domain.Finding{Check: "key", Found: "NOTIFY_SECRET_KEY opens the store."}
	}
	path := filepath.Join(settings.DataDir, keyFile)
	// Windows keeps no such bits.
	if file, err := os.Stat(path); err == nil && file.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows" {
		return domain.Finding{Check: "key", Found: path + " is open to other users.", Fix: "Run `chmod 600 " + path + "`."}
	}
	return domain.Finding{Check: "key", Found: path + " opens the store. Keep a copy in another place."}
}

func checkBacklog(ctx context.Context, store *sqlstore.Store) domain.Finding {
	const fix = "Start `notify serve`. If it runs, its log and `notify deliveries --status queued` show what holds it up."
	finding := domain.Finding{Check: "backlog", Found: "No work is overdue."}
	switch lag, err := store.Lag(ctx); {
	case err != nil:
		finding.Found, finding.Fix = err.Error(), fixDatabase
	case lag.Log > tolerableLogLag:
		finding.Found = "A webhook has waited " + domain.FormatDuration(lag.Log.Round(time.Second)) + " to be routed."
		finding.Fix = fix + " On PostgreSQL, end any long transaction in Notify's database."
	case lag.Task > tolerableTaskLag:
		finding.Found, finding.Fix = "A task has been due for "+domain.FormatDuration(lag.Task.Round(time.Second))+".", fix
	}
	return finding
}

func checkPublicURL(ctx context.Context, publicURL string, hub *app.Hub) domain.Finding {
	finding, challenge := domain.Finding{Check: "public_url", About: publicURL, Found: "It reaches Notify."}, rand.Text()
	local := onLoopback(publicURL)
	if !local && !strings.HasPrefix(publicURL, "https://") {
		finding.Found = "It is not encrypted, so orders and sign-ins would travel in clear."
		finding.Fix = "Put a proxy with TLS in front of Notify, and set NOTIFY_PUBLIC_URL to its https:// address."
		return finding
	}
	switch proof, err := webhooks.Probe(ctx, publicURL, challenge); {
	case err != nil:
		finding.Found = "It does not reach Notify: " + err.Error() + "."
		finding.Fix = "Check that `notify serve` runs, that NOTIFY_PUBLIC_URL is right, and that the proxy passes requests on to NOTIFY_LISTEN."
	case hub != nil && proof != hub.Prove(challenge):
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

func checkMail(ctx context.Context, mail *email.Channel, hub *app.Hub) domain.Finding {
	finding := domain.Finding{Check: "smtp", Found: "The mail server accepts the login and the sender. Nothing was sent."}
	switch outcome := mail.Probe(ctx); {
	case outcome.Fault == "":
	case outcome.Fault == domain.FaultMailNotConfigured:
		finding.Found = "No mail server is set, so no email can be sent."
		if hub == nil {
			break
		}
		// A failure to list the shops is a finding of the check that follows.
		if shops, _ := hub.ShopsSendingTo(ctx, email.Type); len(shops) > 0 {
			finding.Fix = fmt.Sprintf("Set NOTIFY_SMTP_URL and NOTIFY_MAIL_FROM: shop %s has an email destination.", shops[0])
		}
	case outcome.Fault == domain.FaultMailDeferred:
		finding.Found = fmt.Sprintf("The mail server answered %s: it takes no mail for now.", strings.TrimSpace(fmt.Sprint(outcome.Status, " ", outcome.VendorCode)))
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
