package woocommerce

import (
	"context"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"notify/adapters/source/remote"
	"notify/domain/lazyregexp"
)

const apiRelation = "https://api.w.org/"

var (
	headerLink = lazyregexp.New(`<([^<>]+)>\s*;\s*rel="?` + regexp.QuoteMeta(apiRelation))
	pageLink   = lazyregexp.New(`(?i)<link\s[^<>]*` + regexp.QuoteMeta(apiRelation) + `[^<>]*>`)
	linkTarget = lazyregexp.New(`(?i)\shref\s*=\s*["']([^"']+)`)
)

// root is the path of the REST API on a site: "/wp-json/" or "/?rest_route=/", perhaps in a folder.
type root string

// path appends a route and its parameters.
func (r root) path(route string, query url.Values) string {
	separator := "?"
	switch {
	case len(query) == 0:
		separator = ""
	case strings.Contains(string(r), "?"):
		separator = "&"
	}
	return string(r) + route + separator + query.Encode()
}

// homePage is what a site tells anybody who asks.
type homePage struct {
	// link is where it says that its API is, and redirect where it sends visitors. Either may be nil.
	link, redirect *url.URL
}

// visit sends no credentials.
func (s site) visit(ctx context.Context) (page homePage, err error) {
	for _, method := range []string{http.MethodHead, http.MethodGet} {
		response, err := s.exchange(ctx, remote.Request{Method: method, URL: s.folder()})
		if err != nil {
			return page, err
		}
		page.redirect, _ = s.redirectTarget(response)
		if text := apiLink(response); text != "" {
			page.link, _ = s.home.Parse(text) // one that is no URL is no link
		}
		if page.link != nil || page.redirect != nil {
			break
		}
	}
	return page, nil
}

func apiLink(response remote.Response) string {
	if found := headerLink.FindStringSubmatch(strings.Join(response.Header.Values("Link"), ",")); found != nil {
		return found[1]
	}
	if found := linkTarget.FindSubmatch(pageLink.Find(response.Body)); found != nil {
		return html.UnescapeString(string(found[1]))
	}
	return ""
}

// linkedRoot takes only the link's path. Whatever host the link names, the credentials go to the site that the owner typed.
func (p homePage) linkedRoot() root {
	if p.link == nil {
		return ""
	}
	path := "/" + strings.TrimLeft(p.link.EscapedPath(), "/")
	if p.link.Query().Has("rest_route") {
		return root(path + "?rest_route=/")
	}
	return root(strings.TrimSuffix(path, "/") + "/")
}

// roots lists where the API may be, the likeliest first. Security plug-ins remove the link.
func (s site) roots(page homePage) (roots []root) {
	for _, candidate := range []root{page.linkedRoot(), root(s.folder() + "wp-json/"), root(s.folder() + "?rest_route=/")} {
		if candidate != "" && !slices.Contains(roots, candidate) {
			roots = append(roots, candidate)
		}
	}
	return roots
}

// elsewhere is the other host that the page redirects or links to, or nil.
func (s site) elsewhere(page homePage) *url.URL {
	for _, named := range []*url.URL{page.redirect, page.link} {
		if named != nil && named.Host != "" && !strings.EqualFold(named.Host, s.home.Host) {
			return &url.URL{Scheme: named.Scheme, Host: strings.ToLower(named.Host)}
		}
	}
	return nil
}
