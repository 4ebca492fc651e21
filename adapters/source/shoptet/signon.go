package shoptet

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"time"

	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
	"notify/domain/lazyregexp"
)

// signOnFreshness is short because a shop's domain can change hands, and the client secret is
// sent to it. It is not zero because anybody can open the settings page, and so fill the shop's bucket.
const signOnFreshness = 5 * time.Minute

// signOnServer is the OAuth server on the shop's own domain, as the API last named it.
type signOnServer struct {
	URL string `json:"url"`
	// Origins are those of the shop's administration.
	Origins []string  `json:"origins"`
	ReadAt  time.Time `json:"read_at"`
}

// Identify asks the shop's own OAuth server who the code belongs to.
func (a *Adapter) Identify(ctx context.Context, connection sources.Connection, code string) (sources.Administrator, error) {
	if err := a.checkCode(code); err != nil {
		return sources.Administrator{}, err
	}
	s, err := a.open(connection)
	if err != nil {
		return sources.Administrator{}, err
	}
	if s.memory.AddOn.EshopID == "" {
		return sources.Administrator{}, domain.Fail(domain.Forbidden, "shoptet.not_installed")
	}
	if connection.Source().State.AccessRefused() {
		return sources.Administrator{}, &domain.SourceError{Fault: domain.FaultAccessRefused}
	}
	server, err := s.signOnServer(ctx)
	if err != nil {
		return sources.Administrator{}, err
	}
	grant, err := a.tradeCode(ctx, server.URL+"/token", code, "basic_eshop", SettingsPath)
	if err != nil {
		return sources.Administrator{}, err
	}
	answer, err := a.askOAuth(ctx, http.MethodGet, server.URL+"/resource?method=getBasicEshop", bearer(grant.AccessToken), nil)
	switch {
	case err != nil:
		return sources.Administrator{}, err
	case !answer.succeeded() || answer.Identity.Project.ID == "":
		return sources.Administrator{}, answer.refusal()
	case string(answer.Identity.Project.ID) != s.memory.AddOn.EshopID:
		return sources.Administrator{}, domain.Fail(domain.Forbidden, "shoptet.foreign_code")
	}
	return sources.Administrator{Email: answer.Identity.User.Email, Name: answer.Identity.User.Name, FrameOrigins: server.Origins}, nil
}

func (s *session) signOnServer(ctx context.Context) (signOnServer, error) {
	if known := s.memory.AddOn.SignOn; remote.Recent(known.ReadAt, s.now(), signOnFreshness) {
		return known, nil
	}
	eshop, err := s.readEshop(ctx)
	if err != nil {
		return signOnServer{}, err
	}
	server := signOnServer{ReadAt: s.now(), Origins: []string{"https://*.myshoptet.com"}}
	server.allowFraming(eshop.Contact.URL)
	for link := range eshop.URLs.All() {
		if base, ok := remote.ConfidentialURL(link.URL); ok && link.Ident == "oauth" && (s.sandboxed || !remote.IsInternal(base.Hostname())) {
			server.URL = remote.BaseURL(link.URL)
			server.allowFraming(link.URL)
			break
		}
	}
	if server.URL == "" {
		return signOnServer{}, remote.Fail(domain.FaultSourceRefused, "shoptet.no_sign_on")
	}
	return server, s.remember(ctx, func(m *memory) { m.AddOn.SignOn = server })
}

// originShape keeps out whatever would mean something else in a Content-Security-Policy.
var originShape = lazyregexp.New(`^https?://[a-zA-Z0-9.-]+(:[0-9]+)?$`)

func (s *signOnServer) allowFraming(page string) {
	parsed, err := url.Parse(page)
	if err != nil {
		return
	}
	if origin := parsed.Scheme + "://" + parsed.Host; originShape.MatchString(origin) && !slices.Contains(s.Origins, origin) {
		s.Origins = append(s.Origins, origin)
	}
}
