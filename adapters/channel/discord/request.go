package discord

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/bwmarrin/discordgo"

	"notify/adapters/outbound"
	"notify/domain"
)

const defaultAPIURL = "https://discord.com/api"

// execute posts a message, in the given thread or else where the URL says, and returns the id of the channel or thread that has it.
func (c *Channel) execute(ctx context.Context, target outbound.Target, message discordgo.WebhookParams, thread string) (_ domain.Outcome, channel string) {
	target = inThread(target, thread)
	reply := c.request(ctx, target, http.MethodPost, message)
	var sent struct {
		Channel string `json:"channel_id"`
	}
	if json.Unmarshal(reply.Body, &sent) == nil && snowflake.MatchString(sent.Channel) {
		channel = sent.Channel
	}
	return classify(reply, target.URL.Query().Has(threadParameter)), channel
}

func (c *Channel) request(ctx context.Context, target outbound.Target, method string, body any) outbound.Reply {
	client, address := c.client, target.URL.String()
	if target.AtVendor {
		client, address = c.api, c.apiURL+strings.TrimPrefix(target.URL.RequestURI(), "/api")
	}
	return client.Attempt(ctx, target, func(ctx context.Context, client *http.Client) error {
		// A long-lived session would sleep on rate limits and remember the secret URL. This one never retries or logs.
		session := discordgo.Session{Client: client, Ratelimiter: discordgo.NewRatelimiter(), UserAgent: userAgent, LogLevel: discordgo.LogError - 1}
		_, err := session.RequestWithBucketID(method, address, body, Type, discordgo.WithContext(ctx))
		return err
	})
}

// inThread returns a copy of target that leads to the thread, if one is given.
func inThread(target outbound.Target, thread string) outbound.Target {
	target.URL = new(*target.URL)
	if query := target.URL.Query(); thread != "" {
		query.Set(threadParameter, thread)
		target.URL.RawQuery = query.Encode()
	}
	return target
}
