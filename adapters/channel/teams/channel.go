// Package teams posts messages to Microsoft Teams through a workflow's webhook, as Adaptive Cards.
package teams

import (
	"context"
	_ "embed" // for words.yaml
	"net/url"
	"strings"
	"time"

	"notify/adapters/channel/teams/card"
	"notify/adapters/outbound"
	"notify/adapters/richtext/preview"
	"notify/app/deliver"
	"notify/domain"
	"notify/templates/words"
)

// Type is the destination's type in the shop file.
const Type = "teams"

// Each environment has a host of its own under one of these.
const (
	flowDomain      = "environment.api.powerplatform.com"
	logicDomain     = "logic.azure.com"
	connectorDomain = "webhook.office.com"
)

var (
	errConnector   = domain.Because("teams.connector")
	errNotWorkflow = domain.Because("teams.not_workflow")
	errUnsigned    = domain.Because("teams.unsigned")
)

//go:embed words.yaml
var wordsFile string

func init() { words.Add(wordsFile) }

var description = domain.Description{
	Type: Type, Rank: 25, Settings: []domain.Setting{outbound.URLSetting}, Color: "light-dark(#4f52b2, #a6a9f5)", CSS: card.CSS,
	Icon: `<rect x="3" y="6" width="12" height="12" rx="2"/><path d="M6.5 9.5h5M9 9.5V15M18 12h3v3a3 3 0 0 1-3 3"/><circle cx="19" cy="7.5" r="1.5"/>`,
}

// Channel is the deliver.Channel for Teams.
type Channel struct{ client *outbound.Client }

// New returns a Channel that sends through client.
func New(client *outbound.Client) *Channel { return &Channel{client: client} }

// Describe implements deliver.Channel.
func (*Channel) Describe() domain.Description { return description }

// Check implements deliver.Channel.
func (c *Channel) Check(destination domain.Destination) domain.Problems {
	return outbound.URLProblems(c.webhook(destination))
}

// Traits implements deliver.Channel. A workflow may post 25 times in 300 s. It accepts more, and then fails unseen.
func (c *Channel) Traits(destination domain.Destination) deliver.Traits {
	target, _ := c.webhook(destination) // Check reports a bad URL
	return deliver.Traits{
		Parallel: 1, Endpoint: target.Endpoint(),
		RateLimits: []domain.RateLimit{{Limit: 4, Window: 1200 * time.Millisecond}, {Limit: 25, Window: 305 * time.Second}},
	}
}

// Preview implements deliver.Channel.
func (*Channel) Preview(msg domain.OutboundMessage) (deliver.Preview, error) {
	return preview.OfMessage(msg.Message, format, card.Read)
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
	return classify(target.URL.String(), c.client.PostJSON(ctx, target, message))
}

func (c *Channel) webhook(destination domain.Destination) (outbound.Target, error) {
	address, vendorHost := destination.Settings.Secret(outbound.URLSetting.Key), flowDomain
	if parsed, err := url.Parse(strings.TrimSpace(address.Reveal())); err == nil {
		switch host := strings.ToLower(parsed.Hostname()); {
		case strings.HasSuffix(host, "."+connectorDomain), host == "outlook.office.com":
			return outbound.Target{}, errConnector
		case strings.HasSuffix(host, "."+flowDomain), strings.HasSuffix(host, "."+logicDomain):
			vendorHost = host
		}
	}
	target, err := c.client.Target(address, vendorHost)
	switch {
	case err != nil || !target.AtVendor:
		return target, err
	case !strings.Contains(target.URL.Path, "/workflows/") || !strings.Contains(target.URL.Path, "/paths/invoke"):
		return outbound.Target{}, errNotWorkflow
	case target.URL.Query().Get("sig") == "":
		return outbound.Target{}, errUnsigned
	}
	return target, nil
}
