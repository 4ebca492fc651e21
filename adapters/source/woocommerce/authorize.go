package woocommerce

import (
	"context"
	"net/url"
	"strings"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

// scope lets Notify register webhooks. WooCommerce has none that is narrower.
const scope = "read_write"

// AuthorizeURL looks at the site first, so that the owner hears of a wrong address before a key is made for it.
func (a *Source) AuthorizeURL(ctx context.Context, source domain.Source, request sources.Authorization) (string, error) {
	site, err := a.siteOf(source)
	if err != nil {
		return "", &domain.Error{Code: domain.Invalid, Reason: domain.ReasonOf(err)}
	}
	nearby := remote.IsInternal(site.home.Hostname())
	callback, err := remote.CheckWebhookURL(request.CallbackURL, nearby)
	if err != nil {
		return "", err
	}
	if callback.Scheme != "https" && !nearby {
		return "", remote.Fail(domain.FaultNeedsPublicURL, "woocommerce.callback_scheme")
	}
	page, err := site.visit(ctx)
	if err != nil {
		return "", err
	}
	if page.redirect != nil && site.elsewhere(page) != nil {
		return "", site.redirectError(site.elsewhere(page))
	}

	query := url.Values{
		"app_name": {request.Name}, "scope": {scope}, "user_id": {request.Token},
		"return_url": {request.ReturnURL}, "callback_url": {request.CallbackURL},
	}
	// The short address needs the same rewriting of URLs as "/wp-json/" does.
	root := string(site.roots(page)[0])
	if folder, rewrites := strings.CutSuffix(root, "/wp-json/"); rewrites && !strings.HasSuffix(folder, "/index.php") {
		return site.address(folder + "/wc-auth/v1/authorize?" + query.Encode()), nil
	}
	return site.address(site.folder() + "?wc-auth-version=1&wc-auth-route=authorize&" + query.Encode()), nil
}

// ReadGrant implements sources.Authorizer.
func (*Source) ReadGrant(body []byte) (token string, credentials domain.Settings, err error) {
	grant, err := inbound.Decode[struct {
		Token  inbound.Text `json:"user_id"`
		Key    inbound.Text `json:"consumer_key"`
		Secret inbound.Text `json:"consumer_secret"`
		Scope  string       `json:"key_permissions"`
	}](body)
	switch {
	case err != nil || grant.Token == "" || grant.Key.ID() == "" || grant.Secret.ID() == "":
		return "", nil, domain.Fail(domain.Invalid, "woocommerce.no_grant")
	case grant.Scope != "" && grant.Scope != scope:
		return "", nil, domain.Fail(domain.Invalid, "woocommerce.read_only")
	}
	return string(grant.Token), domain.Settings{keySetting: {Text: domain.Secret(grant.Key)}, secretSetting: {Text: domain.Secret(grant.Secret)}}, nil
}

// TryCredentials stores nothing, since its source may not have been saved yet.
func (a *Source) TryCredentials(ctx context.Context, connection sources.Connection) error {
	s, err := a.open(forgetful{connection})
	if err != nil {
		return err
	}
	return s.prove(ctx)
}

// forgetful is a connection whose memory stays as it is.
type forgetful struct{ sources.Connection }

func (f forgetful) Remember(_ context.Context, change func([]byte) ([]byte, error)) error {
	_, err := change(f.Source().State.Memory)
	return err
}
