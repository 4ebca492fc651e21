package shoptet

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"notify/domain"
)

const (
	apiTokenPath     = "/action/ApiOAuthServer/getAccessToken"
	apiTokenLifetime = 30 * time.Minute
	// expiryMargin is how long before its end a token is replaced.
	expiryMargin = time.Minute
	// refreshLease outlasts the request that its holder makes.
	refreshLease = exchangeTimeout + 5*time.Second
	// refreshWait is the first wait for another node's token. Each further one is as long as all before.
	refreshWait = 200 * time.Millisecond
	capWait     = 2 * time.Minute
	// maxAbandoned keeps an API that rejects every token from using up the five that may be valid at once.
	maxAbandoned = 3
	// installGrace is how long Shoptet may take to count a new installation as approved.
	installGrace = time.Minute
	graceWait    = 2 * time.Second
)

// addOnState is an installation's credentials.
type addOnState struct {
	EshopID   string    `json:"eshop_id,omitempty"`
	Installed time.Time `json:"installed,omitzero"`
	// OAuthToken lasts as long as the installation, and is good only for getting API tokens.
	OAuthToken domain.Secret `json:"oauth_token,omitempty"`
	APIToken   domain.Secret `json:"api_token,omitempty"`
	ReplaceAt  time.Time     `json:"replace_at,omitzero"`
	// Issued is when APIToken was asked for.
	Issued time.Time `json:"issued,omitzero"`
	// LeasedUntil keeps all other workers from asking for an API token.
	LeasedUntil time.Time `json:"leased_until,omitzero"`
	// Abandoned holds the expiry of each token that the API rejected before its time.
	Abandoned []time.Time  `json:"abandoned,omitempty"`
	SignOn    signOnServer `json:"sign_on,omitzero"`
}

// rejection is an API token that the API did not take.
type rejection struct {
	token   domain.Secret
	expired bool
}

func (a addOnState) usable(now time.Time, rejected rejection) bool {
	return a.APIToken != "" && a.APIToken != rejected.token && now.Before(a.ReplaceAt) && !inFuture(a.Issued, now)
}

// leased ignores a lease that ends later than refreshLease allows, since a wrong clock set it.
func (a addOnState) leased(now time.Time) bool {
	return now.Before(a.LeasedUntil) && !inFuture(a.LeasedUntil.Add(-capWait), now)
}

// abandoned lists the rejected tokens that still count against the cap.
func (a addOnState) abandoned(now time.Time) []time.Time {
	return slices.DeleteFunc(slices.Clone(a.Abandoned), func(expiry time.Time) bool {
		return !recent(expiry.Add(-apiTokenLifetime), now, apiTokenLifetime)
	})
}

// lease claims the right to ask for a token, unless there is no need or no room.
func (a *addOnState) lease(now time.Time, rejected rejection) bool {
	a.Abandoned = a.abandoned(now)
	if a.APIToken != "" && a.APIToken == rejected.token {
		if !rejected.expired {
			a.Abandoned = append(a.Abandoned, a.ReplaceAt.Add(expiryMargin))
		}
		a.APIToken = ""
	}
	if a.usable(now, rejected) || a.leased(now) {
		return false
	}
	a.LeasedUntil = now.Add(refreshLease)
	return true
}

// apiToken returns the stored API token, or gets a new one if no other worker is doing so.
func (s *session) apiToken(ctx context.Context, rejected rejection) (domain.Secret, error) {
	state, now := s.memory.AddOn, s.now()
	// With no room for another token, the last one is tried until the API takes it or it expires.
	if !rejected.expired && len(state.abandoned(now)) >= maxAbandoned {
		rejected = rejection{}
	}
	if state.usable(now, rejected) {
		return state.APIToken, nil
	}
	if s.config.PartnerURL == "" {
		return "", fault(domain.FaultSourceDown, "shoptet.no_partner_url")
	}
	if err := s.mayCall(); err != nil {
		return "", err
	}
	flight := strings.Join([]string{s.key().shop, s.key().source, s.credential(), rejected.token.Reveal()}, " ")
	shared, err, _ := s.refreshes.Do(flight, func() (any, error) {
		err := s.replaceAPIToken(ctx, rejected)
		return s.memory.AddOn, err
	})
	if state, ok := shared.(addOnState); ok && err == nil {
		s.memory.AddOn = state
	}
	return s.memory.AddOn.APIToken, err
}

