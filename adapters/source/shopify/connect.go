package shopify

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

// Instance is the domain. Shopify's ids never recur, but what another shop had before it was connected is no news.
func (*Adapter) Instance(_ context.Context, connection sources.Connection) (string, error) {
	return connection.Source().Settings.Text(domainKey), nil
}

// NeedsCheck compares the subscriptions. A thorough check also looks whether protected data is denied, which a webhook does not say.
func (a *Adapter) NeedsCheck(ctx context.Context, connection sources.Connection, plan sources.Plan, thorough bool) (bool, error) {
	s, err := a.open(connection)
	if err != nil {
		return false, err
	}
	if s.Memory.Denied {
		return true, nil
	}
	found, err := s.registrar(nil).Compare(ctx, topicsFor(plan.Events), plan.URL)
	if err != nil || found.Any() || !thorough {
		return found.Any(), err
	}
	denied, err := s.probe(ctx, plan.Events)
	return len(denied) > 0, err
}

// Connect implements sources.RemoteSource.
func (a *Adapter) Connect(ctx context.Context, connection sources.Connection, plan sources.Plan) error {
	return a.check(ctx, connection, plan, func(s *session, registrar remote.Registrar) error {
		if s.Memory.Denied {
			if err := s.Remember(ctx, func(stored *memory) { stored.Denied = false }); err != nil {
				return err
			}
		}
		// The currency is wanted before the first product comes, but must not hold up the subscriptions.
		unlearnt := s.learnCurrency(ctx, plan.Events)
		return cmp.Or(registrar.Connect(ctx, topicsFor(plan.Events), plan), unlearnt)
	})
}

// Inspect implements sources.RemoteSource.
func (a *Adapter) Inspect(ctx context.Context, connection sources.Connection, plan sources.Plan) error {
	return a.check(ctx, connection, plan, func(s *session, registrar remote.Registrar) error {
		found, err := registrar.Compare(ctx, topicsFor(plan.Events), plan.URL)
		if err != nil {
			return err
		}
		// Only an attempt to subscribe shows why Shopify bars a topic.
		if last := s.source.State.Problem; len(found.Missing) > 0 && sources.FaultOf(last) == domain.FaultNotRegistered {
			return last
		}
		return found.Err()
	})
}

// check joins what webhooks finds of the subscriptions to all that the app lacks for the plan.
func (a *Adapter) check(ctx context.Context, connection sources.Connection, plan sources.Plan, webhooks func(*session, remote.Registrar) error) error {
	s, err := a.open(connection)
	if err != nil {
		return err
	}
	if err := s.checkURL(plan.URL); err != nil {
		return err
	}
	if err := s.dropStaleToken(ctx, plan.Events); err != nil {
		return err
	}
	granted, err := s.grantedScopes(ctx)
	if err != nil {
		return err
	}
	missing := missingScopes(plan.Events, granted)
	problem, err := sources.ProblemIn(webhooks(s, s.registrar(granted)))
	if err != nil {
		return err
	}
	if !slices.Contains([]domain.Fault{"", domain.FaultMissingRight, domain.FaultNotRegistered}, sources.FaultOf(problem)) {
		return problem
	}
	denied, err := s.probe(ctx, plan.Events)
	if err != nil && remote.FaultOf(err) != domain.FaultMissingRight {
		return err
	}
	return missing.with(denied...).beside(problem)
}

// checkURL refuses an address that Shopify would.
func (s *session) checkURL(address string) error {
	api, standsIn := remote.ConfidentialURL(s.config.APIURL)
	nearby := standsIn && remote.IsInternal(api.Hostname())
	parsed, err := remote.CheckWebhookURL(address, nearby)
	if err == nil && !nearby && parsed.Scheme != "https" {
		return remote.Fail(domain.FaultNeedsPublicURL, "shopify.https_only")
	}
	return err
}

// Disconnect implements sources.RemoteSource.
func (a *Adapter) Disconnect(ctx context.Context, connection sources.Connection, url string) error {
	s, err := a.open(connection)
	if err != nil {
		return err
	}
	return s.registrar(nil).Disconnect(ctx, url)
}

type shopNode struct {
	Name, IANATimezone string
	CurrencyCode       inbound.Text
}

// learnCurrency asks once, if products are followed. They can be announced without a price.
func (s *session) learnCurrency(ctx context.Context, events []domain.EventName) error {
	if s.Memory.Currency != "" || !slices.ContainsFunc(events, func(event domain.EventName) bool { return event.Kind() == domain.KindProduct }) {
		return nil
	}
	got, err := ask[shopNode](ctx, s, shopQuery, nil)
	if code := got.value.CurrencyCode.Currency(); code != "" {
		return s.Remember(ctx, func(stored *memory) { stored.Currency = code })
	}
	return unlessDeclined(err)
}

// Profile has the language only if the app may read the shop's locales.
func (a *Adapter) Profile(ctx context.Context, connection sources.Connection) (sources.Profile, error) {
	s, err := a.open(connection)
	if err != nil {
		return sources.Profile{}, err
	}
	shop, err := ask[shopNode](ctx, s, shopQuery, nil)
	if err != nil {
		return sources.Profile{}, unlessDeclined(err)
	}
	profile := sources.Profile{Name: shop.value.Name, Timezone: shop.value.IANATimezone}
	locales, err := ask[[]struct {
		Locale  string
		Primary bool
	}](ctx, s, localesQuery, nil)
	for _, locale := range locales.value {
		code, _, _ := strings.Cut(locale.Locale, "-")
		if language := domain.Language(code); locale.Primary && slices.Contains(domain.Languages(), language) {
			profile.Language = language
		}
	}
	return profile, unlessDeclined(err)
}
