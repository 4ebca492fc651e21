package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"notify/domain"
)

// Settings are the operator's, checked.
type Settings struct {
	Listen string
	// PublicURL is empty if it is to come from the address.
	PublicURL     string
	MetricsListen string

	DataDir     string
	DatabaseURL domain.Secret
	SecretKey   domain.Secret

	SMTPURL  domain.Secret
	MailFrom string
	// SMTPConnections is zero for the default.
	SMTPConnections int
	// DKIMKey is a key in PEM or a path. With it there is a selector.
	DKIMKey                  domain.Secret
	DKIMSelector, DKIMDomain string
	// OperatorEmail is told of the installation's concerns. It may be empty.
	OperatorEmail   string
	AllowNetworks   []netip.Prefix
	RetryDelays     domain.RetryDelays
	CatchUpInterval time.Duration
	Retention       time.Duration
	SignUp          bool

	Brand domain.Brand
	// LogoFile is set instead of the brand's LogoURL if the logo was given as a file.
	LogoFile string

	ShoptetAPIURL       string
	ShoptetPartnerURL   string
	ShoptetClientID     string
	ShoptetClientSecret domain.Secret

	ShopifyAPIURL string
	StripeAPIURL  string

	// A client's id and secret are both set, or neither.
	SlackClientID, DiscordClientID         string
	SlackClientSecret, DiscordClientSecret domain.Secret
	TelegramToken                          domain.Secret
	// These are empty for the vendor's own API, and end in no slash.
	SlackAPIURL, DiscordAPIURL, TelegramAPIURL string
	// TelegramLinkURL stands in for https://t.me. Only the demo and tests set it.
	TelegramLinkURL string

	Log *slog.Logger
}

// settingFlags are all text, so that a variable that is set but empty, as Compose files leave them, means the default.
type settingFlags struct {
	Listen        string `env:"NOTIFY_LISTEN" placeholder:"HOST:PORT" help:"HTTP address. Default: 127.0.0.1:8080."`
	PublicURL     string `env:"NOTIFY_PUBLIC_URL" placeholder:"URL" help:"The URL that shops and browsers reach. Default: from the address."`
	MetricsListen string `env:"NOTIFY_METRICS_LISTEN" placeholder:"HOST:PORT" help:"A separate address for Prometheus's /metrics."`

	DataDir     string `env:"NOTIFY_DATA_DIR" placeholder:"DIR" help:"Holds the SQLite file and the generated key. Default: ./notify-data."`
	DatabaseURL string `env:"NOTIFY_DATABASE_URL" placeholder:"URL" help:"postgres://… in place of SQLite."`
	SecretKey   string `env:"NOTIFY_SECRET_KEY" placeholder:"KEY" help:"The master key: 32 bytes in base64. Required with PostgreSQL."`

	SMTPURL         string `name:"smtp-url" env:"NOTIFY_SMTP_URL" placeholder:"URL" help:"smtp://user:pass@host:587 or smtps://…"`
	MailFrom        string `env:"NOTIFY_MAIL_FROM" placeholder:"ADDRESS" help:"The sender of email."`
	SMTPConnections string `name:"smtp-connections" env:"NOTIFY_SMTP_CONNECTIONS" placeholder:"N" help:"The most connections to the mail server from one node. Default: 4."`
	DKIMKey         string `name:"dkim-key" env:"NOTIFY_DKIM_KEY" placeholder:"FILE|PEM" help:"The private key that signs all mail. Default: mail is not signed."`
	DKIMSelector    string `name:"dkim-selector" env:"NOTIFY_DKIM_SELECTOR" placeholder:"NAME" help:"The name of that key's DNS record."`
	DKIMDomain      string `name:"dkim-domain" env:"NOTIFY_DKIM_DOMAIN" placeholder:"DOMAIN" help:"The domain that signs. Default: the sender's."`
	OperatorEmail   string `env:"NOTIFY_OPERATOR_EMAIL" placeholder:"ADDRESS" help:"Is mailed when a concern of the installation begins and ends."`
	AllowNetworks   string `env:"NOTIFY_ALLOW_NETWORKS" placeholder:"CIDR,…" help:"Networks that destinations may use although they are not public."`
	RetryDelays     string `env:"NOTIFY_RETRY_DELAYS" placeholder:"DURATION,…" help:"Waits between attempts. Default: 1m,5m,30m,2h."`
	CatchUpInterval string `env:"NOTIFY_CATCH_UP_INTERVAL" placeholder:"DURATION" help:"How often a source is asked for what it failed to deliver. Default: 5m."`
	Retention       string `env:"NOTIFY_RETENTION" placeholder:"DURATION" help:"How long personal data is kept in shops that set no period, such as 90d. Default: for ever."`
	SignUp          string `env:"NOTIFY_SIGN_UP" placeholder:"BOOL" help:"true lets anybody with an email address create a shop. Default: false."`

	brandFlags

	ShoptetAPIURL       string `name:"shoptet-api-url" env:"NOTIFY_SHOPTET_API_URL" placeholder:"URL" help:"Default: https://api.myshoptet.com."`
	ShoptetPartnerURL   string `env:"NOTIFY_SHOPTET_PARTNER_URL" placeholder:"URL" help:"Your partner e-shop. With the next two it turns on the add-on."`
	ShoptetClientID     string `env:"NOTIFY_SHOPTET_CLIENT_ID" placeholder:"ID" help:"The add-on's client id."`
	ShoptetClientSecret string `env:"NOTIFY_SHOPTET_CLIENT_SECRET" placeholder:"SECRET" help:"The add-on's client secret."`

	ShopifyAPIURL string `name:"shopify-api-url" env:"NOTIFY_SHOPIFY_API_URL" placeholder:"URL" help:"Default: https:// and each source's domain."`
	StripeAPIURL  string `name:"stripe-api-url" env:"NOTIFY_STRIPE_API_URL" placeholder:"URL" help:"Default: https://api.stripe.com."`

	chatFlags

	LogLevel  string `env:"NOTIFY_LOG_LEVEL" placeholder:"LEVEL" help:"debug, info, warn or error. Default: info."`
	LogFormat string `env:"NOTIFY_LOG_FORMAT" placeholder:"FORMAT" help:"text or json. Default: text."`
}

