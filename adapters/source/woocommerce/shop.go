package woocommerce

import (
	"cmp"
	"net/url"
	"strings"

	"notify/adapters/source/inbound"
	"notify/domain"
	"notify/domain/lazyregexp"
)

// sitePath is the folder of a WordPress site, with nothing in it that could lead a link elsewhere.
var sitePath = lazyregexp.New(`^(/[\w~-][\w.~-]*)*/?$`)

// shop is what reading a body takes beside the body, whether that came by webhook or from the API.
type shop struct {
	source domain.Source
	// origin is the host name that the shop's customers are known under.
	origin string
	// home is where links lead, without a final slash. It may be empty.
	home string
}

// shopOf takes the zero webhook for what came from the API. A site that the owner has typed counts for more than an unsigned header.
func shopOf(source domain.Source, webhook domain.Webhook) shop {
	address, host := webhook.Headers[sourceHeader], webhook.Origin
	if hasAPI(source) {
		address = homeOf(source.Settings.Text(siteSetting))
		host = cmp.Or(source.Settings.Text("domain"), inbound.Host(address))
	}
	origin := cmp.Or(webhook.Origin, source.Settings.Text("domain"), source.State.Origin, host)
	return shop{source: source, origin: origin, home: homeOn(host, address)}
}

// homeOn keeps an address's folder, and puts it on the given host.
func homeOn(host, address string) string {
	site, err := url.Parse(address)
	if err != nil || host == "" || site.User != nil || site.Scheme != "https" && site.Scheme != "http" || !sitePath.MatchString(site.Path) {
		return ""
	}
	if !strings.EqualFold(site.Hostname(), host) {
		site.Scheme, site.Host = "https", host
	}
	return site.Scheme + "://" + strings.ToLower(site.Host) + strings.TrimSuffix(site.Path, "/")
}

func (s shop) adminURL(page string) string {
	if s.home == "" {
		return ""
	}
	return s.home + "/wp-admin/" + page
}

// buyer leaves out the customer id 0, which all guests share. Every site counts its customers from 1.
func (s shop) buyer(email string, id inbound.Text) domain.Buyer {
	if id == "0" || id.ID() == "" {
		return domain.Buyer{Email: email}
	}
	return domain.Buyer{Email: email, ID: id.ID(), Site: s.origin}
}
