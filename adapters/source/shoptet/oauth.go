package shoptet

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/domain"
)

// maxCodeLength is well above the 255 characters that Shoptet's codes have.
const maxCodeLength = 1024

// oauthReply is whatever either OAuth server answers; neither uses the API's envelope.
type oauthReply struct {
	AccessToken  domain.Secret `json:"access_token"`
	ExpiresIn    inbound.Text  `json:"expires_in"`
	EshopID      inbound.Text  `json:"eshopId"`
	ContactEmail string        `json:"contactEmail"`
	Identity     struct {
		User struct {
			Email string `json:"email"`
			Name  string `json:"name"`
		} `json:"user"`
		Project struct {
			ID inbound.Text `json:"id"`
		} `json:"project"`
	} `json:"data"`
	Error       string `json:"error"`
	Description string `json:"error_description"`
	// Errors is the API's way to refuse, should an OAuth server take it.
	Errors inbound.List[apiError] `json:"errors"`

	status int
}

func (r oauthReply) succeeded() bool { return r.status/100 == 2 && r.Error == "" }

func (r oauthReply) granted() bool { return r.succeeded() && r.AccessToken != "" }

func (r oauthReply) lifetime() time.Duration {
	seconds, err := strconv.ParseUint(string(r.ExpiresIn), 10, 32)
	if err != nil || seconds == 0 {
		return apiTokenLifetime
	}
	return time.Duration(seconds) * time.Second
}

// refused reports whether the OAuth server itself said no. Any other failure may pass.
func (r oauthReply) refused() bool {
	passing := r.status == http.StatusRequestTimeout || r.status == http.StatusTooManyRequests
	return r.Error != "" && (r.status/100 == 2 || r.status/100 == 4 && !passing)
}

// refusal is the error for a code that did not lead to what it should.
func (r oauthReply) refusal() error {
	if !r.refused() {
		return remote.Fail(domain.FaultSourceDown, "shoptet.oauth_failed", remote.Status(r.status, r.Error))
	}
	return domain.Fail(domain.Forbidden, "shoptet.code_refused", remote.Status(r.status, r.Error))
}

func (a *Adapter) askOAuth(ctx context.Context, method, url string, header http.Header, body []byte) (oauthReply, error) {
	response, err := remote.Exchange(ctx, a.transport, remote.Request{Method: method, URL: url, Header: header, Body: body})
	if err != nil {
		return oauthReply{}, err
	}
	answer, _ := inbound.Decode[oauthReply](response.Body) // what is no JSON neither grants nor refuses
	answer.status = response.Status
	if answer.status == http.StatusUnauthorized {
		answer.Error = cmp.Or(answer.Error, answer.Errors.First().Code)
	}
	return answer, nil
}

func bearer(token domain.Secret) http.Header {
	return http.Header{"Authorization": {"Bearer " + token.Reveal()}}
}

// checkCode spares Shoptet a request that cannot succeed.
func (a *Adapter) checkCode(code string) error {
	switch {
	case a.config.PartnerURL == "":
		return domain.Errorf(domain.NotFound, "the Shoptet add-on is not set up on this server")
	case code == "" || len(code) > maxCodeLength:
		return domain.Fail(domain.Invalid, "shoptet.no_code")
	default:
		return nil
	}
}

// tradeCode exchanges a single-use code for a token. route is the one that Shoptet has registered for the scope.
func (a *Adapter) tradeCode(ctx context.Context, tokenURL, code, scope, route string) (oauthReply, error) {
	form := url.Values{
		"grant_type": {"authorization_code"}, "code": {code}, "scope": {scope},
		"client_id": {a.config.ClientID}, "redirect_uri": {a.config.PublicURL + route},
	}
	if a.config.ClientSecret != "" {
		form.Set("client_secret", a.config.ClientSecret.Reveal())
	}
	header := http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}
	grant, err := a.askOAuth(ctx, http.MethodPost, tokenURL, header, []byte(form.Encode()))
	if err == nil && !grant.granted() {
		err = grant.refusal()
	}
	return grant, err
}
