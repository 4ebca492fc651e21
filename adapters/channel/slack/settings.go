package slack

import (
	"strings"
	"unicode/utf8"

	"notify/adapters/outbound"
	"notify/domain"
	"notify/domain/lazyregexp"
)

const (
	tokenKey   = "token"
	channelKey = "channel"
	threadsKey = "threads"
)

var (
	tokenForm = lazyregexp.New(`^[\w.+/=-]{1,512}$`)
	// A channel is given by its id or its name.
	channelForm = lazyregexp.New(`^#?[\p{L}\p{M}\p{N}_.-]+$`)
)

func settings() []domain.Setting {
	webhook := outbound.URLSetting
	webhook.Way = "webhook"
	return []domain.Setting{
		webhook,
		{Key: tokenKey, Doc: "The token of the bot that posts", Way: "app", Secret: true, Identity: true},
		{Key: channelKey, Doc: "The id of the channel in which a Slack app posts", Way: "app", Identity: true},
		{Key: threadsKey, Doc: "Whether an order's messages are kept together, and the first is kept up to date", Kind: domain.FlagSetting},
	}
}

// app is a destination that posts through the Web API.
type app struct {
	token   domain.Secret
	channel string
	threads bool
}

func appOf(destination domain.Destination) (_ app, isApp bool) {
	values := destination.Settings
	a := app{
		token:   domain.Secret(strings.TrimSpace(values.Text(tokenKey))),
		channel: strings.TrimSpace(values.Text(channelKey)),
		threads: values[threadsKey].Flag == nil || values.Flag(threadsKey),
	}
	return a, values.Text(tokenKey)+values.Text(channelKey) != ""
}

func (a app) check(values domain.Settings) (problems domain.Problems) {
	if values.Secret(outbound.URLSetting.Key) != "" {
		problems.Add(outbound.URLSetting.Key, "slack.url_or_app")
		return problems
	}
	switch token := a.token.Reveal(); {
	case token == "":
		problems.Add(tokenKey, "slack.no_token")
	case !tokenForm.MatchString(token), strings.HasPrefix(token, "xapp-"):
		problems.Add(tokenKey, "slack.not_token")
	}
	// A channel is shown and exported, so a token that was pasted in its place must not be stored.
	if !isChannel(a.channel) || strings.HasPrefix(a.channel, "xox") && strings.Count(a.channel, "-") > 1 {
		problems.Add(channelKey, "slack.not_channel")
	}
	return problems
}

// endpoint includes the token, or a shop could hold up another's channel by merely naming it.
func (a app) endpoint() domain.Secret {
	return a.token + domain.Secret("/"+a.room())
}

func (a app) room() string { return strings.TrimPrefix(a.channel, "#") }

// isChannel counts the length itself: in the pattern, each place would take a copy of Unicode's tables.
func isChannel(text string) bool {
	const longest = 80
	return channelForm.MatchString(text) && utf8.RuneCountInString(strings.TrimPrefix(text, "#")) <= longest
}
