package shopify

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"notify/adapters/source/inbound"
	"notify/domain"
	"notify/domain/lazyregexp"
)

// The keys of a source's settings.
const (
	domainKey       = "domain"
	clientIDKey     = "client_id"
	clientSecretKey = "client_secret"
	accessTokenKey  = "access_token"
	secretKey       = "secret"
	lowStockKey     = "low_stock"
)

// defaultLowStock stands in for a minimum stock, which Shopify does not have.
const defaultLowStock = 5

var settings = []domain.Setting{
	{Key: domainKey, Doc: inbound.DomainSetting.Doc, Origin: true, Address: true, Identity: true},
	{Key: clientIDKey, Doc: "The client id of the shop's own app at Shopify", API: true, Identity: true, Expanded: true},
	{Key: clientSecretKey, Doc: "That app's client secret, which also signs its webhooks", API: true, Identity: true, Secret: true, Signs: true},
	{Key: accessTokenKey, Doc: "The lasting token of an app that was made in Shopify's administration", API: true, Identity: true, Secret: true},
	inbound.OptionalSecretSetting,
	{Key: lowStockKey, Doc: "The quantity at or below which a Shopify product's stock is low; 5 by default", API: true},
}

// apiHost is all that credentials are ever sent to.
var apiHost = lazyregexp.New(`^[a-z0-9][a-z0-9-]*\.myshopify\.com$`)

// The beginnings by which Shopify tells its credentials apart.
const (
	tokenPrefix  = "shpat_"
	secretPrefix = "shpss_"
)

// Check implements sources.Source.
func (*Adapter) Check(source domain.Source) domain.Problems {
	values := source.Settings
	problems := inbound.CheckDomain(source, shopDomain, domain.Because("shopify.domain"))
	if len(problems) == 0 && hasAPI(source) && !apiHost.MatchString(values.Text(domainKey)) {
		problems.Add(domainKey, "shopify.domain")
	}
	if _, valid := lowStock(source); !valid {
		problems.Add(lowStockKey, "shopify.low_stock")
	}
	if misplaced := checkMisplaced(values); len(misplaced) > 0 {
		return append(problems, misplaced...)
	}
	has := func(key string) bool { return values.Secret(key) != "" }
	switch {
	case has(clientIDKey) && !has(clientSecretKey):
		problems.Add(clientSecretKey, "shopify.no_client_secret")
	case has(clientSecretKey) && !has(clientIDKey) && !has(accessTokenKey):
		problems.Add(clientIDKey, "shopify.no_client_id")
	case has(clientSecretKey):
	case has(accessTokenKey):
		problems = append(problems, inbound.CheckSecret(source, domain.Because("shopify.app_secret"))...)
	default:
		problems = append(problems, inbound.CheckSecret(source, domain.Because("shopify.secret"))...)
	}
	return problems
}

// checkMisplaced finds what was pasted into the wrong field, or with more than itself.
func checkMisplaced(values domain.Settings) (problems domain.Problems) {
	for _, key := range []string{clientIDKey, clientSecretKey, accessTokenKey, secretKey} {
		switch text := values.Text(key); {
		case strings.HasPrefix(text, tokenPrefix) && key != accessTokenKey:
			problems.Add(key, "shopify.is_token")
		case key == secretKey:
		case key == clientIDKey && strings.Contains(text, "${"):
			problems.Add(key, "shopify.no_variable")
		case strings.HasPrefix(text, secretPrefix) && key != clientSecretKey:
			problems.Add(key, "shopify.is_secret")
		case strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r >= unicode.MaxASCII }):
			problems.Add(key, "shopify.stray_characters")
		}
	}
	return problems
}

func hasAPI(source domain.Source) bool { return description.HasCredentials(source.Settings) }

// lowStock is the quantity at or below which a product's stock is low.
func lowStock(source domain.Source) (limit int, valid bool) {
	parsed, err := strconv.ParseUint(cmp.Or(source.Settings.Text(lowStockKey), strconv.Itoa(defaultLowStock)), 10, 31)
	return int(parsed), err == nil
}

// shopDomain returns the name.myshopify.com in text, or nothing. Links are built only to such a host.
func shopDomain(text string) string {
	host := inbound.Host(text)
	if !strings.HasSuffix(host, ".myshopify.com") {
		return ""
	}
	return host
}
