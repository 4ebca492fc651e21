// Package slack posts messages to Slack as Block Kit: through an incoming webhook,
// or as an app, which can also reply in a thread and edit.
package slack

import (
	"context"
	_ "embed" // for words.yaml
	"time"

	"notify/adapters/channel/slack/card"
	"notify/adapters/outbound"
	"notify/adapters/richtext/preview"
	"notify/app/deliver"
	"notify/domain"
	"notify/domain/lazyregexp"
	"notify/templates/words"
)

// Type is the destination's type in the shop file.
const Type = "slack"

//go:embed words.yaml
var wordsFile string

func init() { words.Add(wordsFile) }

var description = domain.Description{
	Type: Type, Rank: 40, Settings: settings(), SetupURL: "https://api.slack.com/apps",
	Icon: `<path d="M10 4 8 20M16 4l-2 16M4.5 9h16M3.5 15h16"/>`, Color: "light-dark(#a3195b, #f58bb8)", CSS: card.CSS,
	MentionID: lazyregexp.New(`^[A-Za-z0-9]{1,32}$`), MentionHint: domain.Because("slack.mention_id"),
}

// rateLimits is about one message a second to a channel, with short bursts.
var rateLimits = []domain.RateLimit{{Limit: 3, Window: 3 * time.Second}}

// Channel is the deliver.Channel for Slack.
type Channel struct {
	client *outbound.Client
	api    webAPI
}

// New returns a Channel that sends through client.
func New(client *outbound.Client) *Channel {
	return &Channel{client: client, api: webAPI{client: client, url: defaultAPIURL}}
}

// At returns a Channel that calls the Web API where the operator says. An empty address leaves Slack's own.
func (c *Channel) At(apiURL string) *Channel {
	if apiURL == "" {
		return c
	}
	return &Channel{client: c.client, api: webAPI{client: c.client.ForOperator(), url: apiURL}}
}

// Describe implements deliver.Channel.
func (*Channel) Describe() domain.Description { return description }

// Check implements deliver.Channel.
func (c *Channel) Check(destination domain.Destination) domain.Problems {
	if app, isApp := appOf(destination); isApp {
		return app.check(destination.Settings)
	}
	problems := outbound.URLProblems(c.webhook(destination))
	if destination.Settings.Flag(threadsKey) {
		problems.Add(threadsKey, "slack.threads_need_app")
	}
	return problems
}

// Traits implements deliver.Channel.
func (c *Channel) Traits(destination domain.Destination) deliver.Traits {
	if app, isApp := appOf(destination); isApp {
		return deliver.Traits{
			Parallel: 1, RateLimits: rateLimits, Endpoint: app.endpoint(), Room: app.room(), Threads: app.threads, Edits: app.threads,
		}
	}
	target, _ := c.webhook(destination) // Check reports a bad URL
	return deliver.Traits{Parallel: 1, RateLimits: rateLimits, Endpoint: target.Endpoint()}
}

// Preview implements deliver.Channel.
func (*Channel) Preview(msg domain.OutboundMessage) (deliver.Preview, error) {
	return preview.OfMessage(msg.Message, format, card.Read)
}

// Send implements deliver.Channel.
func (c *Channel) Send(ctx context.Context, destination domain.Destination, msg domain.OutboundMessage) domain.Outcome {
	message, err := format(msg.Message)
	if err != nil {
		return outbound.Unformattable()
	}
	if app, isApp := appOf(destination); isApp {
		return c.sendAsApp(ctx, app, message, msg.Conversation)
	}
	return c.sendToWebhook(ctx, destination, message)
}
