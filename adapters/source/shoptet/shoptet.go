// Package shoptet connects Shoptet shops, through a private API token or as an add-on.
package shoptet

import (
	"cmp"
	_ "embed" // for words.yaml
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"notify/adapters/source/remote"
	"notify/app"
	"notify/app/sources"
	"notify/domain"
	"notify/templates/words"
)

// Type names this adapter in a shop file.
const Type = "shoptet"

// DefaultAPIURL is where Shoptet's API is.
const DefaultAPIURL = "https://api.myshoptet.com"

// The add-on's routes under the public URL.
const (
	InstallPath  = "/shoptet/install"
	SettingsPath = "/shoptet/settings"
)

// Shoptet's limits on connections that are open at once.
const (
	connectionsPerToken = 3
	connectionsPerIP    = 50
)

//go:embed words.yaml
var wordsFile string

func init() { words.Add(wordsFile) }

var description = domain.Description{
	Type: Type, SignatureHeader: signatureHeader, ReusesIDs: true, Rank: 50, Color: "light-dark(#0673a8, #66c5f2)",
	// The token is not required, because an installed add-on has credentials of its own.
	Settings: []domain.Setting{{Key: "private_token", Doc: "Shoptet's private API token", Secret: true, Identity: true}},
	Lacks: strings.Fields(`order.tags payment.status payment.reason payment.admin_url invoice.admin_url credit_note.admin_url credit_note.credited
		shipment.customer.company_id shipment.customer.vat_id`),
}

// Config is the operator's part of the set-up. Without PartnerURL and ClientID only private tokens work.
type Config struct {
	// APIURL defaults to DefaultAPIURL.
	APIURL string
	// PartnerURL is the add-on developer's own partner e-shop.
	PartnerURL string
	ClientID   string
	// ClientSecret is empty for partners from before Shoptet had one.
	ClientSecret domain.Secret
	// PublicURL is where Shoptet and browsers reach Notify.
	PublicURL string
	Clock     app.Clock
	// Log, if set, gets failed calls and notices of deprecation.
	Log *slog.Logger
	// BucketUsed, if set, is called after each reply with the share of the shop's rate limit that is used.
	BucketUsed func(share float64)
}

// Adapter serves every Shoptet source of one process.
type Adapter struct {
	config Config
	// sandboxed says that the API is on loopback, and so can reach a Notify that is not public.
	sandboxed bool
	transport http.RoundTripper
	pauses    remote.Pauses
	refused   refusedWebhooks
	// refreshes lets the tasks of one source wait for the same new API token.
	refreshes singleflight.Group
	// deprecated has the endpoints whose deprecation was logged.
	deprecated sync.Map
}

var (
	_ sources.RemoteSource = (*Adapter)(nil)
	_ sources.Marketplace  = (*Adapter)(nil)
)

// New checks the settings and returns the adapter.
func New(config Config) (*Adapter, error) {
	config.APIURL = remote.BaseURL(cmp.Or(config.APIURL, DefaultAPIURL))
	config.PartnerURL = remote.BaseURL(config.PartnerURL)
	config.PublicURL = remote.BaseURL(config.PublicURL)
	if config.Clock == nil {
		config.Clock = time.Now
	}
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	api, ok := remote.ConfidentialURL(config.APIURL)
	if !ok {
		return nil, errors.New("the Shoptet API URL must start with https://, or with http:// on loopback")
	}
	if err := config.checkAddOn(); err != nil {
		return nil, err
	}
	return &Adapter{
		config:    config,
		sandboxed: remote.IsLoopback(api.Hostname()),
		refused:   refusedWebhooks{byKey: map[domain.Secret][]refusedWebhook{}},
		transport: remote.VendorTransport(connectionsPerIP),
	}, nil
}

func (c Config) checkAddOn() error {
	if c.PartnerURL == "" && c.ClientID == "" && c.ClientSecret == "" {
		return nil
	}
	if c.PartnerURL == "" || c.ClientID == "" || c.PublicURL == "" {
		return errors.New("the Shoptet add-on needs NOTIFY_SHOPTET_PARTNER_URL, NOTIFY_SHOPTET_CLIENT_ID and NOTIFY_PUBLIC_URL together")
	}
	if _, ok := remote.ConfidentialURL(c.PartnerURL); !ok {
		return errors.New("NOTIFY_SHOPTET_PARTNER_URL must look like https://12345.myshoptet.com")
	}
	return nil
}

// Connections is Shoptet's limit for one token.
func (*Adapter) Connections() int { return connectionsPerToken }

// Pool is Shoptet's limit for one address.
func (*Adapter) Pool() domain.Pool {
	return domain.Pool{Name: Type, Size: connectionsPerIP, Reserved: connectionsPerIP / 2}
}

// Describe implements sources.Source.
func (*Adapter) Describe() domain.Description { return description }

// Check finds a source that has no way into the API.
func (*Adapter) Check(source domain.Source) domain.Problems {
	var problems domain.Problems
	token := privateToken(source)
	stored, _ := remote.Recall[memory](source.State.Memory) // unreadable memory holds no credentials
	switch {
	case strings.ContainsFunc(token.Reveal(), func(r rune) bool { return r <= ' ' || r > '~' }):
		problems.Add("private_token", "shoptet.odd_token")
	case token == "" && stored.AddOn.OAuthToken == "" && source.State.InstallStatus != domain.Uninstalled:
		problems.Add("private_token", "shoptet.no_token")
	}
	return problems
}

// Mask returns the body as it is: Shoptet's webhooks carry no credentials.
func (*Adapter) Mask(body []byte) []byte { return body }

func privateToken(source domain.Source) domain.Secret {
	return domain.Secret(strings.TrimSpace(source.Settings.Secret("private_token").Reveal()))
}