// Defaults returns the settings of an operator who has set nothing.
func Defaults(log *slog.Logger) Settings {
	return Settings{
		Listen: "127.0.0.1:8080", DataDir: "./notify-data", CatchUpInterval: 5 * time.Minute, Log: log,
		RetryDelays: domain.RetryDelays{time.Minute, 5 * time.Minute, 30 * time.Minute, 2 * time.Hour},
	}
}

func (f settingFlags) parse(logTo io.Writer) (Settings, error) {
	s, trim := Defaults(nil), strings.TrimSpace
	s.DataDir, s.MailFrom = cmp.Or(f.DataDir, s.DataDir), trim(f.MailFrom)
	s.SecretKey, s.SMTPURL = domain.Secret(trim(f.SecretKey)), domain.Secret(trim(f.SMTPURL))
	s.DKIMKey, s.DKIMSelector, s.DKIMDomain = domain.Secret(trim(f.DKIMKey)), trim(f.DKIMSelector), trim(f.DKIMDomain)
	s.ShoptetAPIURL, s.ShoptetPartnerURL = trim(f.ShoptetAPIURL), trim(f.ShoptetPartnerURL)
	s.ShopifyAPIURL, s.StripeAPIURL = trim(f.ShopifyAPIURL), trim(f.StripeAPIURL)
	s.ShoptetClientID, s.ShoptetClientSecret = trim(f.ShoptetClientID), domain.Secret(trim(f.ShoptetClientSecret))

	var problems domain.Problems
	setting(&problems, "NOTIFY_LISTEN", f.Listen, &s.Listen, parseAddress)
	setting(&problems, "NOTIFY_METRICS_LISTEN", f.MetricsListen, &s.MetricsListen, parseAddress)
	setting(&problems, "NOTIFY_PUBLIC_URL", f.PublicURL, &s.PublicURL, parsePublicURL)
	setting(&problems, "NOTIFY_DATABASE_URL", f.DatabaseURL, &s.DatabaseURL, parseDatabaseURL)
	setting(&problems, "NOTIFY_SMTP_CONNECTIONS", f.SMTPConnections, &s.SMTPConnections, parseConnections)
	setting(&problems, "NOTIFY_OPERATOR_EMAIL", f.OperatorEmail, &s.OperatorEmail, parseEmail)
	setting(&problems, "NOTIFY_ALLOW_NETWORKS", f.AllowNetworks, &s.AllowNetworks, listOf(parseNetwork))
	setting(&problems, "NOTIFY_RETRY_DELAYS", f.RetryDelays, (*[]time.Duration)(&s.RetryDelays), listOf(domain.ParseDuration))
	setting(&problems, "NOTIFY_CATCH_UP_INTERVAL", f.CatchUpInterval, &s.CatchUpInterval, domain.ParseDuration)
	setting(&problems, "NOTIFY_RETENTION", f.Retention, &s.Retention, domain.ParseDuration)
	setting(&problems, "NOTIFY_SIGN_UP", f.SignUp, &s.SignUp, parseSwitch)
	f.parseBrand(&s, &problems)
	f.parseChats(&s, &problems)
	requireBoth(&problems, "NOTIFY_DKIM_KEY", f.DKIMKey, "NOTIFY_DKIM_SELECTOR", f.DKIMSelector)
	if s.DKIMDomain != "" && s.DKIMKey == "" && s.DKIMSelector == "" {
		problems.AddError("NOTIFY_DKIM_DOMAIN", errors.New("it signs nothing without NOTIFY_DKIM_KEY and NOTIFY_DKIM_SELECTOR"))
	}
	if s.SignUp && s.SMTPURL == "" {
		problems.AddError("NOTIFY_SIGN_UP", errors.New("signing up confirms an address by email, so set NOTIFY_SMTP_URL and NOTIFY_MAIL_FROM too"))
	}
	if s.Retention != 0 && s.Retention < domain.MinRetention {
		problems.Add("NOTIFY_RETENTION", "shop.short_retention")
	}

	var level slog.Level
	if level.UnmarshalText([]byte(cmp.Or(trim(f.LogLevel), "info"))) != nil {
		problems.AddError("NOTIFY_LOG_LEVEL", errors.New("choose debug, info, warn or error"))
	}
	switch options := (&slog.HandlerOptions{Level: level}); cmp.Or(trim(f.LogFormat), "text") {
	case "text":
		s.Log = slog.New(slog.NewTextHandler(logTo, options))
	case "json":
		s.Log = slog.New(slog.NewJSONHandler(logTo, options))
	default:
		problems.AddError("NOTIFY_LOG_FORMAT", errors.New("choose text or json"))
	}
	return s, problems.Err()
}