// replaceAPIToken leaves a usable token in the session's memory, or fails.
func (s *session) replaceAPIToken(ctx context.Context, rejected rejection) error {
	now, leased := s.now(), false
	if !s.memory.AddOn.leased(now) {
		if err := s.remember(ctx, func(m *memory) { leased = m.AddOn.lease(now, rejected) }); err != nil {
			return err
		}
	}
	switch state := s.memory.AddOn; {
	case leased:
		return s.refreshAPIToken(ctx)
	case state.usable(now, rejected):
		return nil
	case state.LeasedUntil.Sub(now) > refreshLease:
		return busy(state.LeasedUntil, domain.Because("shoptet.tokens_used_up"))
	default:
		held := refreshLease - state.LeasedUntil.Sub(now)
		return busy(domain.Earlier(now.Add(max(held, refreshWait)), state.LeasedUntil), domain.Because("shoptet.token_pending"))
	}
}

func (s *session) refreshAPIToken(ctx context.Context) error {
	asked := s.now()
	grant, err := s.askOAuth(ctx, http.MethodGet, s.config.PartnerURL+apiTokenPath, bearer(s.memory.AddOn.OAuthToken), nil)
	var leasedUntil time.Time
	switch {
	case err != nil:
	case grant.Error == "maximum_tokens_reached":
		leasedUntil = asked.Add(capWait)
		err = busy(leasedUntil, domain.Because("shoptet.tokens_used_up"))
	case !grant.granted():
		err = s.refreshFault(grant)
	}
	stored := s.remember(ctx, func(m *memory) {
		m.AddOn.LeasedUntil = leasedUntil
		if err == nil {
			lifetime := grant.lifetime()
			m.AddOn.APIToken, m.AddOn.Issued, m.AddOn.ReplaceAt = grant.AccessToken, asked, asked.Add(lifetime-min(expiryMargin, lifetime/2))
		}
	})
	// If the installation has changed meanwhile, what was said of the old one must not count.
	return cmp.Or(stored, err)
}

func (s *session) refreshFault(grant oauthReply) error {
	said := strings.ToLower(grant.Error + " " + grant.Description)
	switch {
	case grant.status == http.StatusTooManyRequests:
		return busy(s.pauses.extend(s.key(), s.now(), 0, false), domain.Because("shoptet.rate_limited"))
	case !grant.refused():
		return fault(domain.FaultSourceDown, "shoptet.token_failed", describe(grant.status, grant.Error))
	case strings.Contains(said, "suspend") || strings.Contains(said, "terminat") || strings.Contains(said, "not approved"):
		return s.installStatusFault(domain.FaultSuspended)
	// Shoptet does not say why it refuses, so not even this proves an uninstallation.
	case grant.Error == "addon_not_installed" || grant.status == http.StatusUnauthorized || grant.status == http.StatusForbidden:
		return s.installStatusFault(domain.FaultAccessRefused)
	default:
		return fault(domain.FaultSourceDown, "shoptet.token_failed", describe(grant.status, grant.Error))
	}
}

// installStatusFault does not believe a refusal that comes before a new installation has ever worked:
// the first task can start before Shoptet has had the answer to its install call.
func (s *session) installStatusFault(kind domain.Fault) error {
	now := s.now()
	if s.isAddOn() && s.memory.Keys.Credential != s.credential() && recent(s.memory.AddOn.Installed, now, installGrace) {
		return busy(now.Add(graceWait), domain.Because("shoptet.installing"))
	}
	return &domain.SourceError{Fault: kind}
}
