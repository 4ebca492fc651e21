package discord

import (
	"net/url"

	"notify/adapters/outbound"
	"notify/domain"
	"notify/domain/lazyregexp"
)

const threadParameter = "thread_id"

var (
	hosts = []string{"discord.com", "ptb.discord.com", "canary.discord.com", "discordapp.com", "ptb.discordapp.com", "canary.discordapp.com"}
	// The suffixes select other services' formats, so they are dropped.
	webhookPath = lazyregexp.New(`^/api(?:/v\d+)?/webhooks/(\d+/[\w.-]+)(?:/slack|/github)?/?$`)
	snowflake   = lazyregexp.New(`^\d{1,20}$`)

	errNotWebhook = domain.Because("discord.not_webhook")
	errThread     = domain.Because("discord.thread")
)

// webhook rebuilds the URL for API v10. Without wait=true Discord would not report a message that it failed to save.
func (c *Channel) webhook(destination domain.Destination) (outbound.Target, error) {
	target, err := c.client.Target(destination.Settings.Secret("url"), hosts...)
	if err != nil {
		return outbound.Target{}, err
	}
	address := target.URL
	if match := webhookPath.FindStringSubmatch(address.Path); match != nil {
		address.Path = "/api/v10/webhooks/" + match[1]
	} else if target.AtVendor {
		return outbound.Target{}, errNotWebhook
	}
	if target.AtVendor {
		address.Host = hosts[0]
	}
	query := url.Values{"wait": {"true"}}
	if thread := address.Query().Get(threadParameter); snowflake.MatchString(thread) {
		query.Set(threadParameter, thread)
	} else if thread != "" {
		return outbound.Target{}, errThread
	}
	address.RawQuery = query.Encode()
	return target, nil
}
