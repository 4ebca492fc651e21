// Package telegram posts messages through a Telegram bot: a shop's own, or the operator's, which shops share.
package telegram

import (
	"cmp"
	"context"
	_ "embed" // for words.yaml
	"time"

	"golang.org/x/time/rate"

	"notify/adapters/channel/telegram/card"
	"notify/adapters/outbound"
	"notify/adapters/richtext/preview"
	"notify/app/deliver"
	"notify/domain"
	"notify/templates/words"
)

// Type is the destination's type in the shop file.
const Type = "telegram"

// The keys of a destination's settings.
const (
	TokenKey   = "token"
	ChatKey    = "chat"
	TopicKey   = "topic"
	threadsKey = "threads"
)

const defaultAPIURL = "https://api.telegram.org"

//go:embed words.yaml
var wordsFile string

func init() { words.Add(wordsFile) }

var description = domain.Description{
	Type: Type, Rank: 28, SetupURL: "https://t.me/BotFather", CSS: card.CSS,
	Icon: `<path d="M21 4 3 11l6 2.5L11 20l3-4 4.5 3.5zM9 13.5 21 4"/>`, Color: "light-dark(#16709f, #6cc3f2)",
	Settings: []domain.Setting{
		{Key: TokenKey, Doc: "The bot's token. Without one, the operator's bot posts", Secret: true, Identity: true},
		{Key: ChatKey, Doc: "The Telegram chat's id, or a public channel's @name", Required: true, Identity: true},
		{Key: TopicKey, Doc: "The id of a topic, in a Telegram group that has topics", Identity: true},
		{Key: threadsKey, Doc: "Whether an order's messages are kept together", Kind: domain.FlagSetting},
	},
}

// Config is the operator's part.
type Config struct {
	// APIURL is empty for Telegram's own, and ends in no slash.
	APIURL string
	// Token is that of the operator's bot, if there is one.
	Token domain.Secret
}

// Channel is the deliver.Channel and deliver.Editor for Telegram.
type Channel struct {
	client *outbound.Client
	config Config
	// shared keeps this node's use of the operator's bot, in all chats together, within 30 messages a second.
	shared *rate.Limiter
}

// New returns a Channel that sends through client.
func New(client *outbound.Client, config Config) *Channel {
	config.APIURL = cmp.Or(config.APIURL, defaultAPIURL)
	return &Channel{client: client, config: config, shared: rate.NewLimiter(25, 5)}
}

// Describe implements deliver.Channel.
func (*Channel) Describe() domain.Description { return description }

// Traits implements deliver.Channel. Telegram's windows are 1 s and, for a group, 60 s; the rest is for the network's jitter.
func (c *Channel) Traits(destination domain.Destination) deliver.Traits {
	to := c.chatOf(destination)
	limits := []domain.RateLimit{{Limit: 1, Window: 1100 * time.Millisecond}}
	if !to.private() {
		limits = append(limits, domain.RateLimit{Limit: 20, Window: 61 * time.Second})
	}
	flag := destination.Settings[threadsKey].Flag
	threads := flag == nil || *flag
	return deliver.Traits{
		Threads: threads, Edits: threads, Parallel: 1, RateLimits: limits,
		Endpoint: to.token + "/" + domain.Secret(to.id), Part: destination.Settings.Text(TopicKey), Room: to.room(),
	}
}

// Preview implements deliver.Channel.
func (*Channel) Preview(msg domain.OutboundMessage) (deliver.Preview, error) {
	return preview.OfMessage(msg.Message, format, card.Read)
}

// Send implements deliver.Channel.
func (c *Channel) Send(ctx context.Context, destination domain.Destination, msg domain.OutboundMessage) domain.Outcome {
	to := c.chatOf(destination)
	text, err := format(msg.Message)
	if err != nil {
		return outbound.Unformattable()
	}
	request := sendMessage{ChatID: to.id, Topic: to.topic, formatted: text}
	continues := msg.Conversation != nil && msg.Conversation.First != ""
	if continues {
		if first, here := to.message(msg.Conversation.First); here {
			// With allow_sending_without_reply, nothing would say for certain that the first message is gone.
			request.Reply = &replyParameters{MessageID: first}
			if outcome := c.call(ctx, to, "sendMessage", request); outcome.Fault != domain.FaultMessageGone {
				return outcome
			}
			request.Reply = nil
		}
	}
	outcome := c.call(ctx, to, "sendMessage", request)
	outcome.Anew = continues && outcome.Disposition == domain.Accepted
	return outcome
}

// Edit implements deliver.Editor.
func (c *Channel) Edit(ctx context.Context, destination domain.Destination, reference string, msg domain.OutboundMessage) domain.Outcome {
	to := c.chatOf(destination)
	text, err := format(msg.Message)
	if err != nil {
		return outbound.Unformattable()
	}
	id, here := to.message(reference)
	if !here {
		return domain.Outcome{Disposition: domain.Rejected, Fault: domain.FaultMessageGone}
	}
	return c.call(ctx, to, "editMessageText", editMessageText{ChatID: to.id, MessageID: id, formatted: text})
}

// call is the only way to a chat, so nothing gets past the check that the shop may use it.
func (c *Channel) call(ctx context.Context, to chat, method string, request any) domain.Outcome {
	if to.barred != "" {
		return domain.Outcome{Disposition: domain.Gone, Fault: to.barred}
	}
	target, err := c.config.target(to.token, method)
	if err != nil {
		return outbound.AddressRefused()
	}
	if to.shared {
		if wait := c.awaitSharedTurn(ctx); wait > 0 {
			return outbound.Throttle(domain.Outcome{Wait: wait})
		}
	}
	return classify(c.client.PostJSON(ctx, target, request), to)
}

// awaitSharedTurn sits out a short wait. A longer one it returns, so that the worker is freed.
func (c *Channel) awaitSharedTurn(ctx context.Context) time.Duration {
	const patience = 2 * time.Second
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if c.shared.Wait(ctx) != nil {
		return patience
	}
	return 0
}
