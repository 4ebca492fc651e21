package telegram

import (
	"bytes"
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"notify/adapters/outbound"
	"notify/app/deliver"
	"notify/domain"
)

// secretHeader is how Telegram proves that an update which it posts is its own.
const secretHeader = "X-Telegram-Bot-Api-Secret-Token"

const maxAnswerBytes = 16 << 20

// errConflict means that a webhook is set, or that another process is asking for updates.
var errConflict = errors.New("the bot's updates go elsewhere")

// Bot is the operator's bot, a deliver.Bot. No error of its quotes the token.
type Bot struct {
	client  *outbound.Client
	config  Config
	linkURL string
	name    atomic.Pointer[string]
}

// Bot returns the operator's bot, whose token the Config must have. linkURL is empty for https://t.me.
func (c *Channel) Bot(linkURL string) *Bot {
	return &Bot{client: c.client, config: c.config, linkURL: cmp.Or(linkURL, "https://t.me")}
}

type profile struct {
	Username    string
	JoinsGroups *bool `json:"can_join_groups"`
}

func (b *Bot) profile(ctx context.Context) (me profile, err error) {
	if err = b.call(ctx, "getMe", struct{}{}, &me, 0); err == nil && me.Username == "" {
		err = errors.New("telegram's getMe names no bot")
	}
	return me, err
}

// Links implements deliver.Bot. Telegram is asked for the bot's name until it has answered once.
func (b *Bot) Links(ctx context.Context, code domain.Secret) (deliver.BotLinks, error) {
	if b.name.Load() == nil {
		me, err := b.profile(ctx)
		if err != nil {
			return deliver.BotLinks{}, err
		}
		b.name.Store(&me.Username)
	}
	link := b.linkURL + "/" + url.PathEscape(*b.name.Load())
	return deliver.BotLinks{Private: link + "?start=" + code.Reveal(), Group: link + "?startgroup=" + code.Reveal()}, nil
}

// PostsFor implements deliver.Bot.
func (*Bot) PostsFor(destination domain.Destination) bool {
	return destination.Settings.Secret(TokenKey) == ""
}

// Authentic implements deliver.Bot.
func (b *Bot) Authentic(header http.Header) bool {
	return hmac.Equal([]byte(header.Get(secretHeader)), []byte(b.webhookSecret()))
}

// webhookSecret follows from the token, so that all nodes agree on it with nothing stored.
func (b *Bot) webhookSecret() string {
	mac := hmac.New(sha256.New, []byte(b.config.Token.Reveal()))
	mac.Write([]byte("webhook"))
	return hex.EncodeToString(mac.Sum(nil))
}

// Answer implements deliver.Bot.
func (b *Bot) Answer(ctx context.Context, to deliver.BotEvent, line string) error {
	text, err := format(domain.Message{Body: domain.EscapeMarkdown(line)})
	if err != nil {
		return err
	}
	topic, _ := strconv.Atoi(to.Place.Settings.Text(TopicKey)) // none is zero
	return b.call(ctx, "sendMessage", sendMessage{ChatID: chatID(to.Chat().Value), Topic: topic, formatted: text}, nil, 0)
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
		return errConflict
	case !*said.OK:
		_, secret, _ := strings.Cut(b.config.Token.Reveal(), ":")
		return fmt.Errorf("telegram's %s: %d %.200q", method, said.ErrorCode, strings.ReplaceAll(said.Description, secret, "…"))
	case result == nil:
		return nil
	}
	return json.Unmarshal(said.Result, result)
}
