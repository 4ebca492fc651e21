package slack

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"notify/app/deliver"
	"notify/domain"
)

// scopes let the app post in any public channel and in the private ones that invite it, and list both. None reads messages.
const scopes = "chat:write,chat:write.public,channels:read,groups:read"

const (
	// Slack gives 20 pages a minute, of fewer than 1000 channels.
	channelsPerPage = "500"
	maxChannelPages = 100
)

var (
	errNoAnswer    = domain.Fail(domain.Conflict, "slack.no_answer")
	errBusy        = domain.Fail(domain.TooFrequent, "slack.busy")
	errCodeRefused = domain.Fail(domain.Invalid, "slack.code_refused")
)

// Installer is "Add to Slack", a deliver.Installer and deliver.RoomChooser. It gets a token of the operator's app for an owner's workspace.
type Installer struct {
	api          webAPI
	clientID     string
	clientSecret domain.Secret
}

// Installer returns the Installer of the app with those credentials.
func (c *Channel) Installer(clientID string, clientSecret domain.Secret) Installer {
	return Installer{api: c.api, clientID: clientID, clientSecret: clientSecret}
}

// NeedsHTTPS implements deliver.Installer.
func (i Installer) NeedsHTTPS() bool { return i.api.url == defaultAPIURL }

// AuthorizeURL implements deliver.Installer.
func (i Installer) AuthorizeURL(redirectURL, state string) string {
	page, _ := url.Parse(i.api.url) // the operator's settings have been checked
	page.Path = "/oauth/v2/authorize"
	page.RawQuery = url.Values{"client_id": {i.clientID}, "scope": {scopes}, "redirect_uri": {redirectURL}, "state": {state}}.Encode()
	return page.String()
}

// Exchange implements deliver.Installer. It returns the workspace, with the token.
func (i Installer) Exchange(ctx context.Context, code, redirectURL string) (domain.ChatPlace, error) {
	var answer struct {
		OK        bool
		Error     string
		Token     string `json:"access_token"`
		ExpiresIn int    `json:"expires_in"`
		Team      struct{ Name string }
	}
	form := url.Values{"code": {code}, "redirect_uri": {redirectURL}, "client_id": {i.clientID}, "client_secret": {i.clientSecret.Reveal()}}
	if err := i.api.ask(ctx, "oauth.v2.access", "", form, &answer); err != nil {
		return domain.ChatPlace{}, err
	}
	switch {
	case answer.Error == "invalid_code", answer.Error == "code_already_used", answer.Error == "code_expired":
		return domain.ChatPlace{}, errCodeRefused
	case !answer.OK || !tokenForm.MatchString(answer.Token):
		return domain.ChatPlace{}, refusal(answer.Error, i.clientSecret)
	case answer.ExpiresIn > 0:
		// The destination would work for twelve hours.
		return domain.ChatPlace{}, domain.Fail(domain.Conflict, "slack.token_rotates")
	}
	return domain.ChatPlace{Name: answer.Team.Name, Settings: domain.Settings{tokenKey: {Text: domain.Secret(answer.Token)}}}, nil
}

// Place implements deliver.RoomChooser.
func (Installer) Place(workspace domain.ChatPlace, room deliver.Room) domain.ChatPlace {
	return domain.ChatPlace{
		Name:     "Slack #" + cmp.Or(room.Name, room.ID),
		Settings: workspace.Settings.With(channelKey, domain.Value{Text: domain.Secret(room.ID)}),
	}
}

type listedRoom struct {
	ID, Name string
	Private  bool `json:"is_private"`
}

// Rooms implements deliver.RoomChooser. They are sorted by name, none is archived, and a private one is there once it has invited the app.
func (i Installer) Rooms(ctx context.Context, workspace domain.ChatPlace) (rooms []deliver.Room, whole bool, err error) {
	token := workspace.Settings.Secret(tokenKey)
	form := url.Values{"types": {"public_channel,private_channel"}, "exclude_archived": {"true"}, "limit": {channelsPerPage}}
	for page := 0; page < maxChannelPages && !whole && err == nil; page++ {
		var answer struct {
			OK       bool
			Error    string
			Channels []listedRoom
			Metadata struct {
				Next string `json:"next_cursor"`
			} `json:"response_metadata"`
		}
		if err = i.api.ask(ctx, "conversations.list", token, form, &answer); err == nil && !answer.OK {
			err = refusal(answer.Error, token)
		}
		for _, room := range answer.Channels {
			rooms = append(rooms, deliver.Room(room))
		}
		whole = err == nil && answer.Metadata.Next == ""
		form.Set("cursor", answer.Metadata.Next)
	}
	if err != nil && len(rooms) == 0 {
		return nil, false, err
	}
	slices.SortFunc(rooms, func(a, b deliver.Room) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.ID, b.ID))
	})
	return slices.Compact(rooms), whole, nil
}

func refusal(code string, secret domain.Secret) error {
	switch v, _ := verdictOn(code); {
	case v.disposition == domain.Throttled:
		return errBusy
	case v.disposition == domain.Retry, !showable(code, secret):
		return errNoAnswer
	}
	return domain.Fail(domain.Conflict, "slack.refused", code)
}
