// Package discord posts messages to Discord's webhooks, as embeds.
package discord

import (
	"context"
	_ "embed" // for words.yaml
	"sync"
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

const threadsKey = "threads"

// userAgent has the form without which Discord may block a request.
const userAgent = "DiscordBot (https://github.com/bwmarrin/discordgo, v" + discordgo.VERSION + ") Notify"

//go:embed words.yaml
var wordsFile string

func init() { words.Add(wordsFile) }

var description = domain.Description{
	Type: Type, Rank: 30, Color: "light-dark(#4752c4, #9ba4f8)", CSS: card.CSS,
	Settings: []domain.Setting{
		outbound.URLSetting,
		{Key: threadsKey, Doc: "Whether an order's messages are kept together, and the first is kept up to date", Kind: domain.FlagSetting},
	},
	MentionID: snowflake, MentionHint: domain.Because("discord.mention_id"),
	Icon: `<path d="M6 5h12a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3h-7l-4 3.5V17H6a3 3 0 0 1-3-3V8a3 3 0 0 1 3-3zM9 10.5v1M15 10.5v1"/>`,
}

// Channel is the deliver.Channel for Discord.
type Channel struct {
	client *outbound.Client
	// api reaches apiURL, where the webhooks on Discord's own hosts are called.
	api    *outbound.Client
	apiURL string
	// forums holds the endpoints that have turned out to be forums, which saves a refused request for each order.
	forums sync.Map
}

// New returns a Channel that sends through client.
func New(client *outbound.Client) *Channel {
	return &Channel{client: client, api: client, apiURL: defaultAPIURL}
}

// At returns a Channel that calls Discord's API where the operator says. An empty address leaves Discord's own.
func (c *Channel) At(apiURL string) *Channel {
	if apiURL == "" {
		return c
	}
	return &Channel{client: c.client, api: c.client.ForOperator(), apiURL: apiURL}
}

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
	threads := destination.Settings.Flag(threadsKey)
	return deliver.Traits{
		Parallel: 1, Endpoint: target.Endpoint(), Part: thread, Threads: threads, Edits: threads,
		RateLimits: []domain.RateLimit{{Limit: 5, Window: 2500 * time.Millisecond}, {Limit: 30, Window: 61 * time.Second}},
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
	if destination.Settings.Flag(threadsKey) && !target.URL.Query().Has(threadParameter) {
		return c.converse(ctx, target, *message, msg)
	}
	outcome, _ := c.execute(ctx, target, *message, "")
	if picked := destination.State.Room != ""; picked && destination.Settings[threadsKey].Flag == nil && refusedWith(outcome, forumNeedsThread) {
		// The owner has picked a forum at Discord, which only this refusal tells. A forum takes messages only in threads.
		c.forums.Store(target.Endpoint(), true)
		outcome.Moved = &domain.Settings{threadsKey: {Flag: new(true)}}
	}
	return outcome
}
