package woocommerce

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
	"notify/domain/lazyregexp"
)

// wordPressPage is the end of an address that was copied from the administration or from the API's documents.
var wordPressPage = lazyregexp.New(`(?i)/(wp-admin|wp-json|wc-auth|wp-login\.php|index\.php)(/.*)?$`)

// homeOf reads a site as people type it. The result has a scheme and no final slash, and has not been checked.
func homeOf(typed string) string {
	address := strings.TrimSpace(typed)
	if end := strings.IndexAny(address, "?#"); end >= 0 {
		address = address[:end]
	}
	scheme, rest, found := strings.Cut(address, "://")
	if !found {
		scheme, rest = "https", strings.TrimPrefix(address, "//")
	}
	return strings.ToLower(scheme) + "://" + strings.TrimRight(wordPressPage.ReplaceAllString(rest, ""), "/")
}

// site is a shop's address that has passed the guard. Requests name only a path, so none can go to another host.
type site struct {
	home      *url.URL
	transport http.RoundTripper
}

func (a *Source) siteOf(source domain.Source) (site, error) {
	typed := source.Settings.Text(siteSetting)
	if strings.TrimSpace(typed) == "" {
		return site{}, domain.Because("woocommerce.no_site")
	}
	target, err := a.config.Outbound.Target(domain.Secret(homeOf(typed)))
	if err != nil {
		return site{}, err
	}
	return site{home: target.URL, transport: a.config.Outbound.Transport(target)}, nil
}

// folder ends in a slash.
func (s site) folder() string { return s.home.EscapedPath() + "/" }

func (s site) address(path string) string { return s.home.Scheme + "://" + s.home.Host + path }

// exchange takes a request whose URL is a path.
func (s site) exchange(ctx context.Context, request remote.Request) (remote.Response, error) {
	request.URL = s.address(request.URL)
	return remote.Exchange(ctx, s.transport, request)
}

// redirectTarget names the site that an answer redirects to, if it does. The rest of the address may repeat the credentials.
func (s site) redirectTarget(response remote.Response) (target *url.URL, redirected bool) {
	if response.Status/100 != 3 {
		return nil, false
	}
	location, err := s.home.Parse(response.Header.Get("Location"))
	if err != nil || location.Host == "" {
		return s.home, true
	}
	target = &url.URL{Scheme: location.Scheme, Host: strings.ToLower(location.Host)}
	if folder, _, found := strings.Cut(location.Path, "/wp-json"); found && sitePath.MatchString(folder) {
		target.Path = folder
	}
	return target, true
}

// redirectError tells the owner which address to enter. It is not final, since sites also redirect during maintenance.
func (s site) redirectError(target *url.URL) error {
	if target.Scheme == s.home.Scheme && target.Host == s.home.Host && (target.Path == "" || target.Path == s.home.Path) {
		return remote.Fail(domain.FaultSourceDown, "woocommerce.redirected_within")
	}
	return remote.Fail(domain.FaultSourceDown, "woocommerce.redirected", target.String())
}

// Instance is the site's address, since the API names no installation. So a source that is
// pointed at another shop does not take all that the shop has sold so far for news.
func (*Source) Instance(_ context.Context, connection sources.Connection) (string, error) {
	return instanceOf(connection.Source()), nil
}

func instanceOf(source domain.Source) string {
	_, address, _ := strings.Cut(homeOf(source.Settings.Text(siteSetting)), "://")
	return strings.TrimPrefix(strings.ToLower(address), "www.")
}
