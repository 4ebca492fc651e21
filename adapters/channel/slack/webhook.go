package slack

import (
	"context"
	"net/http"
	"strings"

	slackapi "github.com/slack-go/slack"

	"notify/adapters/outbound"
	"notify/domain"
	"notify/domain/lazyregexp"
)

var (
	hosts       = []string{"hooks.slack.com", "hooks.slack-gov.com"}
	webhookPath = lazyregexp.New(`^/services(/[A-Za-z0-9]+){3}$`)

	errWorkflow   = domain.Because("slack.workflow")
	errNotWebhook = domain.Because("slack.not_webhook")
)

func (c *Channel) sendToWebhook(ctx context.Context, destination domain.Destination, message *slackapi.WebhookMessage) domain.Outcome {
	target, err := c.webhook(destination)
	if err != nil {
		return outbound.AddressRefused()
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
