package shoptetsim

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	tokenLength      = 48
	oauthLength      = 255
	apiTokenLifetime = 30 * time.Minute
	maxAPITokens     = 5
	installLimit     = 5 * time.Second
)

// grant is what a code or token is good for. The value of a code's grant is its OAuth scope.
type grant string

const (
	installCode grant = "api"
	signOnCode  grant = "basic_eshop"
	signOnToken grant = "identity"
)

// grant issues a credential. The shop must be locked.
func (s *Shop) grant(purpose grant, length int) string {
	credential := s.server.issue(s, length)
	s.grants[credential] = purpose
	return credential
}

func (s *Server) routeOAuth(mux *http.ServeMux) {
	mux.HandleFunc("POST /partner/action/ApiOAuthServer/token", oauthHandler(s.tradeInstallCode))
	mux.HandleFunc(AccessTokenEndpoint, s.getAccessToken)
}

// AccessTokenEndpoint names the call that gives an add-on its API tokens, for Fail and Requests.
const AccessTokenEndpoint = "GET /partner/action/ApiOAuthServer/getAccessToken"

func (s *Server) getAccessToken(w http.ResponseWriter, r *http.Request) {
	var failure Failure
	var scripted bool
	if shop := s.holderOf(bearer(r)); shop != nil {
		unlock := shop.write()
		shop.calls[AccessTokenEndpoint]++
		failure, scripted = shop.script.takeFailure(AccessTokenEndpoint)
		unlock()
	}
	switch {
	case !scripted || failure.Shape == Stale:
		oauthHandler(s.issueAPIToken)(w, r)
	case failure.Shape == Refusal:
		status, body := oauthError(failure.Status, failure.errorCode())
		writeJSON(w, status, body)
	default:
		failure.spoil(w, r, object{"access_token": randomHex(tokenLength)})
	}
}

func oauthHandler(serve func(*http.Request) (int, object)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		status, body := serve(r)
		writeJSON(w, status, body)
	}
}

func oauthError(status int, code string) (int, object) {
	return status, object{"error": code, "error_description": strings.ReplaceAll(code, "_", " ")}
}

func bearer(r *http.Request) string {
	token, _ := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	return token
}

// redeem spends the code of a token request, in JSON or as a form. It returns the code's shop or an OAuth error's name.
func (s *Server) redeem(r *http.Request, scope grant, redirectPath string) (shop *Shop, mistake string) {
	field := r.PostFormValue
	if strings.HasPrefix(r.Header.Get("Content-Type"), "application/json") {
		var fields map[string]string
		if json.NewDecoder(io.LimitReader(r.Body, maxRequestBytes)).Decode(&fields) != nil {
			return nil, "invalid_request"
		}
		field = func(name string) string { return fields[name] }
	}
	switch {
	case field("client_id") != ClientID || field("client_secret") != ClientSecret:
		return nil, "invalid_client"
	case field("grant_type") != "authorization_code":
		return nil, "unsupported_grant_type"
	case field("scope") != string(scope):
		return nil, "invalid_scope"
	case field("redirect_uri") != s.atAddOn(redirectPath):
		return nil, "redirect_uri_mismatch"
	}
	code := field("code")
	shop = s.issuerOf(r, code)
	if shop == nil {
		return nil, "invalid_grant"
	}
	defer shop.write()()
	if shop.grants[code] != scope {
		return nil, "invalid_grant"
	}
	delete(shop.grants, code)
	return shop, ""
}

// issuerOf returns the shop that issued a credential, unless the request went to another shop's OAuth server.
func (s *Server) issuerOf(r *http.Request, credential string) *Shop {
	shop, id := s.holderOf(credential), r.PathValue("id")
	if shop == nil || id != "" && id != strconv.Itoa(shop.ID()) {
		return nil
	}
	return shop
}

