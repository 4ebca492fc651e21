package telegram

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"notify/adapters/outbound"
	"notify/domain"
)

// SecretHeader is how Telegram proves that an update which it posts is its own.
const SecretHeader = "X-Telegram-Bot-Api-Secret-Token"

const maxAnswerBytes = 16 << 20

// ErrConflict means that a webhook is set, or that another process is asking for updates.
var ErrConflict = errors.New("the bot's updates go elsewhere")

var updateKinds = []string{"message", "my_chat_member"}

// Bot is the operator's bot, as far as connecting chats needs it. No error of its quotes the token.
type Bot struct {
	client *outbound.Client
	config Config
	name   atomic.Pointer[string]
}

// Bot returns the operator's bot, or nil if there is none.
func (c *Channel) Bot() *Bot {
	if c.config.Token == "" {
		return nil
	}
	return &Bot{client: c.client, config: c.config}
}

// Name returns the bot's username, without the @. Telegram is asked until it has answered once.
func (b *Bot) Name(ctx context.Context) (string, error) {
	if name := b.name.Load(); name != nil {
		return *name, nil
	}
	var me struct{ Username string }
	if err := b.call(ctx, "getMe", struct{}{}, &me, 0); err != nil {
		return "", err
	}
	if me.Username == "" {
		return "", errors.New("telegram's getMe names no bot")
	}
	b.name.Store(&me.Username)
	return me.Username, nil
}

// StartLink opens a chat with the named bot, or else has a group chosen for it. The code is up to 64 of A-Z, a-z, 0-9, _ and -.
func StartLink(name, code string, group bool) string {
	if group {
		return "https://t.me/" + name + "?startgroup=" + code
	}
	return "https://t.me/" + name + "?start=" + code
}

// SetWebhook has updates posted to a public https URL, with SecretHeader.
func (b *Bot) SetWebhook(ctx context.Context, address string) error {
	return b.call(ctx, "setWebhook", map[string]any{"url": address, "secret_token": b.webhookSecret(), "allowed_updates": updateKinds}, nil, 0)
}

// DeleteWebhook lets Updates work again.
func (b *Bot) DeleteWebhook(ctx context.Context) error {
	return b.call(ctx, "deleteWebhook", struct{}{}, nil, 0)
}

// Authentic reports whether a request with these headers comes from Telegram.
func (b *Bot) Authentic(header http.Header) bool {
	return hmac.Equal([]byte(header.Get(SecretHeader)), []byte(b.webhookSecret()))
}

// webhookSecret follows from the token, so that all nodes agree on it with nothing stored.
func (b *Bot) webhookSecret() string {
	mac := hmac.New(sha256.New, []byte(b.config.Token.Reveal()))
	mac.Write([]byte("webhook"))
	return hex.EncodeToString(mac.Sum(nil))
}

// Updates returns the updates from the given ID on, and waits for the first for as long as told.
// Telegram forgets those before that ID.
func (b *Bot) Updates(ctx context.Context, from int64, wait time.Duration) ([]Update, error) {
	var raw []json.RawMessage
	err := b.call(ctx, "getUpdates", map[string]any{"offset": from, "timeout": int(wait.Seconds()), "allowed_updates": updateKinds}, &raw, wait)
	updates := make([]Update, 0, len(raw))
	for _, body := range raw {
		if update, err := ReadUpdate(body); err == nil {
			updates = append(updates, update)
		}
	}
	return updates, err
}

// Answer says a line to whoever sent an update, such as that their link has expired.
func (b *Bot) Answer(ctx context.Context, to Update, line string) error {
	text, err := format(domain.Message{Body: domain.EscapeMarkdown(line)})
	if err != nil {
		return err
	}
	return b.call(ctx, "sendMessage", sendMessage{ChatID: chatID(to.Chat), Topic: to.Topic, formatted: text}, nil, 0)
}

// call takes longer answers than an attempt at a delivery does, since a batch of updates holds whatever people wrote.
func (b *Bot) call(ctx context.Context, method string, request, result any, wait time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, wait+outbound.AttemptTimeout)
	defer cancel()
	target, badURL := b.config.target(b.config.Token, method)
	body, err := json.Marshal(request)
	if err = errors.Join(badURL, err); err != nil {
		return err
	}
	post := (&http.Request{Method: http.MethodPost, URL: target.URL, Header: http.Header{"Content-Type": {"application/json"}}}).WithContext(ctx)
	post.Body, post.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	response, err := b.client.Transport(target).RoundTrip(post)
	if err != nil {
		return fmt.Errorf("telegram's %s: %s", method, outbound.TransportFailure(ctx, err).Fault)
	}
	defer response.Body.Close()
	var said answer
	switch err := json.NewDecoder(io.LimitReader(response.Body, maxAnswerBytes)).Decode(&said); {
	case err != nil || said.OK == nil:
		return fmt.Errorf("telegram's %s: an unreadable answer with status %d", method, response.StatusCode)
	case said.ErrorCode == http.StatusConflict:
		return ErrConflict
	case !*said.OK:
		_, secret, _ := strings.Cut(b.config.Token.Reveal(), ":")
		return fmt.Errorf("telegram's %s: %d %.200q", method, said.ErrorCode, strings.ReplaceAll(said.Description, secret, "…"))
	case result == nil:
		return nil
	}
	return json.Unmarshal(said.Result, result)
}
