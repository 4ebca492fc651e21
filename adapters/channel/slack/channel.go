// Package slack posts messages to Slack's incoming webhooks, as Block Kit.
package slack

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"strings"
	"time"

	slackapi "github.com/slack-go/slack"

	"notify/adapters/outbound"
	"notify/adapters/richtext/preview"
	"notify/app/deliver"
	"notify/domain"
)

// Type is the destination's type in the shop file.
const Type = "slack"

var (
	hosts       = []string{"hooks.slack.com", "hooks.slack-gov.com"}
	webhookPath = regexp.MustCompile(`^/services(/[A-Za-z0-9]+){3}$`)

	errWorkflow   = errors.New("belongs to a Slack workflow, which takes no formatted messages; create an incoming webhook instead")
	errNotWebhook = errors.New("is not a whole incoming webhook, which looks like https://hooks.slack.com/services/T…/B…/…; copy it again")
)

// Channel is the deliver.Channel for Slack.
type Channel struct{ client *outbound.Client }

// New returns a Channel that sends through client.
func New(client *outbound.Client) *Channel { return &Channel{client: client} }

// Settings implements deliver.Channel.
func (*Channel) Settings() []domain.Setting { return []domain.Setting{{Key: "url", Required: true}} }

// Check implements deliver.Channel.
func (c *Channel) Check(destination domain.Destination) (problems domain.Problems) {
	if _, err := c.webhook(destination); err != nil {
		problems.Add("url", "the URL %v", err)
	}
	return problems
}

// Traits implements deliver.Channel. Slack takes about one message a second, and short bursts.
func (c *Channel) Traits(destination domain.Destination) deliver.Traits {
	traits := deliver.Traits{Parallel: 1, RateLimits: []domain.RateLimit{{Limit: 3, Window: 3 * time.Second}}, Endpoint: destination.URL}
	if target, err := c.webhook(destination); err == nil {
		traits.Endpoint = domain.Secret(target.URL.Host + target.URL.Path)
	}
	return traits
}

// Preview implements deliver.Channel.
func (*Channel) Preview(_ domain.Destination, msg domain.OutboundMessage) (deliver.Preview, error) {
	message, err := format(msg.Message)
	if err != nil {
		return deliver.Preview{}, err
	}
	return preview.OfPayload(message, preview.ReadSlack)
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
	target, err := c.client.Target(destination.URL, hosts...)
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