func setting[T any](problems *domain.Problems, name, text string, into *T, parse func(string) (T, error)) {
	text = strings.TrimSpace(text)
	if text == "" {
		return
	}
	var err error
	if *into, err = parse(text); err != nil {
		problems.AddError(name, err)
	}
}

func parseConnections(text string) (int, error) {
	const limit = 1000
	count, err := strconv.Atoi(text)
	if err != nil || count < 1 || count > limit {
		return 0, fmt.Errorf("write a whole number from 1 to %d, such as 4", limit)
	}
	return count, nil
}

func parseEmail(text string) (string, error) {
	if !domain.ValidEmail(text) {
		return "", errors.New("write one address, like ops@example.com")
	}
	return text, nil
}

func listOf[T any](parse func(string) (T, error)) func(string) ([]T, error) {
	return func(text string) ([]T, error) {
		var values []T
		for item := range strings.SplitSeq(strings.Trim(text, ","), ",") {
			value, err := parse(strings.TrimSpace(item))
			if err != nil {
				return nil, err
			}
			values = append(values, value)
		}
		return values, nil
	}
}

func parseSwitch(text string) (bool, error) {
	on, err := strconv.ParseBool(text)
	if err != nil {
		return false, fmt.Errorf("choose true or false")
	}
	return on, nil
}

func parseAddress(text string) (string, error) {
	if _, _, err := net.SplitHostPort(text); err != nil || strings.Contains(text, "/") {
		return "", fmt.Errorf("%.60q is not an address; write it like 127.0.0.1:8080 or :8080", text)
	}
	return text, nil
}

func parsePublicURL(text string) (string, error) {
	public, err := url.Parse(strings.TrimRight(text, "/"))
	if err != nil || public.Scheme != "http" && public.Scheme != "https" || public.Host == "" ||
		public.User != nil || public.RawQuery != "" || public.Fragment != "" {
		return "", fmt.Errorf("write it like https://notify.example.com, without a login or a query")
	}
	return public.String(), nil
}

func parseDatabaseURL(text string) (domain.Secret, error) {
	if !strings.HasPrefix(text, "postgres://") && !strings.HasPrefix(text, "postgresql://") {
		return "", fmt.Errorf("it must begin with postgres://; leave it unset for SQLite")
	}
	return domain.Secret(text), nil
}

func parseNetwork(text string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(text); err == nil {
		return address.Prefix(address.BitLen())
	}
	prefix, err := netip.ParsePrefix(text)
	if err != nil {
		return prefix, fmt.Errorf("%.60q is not a network; write it like 10.0.0.0/8", text)
	}
	return prefix.Masked(), nil
}

// ReachedAt returns the public URL of a server that listens at the given address.
func (s Settings) ReachedAt(address string) string {
	host, port, _ := net.SplitHostPort(address)
	if ip, err := netip.ParseAddr(host); host == "" || err == nil && ip.IsUnspecified() {
		host = "127.0.0.1"
	}
	return cmp.Or(s.PublicURL, "http://"+net.JoinHostPort(host, port))
}
