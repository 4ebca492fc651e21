// Package discord posts messages to Discord's webhooks, as embeds.
package discord

import (
	"context"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"notify/adapters/outbound"
	"notify/adapters/richtext/preview"
	"notify/app/deliver"
	"notify/domain"
)

// Type is the destination's type in the shop file.
const Type = "discord"

// userAgent has the form without which Discord may block a request.
const userAgent = "DiscordBot (https://github.com/bwmarrin/discordgo, v" + discordgo.VERSION + ") Notify"

// Channel is the deliver.Channel for Discord.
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

// Traits implements deliver.Channel. Discord's windows are 2 s and 60 s; the rest is for the network's jitter.
func (c *Channel) Traits(destination domain.Destination) deliver.Traits {
	traits := deliver.Traits{
		Parallel:   1,
		RateLimits: []domain.RateLimit{{Limit: 5, Window: 2500 * time.Millisecond}, {Limit: 30, Window: 61 * time.Second}},
		Endpoint:   destination.URL,
	}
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
	return preview.OfPayload(message, preview.ReadDiscord)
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
	reply := c.client.Attempt(ctx, target, func(ctx context.Context, client *http.Client) error {
		// A session that lasted would sleep on limits and remember the secret URL. This one never retries or logs.
		session := discordgo.Session{Client: client, Ratelimiter: discordgo.NewRatelimiter(), UserAgent: userAgent, LogLevel: discordgo.LogError - 1}
		_, err := session.RequestWithBucketID(http.MethodPost, target.URL.String(), message, Type, discordgo.WithContext(ctx))
		return err
	})
	return classify(reply, target.URL.Query().Has(threadParameter))
}
