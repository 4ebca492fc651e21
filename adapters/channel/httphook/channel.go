// Package httphook posts events as signed JSON to a shop's own programs.
package httphook

import (
	"bytes"
	"context"
	_ "embed" // for words.yaml
	"net/http"
	"slices"

	"github.com/goccy/go-json"

	"notify/adapters/outbound"
	"notify/adapters/richtext/preview"
	"notify/app"
	"notify/app/deliver"
	"notify/domain"
	"notify/templates/words"
)

// Type is the destination's type in the shop file.
const Type = "http"

const parallel = 64

//go:embed words.yaml
var wordsFile string

func init() { words.Add(wordsFile) }

var description = domain.Description{
	Type: Type, Rank: 10, Icon: `<path d="m8 7-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14"/>`, Color: "light-dark(#0f766e, #5ad6c8)",
	Settings: []domain.Setting{
		outbound.URLSetting,
		{Key: "secret", Doc: "The secret that signs HTTP deliveries", Required: true, Secret: true, Signs: true},
		{Key: "signing", Doc: "How HTTP deliveries are signed: v1 or standard", Choices: signings},
		{Key: "headers", Doc: "Further headers of HTTP deliveries, such as Authorization", Kind: domain.MapSetting, Secret: true},
		{Key: "detail", Doc: "Whether HTTP deliveries hold the whole entity as rules see it, personal data included", Kind: domain.FlagSetting},
	},
}

// Channel is the deliver.Channel for signed HTTP.
type Channel struct {
	client *outbound.Client
	clock  app.Clock
}

// New returns a Channel that sends through client and dates its signatures by clock.
func New(client *outbound.Client, clock app.Clock) *Channel {
	return &Channel{client: client, clock: clock}
}

// Describe implements deliver.Channel.
func (*Channel) Describe() domain.Description { return description }

// Check implements deliver.Channel.
func (c *Channel) Check(destination domain.Destination) domain.Problems {
	settings := destination.Settings
	return slices.Concat(outbound.URLProblems(c.client.Target(settings.Secret("url"))), checkSigning(settings), checkHeaders(settings["headers"].Map))
}

// Traits implements deliver.Channel.
func (*Channel) Traits(domain.Destination) deliver.Traits {
	return deliver.Traits{Machine: true, Parallel: parallel}
}

// Preview implements deliver.Channel.
func (c *Channel) Preview(msg domain.OutboundMessage) (deliver.Preview, error) {
	return c.PreviewFor(domain.Destination{}, msg)
}

// PreviewFor implements deliver.SettingsPreviewer.
func (*Channel) PreviewFor(destination domain.Destination, msg domain.OutboundMessage) (deliver.Preview, error) {
	body, err := format(destination, msg)
	if err != nil {
		return deliver.Preview{}, err
	}
	return preview.OfPayload(body, preview.ReadData)
}

// Send implements deliver.Channel.
func (c *Channel) Send(ctx context.Context, destination domain.Destination, msg domain.OutboundMessage) domain.Outcome {
	target, err := c.client.Target(destination.Settings.Secret("url"))
	if err != nil {
		return outbound.AddressRefused()
	}
	return c.client.Attempt(ctx, target, func(ctx context.Context, client *http.Client) error {
		request, err := c.request(ctx, target, destination, msg)
		if err != nil {
			return err
		}
		response, err := client.Do(request)
		if err != nil {
			return err
		}
		return response.Body.Close()
	}).Outcome()
}

func (c *Channel) request(ctx context.Context, target outbound.Target, destination domain.Destination, msg domain.OutboundMessage) (*http.Request, error) {
	payload, err := format(destination, msg)
	if err != nil {
		return nil, err
	}
	body, err := json.Marshal(payload)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, target.URL.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Notify")
	setOwnHeaders(request.Header, destination.Settings["headers"].Map)
	request.Header.Set("X-Notify-Event", string(msg.Event.Name))
	request.Header.Set("X-Notify-Delivery", msg.DeliveryID)
	return request, sign(request.Header, destination, msg.DeliveryID, body, c.clock())
}
