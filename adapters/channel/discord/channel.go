// Package discord posts messages to Discord's webhooks, as embeds.
package discord

import (
	"context"
	_ "embed" // for words.yaml
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"notify/adapters/channel/discord/card"
	"notify/adapters/outbound"
	"notify/adapters/richtext/preview"
	"notify/app/deliver"
	"notify/domain"
	"notify/templates/words"
)

// Type is the destination's type in the shop file.
const Type = "discord"

// userAgent has the form without which Discord may block a request.
const userAgent = "DiscordBot (https://github.com/bwmarrin/discordgo, v" + discordgo.VERSION + ") Notify"

//go:embed words.yaml
var wordsFile string

func init() { words.Add(wordsFile) }

var description = domain.Description{
	Type: Type, Rank: 30, Settings: []domain.Setting{outbound.URLSetting}, Color: "light-dark(#4752c4, #9ba4f8)", CSS: card.CSS,
	MentionID: snowflake, MentionHint: domain.Because("discord.mention_id"),
	Icon: `<path d="M6 5h12a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3h-7l-4 3.5V17H6a3 3 0 0 1-3-3V8a3 3 0 0 1 3-3zM9 10.5v1M15 10.5v1"/>`,
}

// Channel is the deliver.Channel for Discord.
type Channel struct{ client *outbound.Client }

// New returns a Channel that sends through client.
func New(client *outbound.Client) *Channel { return &Channel{client: client} }

// Describe implements deliver.Channel.
func (*Channel) Describe() domain.Description { return description }

// Check implements deliver.Channel.
func (c *Channel) Check(destination domain.Destination) domain.Problems {
	return outbound.URLProblems(c.webhook(destination))
}

// Traits implements deliver.Channel. Discord's windows are 2 s and 60 s; the rest is for the network's jitter.
func (c *Channel) Traits(destination domain.Destination) deliver.Traits {
	target, _ := c.webhook(destination) // Check reports a bad URL
	var thread string
	if target.URL != nil {
		thread = target.URL.RawQuery
	}
	return deliver.Traits{
		Parallel: 1, Endpoint: target.Endpoint(), Part: thread,
		RateLimits: []domain.RateLimit{{Limit: 5, Window: 2500 * time.Millisecond}, {Limit: 30, Window: 61 * time.Second}},
	}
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
	reply := c.client.Attempt(ctx, target, func(ctx context.Context, client *http.Client) error {
		// A long-lived session would sleep on rate limits and remember the secret URL. This one never retries or logs.
		session := discordgo.Session{Client: client, Ratelimiter: discordgo.NewRatelimiter(), UserAgent: userAgent, LogLevel: discordgo.LogError - 1}
		_, err := session.RequestWithBucketID(http.MethodPost, target.URL.String(), message, Type, discordgo.WithContext(ctx))
		return err
	})
	return classify(reply, target.URL.Query().Has(threadParameter))
}