func (s *Server) tradeInstallCode(r *http.Request) (int, object) {
	shop, mistake := s.redeem(r, installCode, installPath)
	if mistake != "" {
		return oauthError(http.StatusBadRequest, mistake)
	}
	defer shop.write()()
	shop.access = &installation{oauthToken: s.issue(shop, oauthLength), apiTokens: map[string]time.Time{}}
	return http.StatusOK, object{
		"access_token": shop.access.oauthToken, "expires_in": nil, "token_type": "Bearer", "scope": "api",
		"eshopId": shop.ID(), "eshopUrl": shop.storefrontURL(), "contactEmail": shop.config.Email,
	}
}

func (s *Server) issueAPIToken(r *http.Request) (int, object) {
	shop := s.holderOf(bearer(r))
	if shop == nil {
		return oauthError(http.StatusUnauthorized, "invalid_token")
	}
	defer shop.write()()
	access, now := shop.access, s.now()
	valid := 0
	for _, expiry := range access.apiTokens {
		if now.Before(expiry) {
			valid++
		}
	}
	switch {
	case bearer(r) != access.oauthToken:
		return oauthError(http.StatusUnauthorized, "addon_not_installed")
	case access.suspended:
		return oauthError(http.StatusForbidden, "addon_suspended")
	case valid >= maxAPITokens:
		shop.stats.TokenCapHits++
		return oauthError(http.StatusTooManyRequests, "maximum_tokens_reached")
	}
	token := s.issue(shop, tokenLength)
	access.apiTokens[token] = now.Add(apiTokenLifetime)
	shop.stats.TokensIssued++
	return http.StatusOK, object{"access_token": token, "expires_in": int(apiTokenLifetime.Seconds())}
}

// InstallCode returns a single-use code such as the install call carries.
func (s *Shop) InstallCode() string {
	defer s.write()()
	return s.grant(installCode, oauthLength)
}

// Install calls the add-on's install URL. Anything but 200 within 5 s fails the installation.
func (s *Shop) Install(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, installLimit)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.server.atAddOn(installPath)+"?code="+s.InstallCode(), nil)
	if err != nil {
		return fmt.Errorf("install the add-on: %w", err)
	}
	if answer := s.server.exchange(request); answer.Status != http.StatusOK {
		s.Uninstall(Silently)
		return fmt.Errorf("install the add-on: got %s", answer)
	}
	return nil
}

// ExpireAPITokens ends the add-on's API tokens before their time.
func (s *Shop) ExpireAPITokens() {
	defer s.write()()
	for token := range s.access.apiTokens {
		s.access.apiTokens[token] = time.Time{}
	}
}

// Suspend pauses the add-on and sends addon:suspend.
func (s *Shop) Suspend(options ...Option) Answer {
	return s.changeInstallStatus("addon:suspend", s.ID(), options, func() { s.access.suspended = true })
}

// Terminate pauses the add-on and sends addon:terminate.
func (s *Shop) Terminate(options ...Option) Answer {
	return s.changeInstallStatus("addon:terminate", s.ID(), options, func() { s.access.suspended = true })
}

// Approve resumes the add-on and sends addon:approve.
func (s *Shop) Approve(options ...Option) Answer {
	return s.changeInstallStatus("addon:approve", s.ID(), options, func() { s.access.suspended = false })
}

// Uninstall ends the add-on's tokens and registrations and sends addon:uninstall.
func (s *Shop) Uninstall(options ...Option) Answer {
	return s.changeInstallStatus("addon:uninstall", strconv.Itoa(s.ID()), options, func() { s.access = &installation{} })
}

// changeInstallStatus makes the change and sends its system webhook, which Shoptet neither retries nor lists.
func (s *Shop) changeInstallStatus(event string, instance any, options []Option, change func()) Answer {
	url := s.server.atAddOn(systemWebhookPath)
	unlock := s.write()
	webhook := s.sign(url, s.body(event, instance))
	change()
	unlock()
	if combine(options).has(Silently) {
		return Answer{}
	}
	return s.Send(webhook)
}
