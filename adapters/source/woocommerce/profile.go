package woocommerce

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
	"notify/domain/lazyregexp"
)

var pageLanguage = lazyregexp.New(`(?i)<html\s[^<>]*?\blang=["']?([a-z]{2})\b`)

// Profile fails only if the API does. The name and the zone come from WordPress's
// public index and the language from the home page, and a site may keep either to itself.
func (a *Source) Profile(ctx context.Context, connection sources.Connection) (profile sources.Profile, err error) {
	s, err := a.open(connection)
	if err == nil {
		err = s.prove(ctx)
	}
	if err != nil {
		return profile, err
	}
	index, _ := inbound.Decode[struct {
		Name string `json:"name"`
		Zone string `json:"timezone_string"`
	}](jsonIn(s.publicPage(ctx, s.Memory.Access.Root.path("", url.Values{"_fields": {"name,timezone_string"}}))))
	profile.Name = plainLabel(index.Name)
	if _, err := time.LoadLocation(index.Zone); err == nil {
		profile.Timezone = index.Zone
	}
	if found := pageLanguage.FindSubmatch(s.publicPage(ctx, s.site.folder())); found != nil {
		if language := domain.Language(strings.ToLower(string(found[1]))); slices.Contains(domain.Languages(), language) {
			profile.Language = language
		}
	}
	return profile, nil
}

// prove makes the cheapest call that only a shop manager's key may make.
func (s *session) prove(ctx context.Context) error {
	_, err := s.readPage(ctx, listHooks, 1, 1)
	return err
}

// publicPage is empty if the page is not to be had soon.
func (s *session) publicPage(ctx context.Context, path string) []byte {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	response, err := s.site.exchange(ctx, remote.Request{Method: http.MethodGet, URL: path})
	if err != nil || response.Status != http.StatusOK {
		return nil
	}
	return response.Body
}

// readSettings stores those of the shop's settings that some events need. One that cannot be read stays as it was.
func (s *session) readSettings(ctx context.Context, events []domain.EventName) error {
	settings := s.Memory.Settings
	for _, setting := range []struct {
		kind  domain.Kind
		route string
		value *inbound.Text
	}{
		{domain.KindStock, "settings/products/woocommerce_notify_low_stock_amount", &settings.LowStock},
		{domain.KindProduct, "settings/general/woocommerce_currency", &settings.Currency},
	} {
		if !slices.ContainsFunc(events, func(event domain.EventName) bool { return event.Kind() == setting.kind }) {
			continue
		}
		sent, err := object[struct {
			Value inbound.Text `json:"value"`
		}](ctx, s, get(setting.route, nil))
		if err := forgiven(err); err != nil {
			return err
		}
		*setting.value = inbound.Text(cmp.Or(sent.Value.ID(), string(*setting.value)))
	}
	if settings == s.Memory.Settings {
		return nil
	}
	return s.Remember(ctx, func(stored *memory) { stored.Settings = settings })
}
