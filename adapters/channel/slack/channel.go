// Package slack posts messages to Slack's incoming webhooks, as Block Kit.
package slack

import (
	"context"
	_ "embed" // for words.yaml
	"net/http"
	"regexp"
	"strings"
	"time"

	slackapi "github.com/slack-go/slack"

	"notify/adapters/channel/slack/card"
	"notify/adapters/outbound"
	"notify/adapters/richtext/preview"
	"notify/app/deliver"
	"notify/domain"
	"notify/templates/words"
)

// Type is the destination's type in the shop file.
const Type = "slack"

var (
	hosts       = []string{"hooks.slack.com", "hooks.slack-gov.com"}
	webhookPath = regexp.MustCompile(`^/services(/[A-Za-z0-9]+){3}$`)

	errWorkflow   = domain.Because("slack.workflow")
	errNotWebhook = domain.Because("slack.not_webhook")
)

//go:embed words.yaml
var wordsFile string

func init() { words.Add(wordsFile) }

var description = domain.Description{
	Type: Type, Rank: 40, Settings: []domain.Setting{outbound.URLSetting}, SetupURL: "https://api.slack.com/apps",
	Icon: `<path d="M10 4 8 20M16 4l-2 16M4.5 9h16M3.5 15h16"/>`, Color: "light-dark(#a3195b, #f58bb8)", CSS: card.CSS,
	MentionID: regexp.MustCompile(`^[A-Za-z0-9]{1,32}$`), MentionHint: domain.Because("slack.mention_id"),
}

// Channel is the deliver.Channel for Slack.
type Channel struct{ client *outbound.Client }

// New returns a Channel that sends through client.
func New(client *outbound.Client) *Channel { return &Channel{client: client} }

// Describe implements deliver.Channel.
func (*Channel) Describe() domain.Description { return description }

// Check implements deliver.Channel.
func (c *Channel) Check(destination domain.Destination) domain.Problems {
	return outbound.URLProblems(c.webhook(destination))
}

// Traits implements deliver.Channel. Slack takes about one message a second, and short bursts.
func (c *Channel) Traits(destination domain.Destination) deliver.Traits {
	target, _ := c.webhook(destination) // Check reports a bad URL
	return deliver.Traits{Parallel: 1, RateLimits: []domain.RateLimit{{Limit: 3, Window: 3 * time.Second}}, Endpoint: target.Endpoint()}
}

// Preview implements deliver.Channel.
func (*Channel) Preview(msg domain.OutboundMessage) (deliver.Preview, error) {
	message, err := format(msg.Message)
	if err != nil {
		return deliver.Preview{}, err
	}
	return preview.OfPayload(message, card.Read)
}

// Send implements deliver.Channel.
func (c *Channel) Send(ctx context.Context, destination domain.Destination, msg domain.OutboundMessage) domain.Outcome {
	target, err := c.webhook(destination)
	if err != nil {
		return outbound.AddressRefused()
	}
	message, err := format(msg.Message)
	if err != nil {
		return outbound.Unformattable()
	}
	address := target.URL.String()
	return classify(address, c.client.Attempt(ctx, target, func(ctx context.Context, client *http.Client) error {
		return slackapi.PostWebhookCustomHTTPContext(ctx, address, client, message)
	}))
}

func (c *Channel) webhook(destination domain.Destination) (outbound.Target, error) {
	target, err := c.client.Target(destination.Settings.Secret("url"), hosts...)
	if err != nil || !target.AtVendor {
		return target, err
	}
	path := strings.TrimSuffix(target.URL.Path, "/")
	switch {
	case strings.HasPrefix(path, "/triggers/"), strings.HasPrefix(path, "/workflows/"):
		return outbound.Target{}, errWorkflow
	case !webhookPath.MatchString(path):
		return outbound.Target{}, errNotWebhook
	}
	target.URL.Path = path
	return target, nil
}
