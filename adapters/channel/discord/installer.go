package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"

	"notify/adapters/outbound"
	"notify/domain"
	"notify/domain/lazyregexp"
)

// tooManyWebhooks is Discord's code for a channel that has its 15.
const tooManyWebhooks = 30007

var oauthError = lazyregexp.New(`^(invalid|unauthorized|unsupported)_[a-z_]{1,24}$`)

// Installer is "Add to Discord", a deliver.Installer. An owner picks a channel at Discord, which creates a webhook for it.
type Installer struct {
	channel      *Channel
	clientID     string
	clientSecret domain.Secret
}

// Installer returns the Installer of the application with those credentials.
func (c *Channel) Installer(clientID string, clientSecret domain.Secret) Installer {
	return Installer{channel: c, clientID: clientID, clientSecret: clientSecret}
}

// NeedsHTTPS implements deliver.Installer.
func (Installer) NeedsHTTPS() bool { return false }

// AuthorizeURL implements deliver.Installer.
func (i Installer) AuthorizeURL(redirectURL, state string) string {
	page, _ := url.Parse(i.channel.apiURL) // the operator's settings have been checked
	page.Path = "/oauth2/authorize"
	page.RawQuery = url.Values{
		"response_type": {"code"}, "client_id": {i.clientID}, "scope": {"webhook.incoming"}, "redirect_uri": {redirectURL}, "state": {state},
	}.Encode()
	return page.String()
}

// Exchange implements deliver.Installer. The access token that comes with the webhook is not kept.
func (i Installer) Exchange(ctx context.Context, code, redirectURL string) (domain.ChatPlace, error) {
	reply := i.postForm(ctx, "/oauth2/token", url.Values{
		"grant_type": {"authorization_code"}, "code": {code}, "redirect_uri": {redirectURL},
		"client_id": {i.clientID}, "client_secret": {i.clientSecret.Reveal()},
	})
	var answer struct {
		Error   string
		Code    int
		Webhook struct {
			ID, Token, URL string
			Channel        string `json:"channel_id"`
		}
	}
	_ = json.Unmarshal(reply.Body, &answer) // Discord's proxy answers in HTML
	for _, address := range []string{answer.Webhook.URL, defaultAPIURL + "/webhooks/" + answer.Webhook.ID + "/" + answer.Webhook.Token} {
		settings := domain.Settings{outbound.URLSetting.Key: {Text: domain.Secret(address)}}
		if reply.Status == http.StatusOK && len(i.channel.Check(domain.Destination{Settings: settings})) == 0 {
			// Discord does not say what the channel is called.
			return domain.ChatPlace{Name: "Discord", Settings: settings, Room: cmp.Or(answer.Webhook.Channel, answer.Webhook.ID)}, nil
		}
	}
	switch {
	case answer.Code == tooManyWebhooks:
		return domain.ChatPlace{}, domain.Fail(domain.Conflict, "discord.too_many_webhooks")
	case answer.Error == "invalid_grant":
		return domain.ChatPlace{}, domain.Fail(domain.Invalid, "discord.code_refused")
	case oauthError.MatchString(answer.Error):
		return domain.ChatPlace{}, domain.Fail(domain.Conflict, "discord.refused", answer.Error)
	}
	return domain.ChatPlace{}, domain.Fail(domain.Conflict, "discord.no_answer")
}

func (i Installer) postForm(ctx context.Context, path string, form url.Values) outbound.Reply {
	return i.channel.api.Attempt(ctx, outbound.Target{}, func(ctx context.Context, client *http.Client) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, i.channel.apiURL+path, strings.NewReader(form.Encode()))
		if err != nil {
			return err
		}
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		request.Header.Set("User-Agent", userAgent)
		response, err := client.Do(request)
		if err != nil {
			return err
		}
		return response.Body.Close()
	})
}
