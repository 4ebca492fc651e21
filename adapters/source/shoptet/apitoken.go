package shoptet

import (
	"context"
	"net/http"
	"strings"
	"time"

	"notify/adapters/source/remote"
	"notify/domain"
)

const (
	apiTokenPath     = "/action/ApiOAuthServer/getAccessToken"
	apiTokenLifetime = 30 * time.Minute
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
	// Token is the API token. Five may be valid at once.
	remote.Token
	SignOn signOnServer `json:"sign_on,omitzero"`
}

func (s *session) apiTokens() remote.Tokens {
	return remote.Tokens{
		Token: &s.memory.AddOn.Token, Lifetime: apiTokenLifetime, Now: s.now, Ask: s.askForAPIToken,
		Flights: &s.refreshes, Key: strings.Join([]string{s.connection.ShopID(), s.connection.Source().ID, s.credential()}, " "),
		Ready: func() error {
			if s.config.PartnerURL == "" {
				return remote.Fail(domain.FaultSourceDown, "shoptet.no_partner_url")
			}
			return s.mayCall()
		},
		Store: func(ctx context.Context, change func(*remote.Token)) error {
			return s.remember(ctx, func(m *memory) { change(&m.AddOn.Token) })
		},
	}
}

func (s *session) askForAPIToken(ctx context.Context) (domain.Secret, time.Duration, error) {
	grant, err := s.askOAuth(ctx, http.MethodGet, s.config.PartnerURL+apiTokenPath, bearer(s.memory.AddOn.OAuthToken), nil)
	switch {
	case err != nil:
	case grant.Error == "maximum_tokens_reached":
		err = remote.ErrTokensUsedUp
	case !grant.granted():
		err = s.refreshFault(grant)
	}
	return grant.AccessToken, grant.lifetime(), err
}

func (s *session) refreshFault(grant oauthReply) error {
	said := strings.ToLower(grant.Error + " " + grant.Description)
	switch {
	case grant.status == http.StatusTooManyRequests:
		return remote.RateLimited(s.pauses.Begin(s.connection, s.now(), 0))
	case !grant.refused():
		return remote.Fail(domain.FaultSourceDown, "shoptet.token_failed", remote.Status(grant.status, grant.Error))
	case strings.Contains(said, "suspend") || strings.Contains(said, "terminat") || strings.Contains(said, "not approved"):
		return s.installStatusFault(domain.FaultSuspended)
	// Shoptet does not say why it refuses, so not even this proves an uninstallation.
	case grant.Error == "addon_not_installed" || grant.status == http.StatusUnauthorized || grant.status == http.StatusForbidden:
		return s.installStatusFault(domain.FaultAccessRefused)
	default:
		return remote.Fail(domain.FaultSourceDown, "shoptet.token_failed", remote.Status(grant.status, grant.Error))
	}
}

// installStatusFault does not believe a refusal that comes before a new installation has ever worked:
// the first task can start before Shoptet has had the answer to its install call.
func (s *session) installStatusFault(kind domain.Fault) error {
	now := s.now()
	if s.isAddOn() && s.memory.Keys.Credential != s.credential() && remote.Recent(s.memory.AddOn.Installed, now, installGrace) {
		return remote.Busy(now.Add(graceWait), domain.Because("shoptet.installing"))
	}
	return &domain.SourceError{Fault: kind}
}
