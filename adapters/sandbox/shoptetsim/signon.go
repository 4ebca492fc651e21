package shoptetsim

import (
	"fmt"
	"net/http"
)

// AdministratorName is who is signed in to every shop's administration, under the shop's email address.
const AdministratorName = "Správce obchodu"

// routeSignOn serves each shop's own OAuth server, which only proves identity.
func (s *Server) routeSignOn(mux *http.ServeMux) {
	mux.HandleFunc("POST /shops/{id}/action/OAuthServer/token", oauthHandler(s.tradeSignOnCode))
	mux.HandleFunc("/shops/{id}/action/OAuthServer/resource", oauthHandler(s.identify))
}

// SignOnCode returns a single-use code such as #OAUTH_CODE# stands for.
func (s *Shop) SignOnCode() string {
	defer s.write()()
	return s.grant(signOnCode, tokenLength)
}

// SettingsURL returns the address that the administration would load in its frame, with a fresh code.
func (s *Shop) SettingsURL() string {
	return fmt.Sprintf("%s?eshopId=%d&lang=%s&code=%s", s.server.atAddOn(settingsPath), s.ID(), s.config.Language, s.SignOnCode())
}

func (s *Server) tradeSignOnCode(r *http.Request) (int, object) {
	shop, mistake := s.redeem(r, signOnCode, settingsPath)
	if mistake != "" {
		return oauthError(http.StatusBadRequest, mistake)
	}
	defer shop.write()()
	token := shop.grant(signOnToken, tokenLength)
	return http.StatusOK, object{"access_token": token, "expires_in": 43200, "token_type": "bearer", "scope": "basic_eshop"}
}

func (s *Server) identify(r *http.Request) (int, object) {
	shop := s.issuerOf(r, bearer(r))
	if shop == nil {
		return oauthError(http.StatusUnauthorized, "invalid_token")
	}
	defer shop.read()()
	if shop.grants[bearer(r)] != signOnToken {
		return oauthError(http.StatusUnauthorized, "invalid_token")
	}
	if r.FormValue("method") != "getBasicEshop" {
		return oauthError(http.StatusBadRequest, "invalid_request")
	}
	return http.StatusOK, object{"success": true, "data": object{
		"user":    object{"email": shop.config.Email, "name": AdministratorName},
		"project": object{"id": shop.ID(), "url": shop.storefrontURL(), "name": shop.config.Name},
	}}
}
