package inbox

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// telegramBot is where a bot's updates go.
type telegramBot struct {
	revoked         bool
	webhook, secret string
	pending         []map[string]any
	latest          int
}

func (t *telegram) bot(token string) *telegramBot {
	if t.bots[token] == nil {
		t.bots[token] = &telegramBot{}
	}
	return t.bots[token]
}

var (
	telegramMe     = map[string]any{"id": 1, "is_bot": true, "first_name": "Notify", "username": TelegramBotName}
	telegramPerson = map[string]any{"id": 2, "is_bot": false, "first_name": "Owner"}
)

// OpenTelegramLink plays a person who opens a t.me link to the bot with the token: in their own chat, or with
// ?startgroup in a group. The chat gets the given name. It returns the chat's id.
func (in *Inbox) OpenTelegramLink(ctx context.Context, token, link, name string) (string, error) {
	address, err := url.Parse(link)
	site, _, _ := strings.Cut(link, "/"+TelegramBotName+"?")
	if err != nil || site != "https://t.me" && site != in.TelegramLinkURL(token) {
		return "", fmt.Errorf("%q is not a link to the bot", link)
	}
	in.telegram.mu.Lock()
	chat, text := in.telegram.chat(1+int64(crc32.ChecksumIEEE([]byte(name))), name), "/start "+address.Query().Get("start")
	if code := address.Query().Get("startgroup"); code != "" {
		chat, text = in.telegram.group(name), "/start@"+TelegramBotName+" "+code
		chat = cmp.Or(in.telegram.chats[chat.movedTo], chat)
	}
	chat.removed = false
	in.telegram.mu.Unlock()
	return strconv.FormatInt(chat.id, 10), in.updateTelegramBot(ctx, token, "message", map[string]any{
		"message_id": 1, "date": in.config.Clock().Unix(), "from": telegramPerson, "chat": chat.json(), "text": text,
	})
}

// RemoveTelegramBot plays a person who removes the bot from the chat with the id, or blocks it. Opening a link there undoes that.
func (in *Inbox) RemoveTelegramBot(ctx context.Context, token, chatID string) error {
	id, _ := strconv.ParseInt(chatID, 10, 64) // no chat has the id 0
	in.telegram.mu.Lock()
	chat := in.telegram.chats[id]
	if chat != nil {
		chat.removed = true
	}
	in.telegram.mu.Unlock()
	if chat == nil {
		return fmt.Errorf("no chat has the id %q", chatID)
	}
	return in.updateTelegramBot(ctx, token, "my_chat_member", map[string]any{
		"date": in.config.Clock().Unix(), "from": telegramPerson, "chat": chat.json(),
		"old_chat_member": map[string]any{"status": "member", "user": telegramMe},
		"new_chat_member": map[string]any{"status": "kicked", "user": telegramMe, "until_date": 0},
	})
}

// TelegramWebhook returns where a bot has asked for its updates to be posted, and with which secret.
func (in *Inbox) TelegramWebhook(token string) (address, secret string) {
	in.telegram.mu.Lock()
	defer in.telegram.mu.Unlock()
	bot := in.telegram.bot(token)
	return bot.webhook, bot.secret
}

// updateTelegramBot posts an update to the bot's webhook, or keeps it for getUpdates.
func (in *Inbox) updateTelegramBot(ctx context.Context, token, kind string, content map[string]any) error {
	in.telegram.mu.Lock()
	bot := in.telegram.bot(token)
	bot.latest++
	update, webhook, secret := map[string]any{"update_id": bot.latest, kind: content}, bot.webhook, bot.secret
	if webhook == "" {
		bot.pending = append(bot.pending, update)
	}
	in.telegram.mu.Unlock()
	if webhook == "" {
		in.change(func() {}) // wakes getUpdates
		return nil
	}
	body, _ := json.Marshal(update) // texts and numbers always encode
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, webhook, bytes.NewReader(body))
	if err != nil || !net.ParseIP(request.URL.Hostname()).IsLoopback() {
		return errors.New("the sandbox posts updates only to loopback")
	}
	request.Header = http.Header{"Content-Type": {"application/json"}, "X-Telegram-Bot-Api-Secret-Token": {secret}}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("the bot's webhook answered %d", response.StatusCode)
	}
	return nil
}

// serveTelegramBot has the methods that concern no chat. A webhook need not be https, since only loopback is posted to.
func (in *Inbox) serveTelegramBot(w http.ResponseWriter, request *http.Request, token string, body []byte) {
	var asked struct {
		URL             string
		Secret          string `json:"secret_token"`
		Offset, Timeout int
	}
	if json.Unmarshal(body, &asked) != nil {
		failAsTelegram(w, badRequest("can't parse the request"))
		return
	}
	switch request.PathValue("method") {
	case "getMe":
		answerAsTelegram(w, telegramMe)
	case "setWebhook", "deleteWebhook":
		in.telegram.mu.Lock()
		bot := in.telegram.bot(token)
		bot.webhook, bot.secret = asked.URL, asked.Secret
		in.telegram.mu.Unlock()
		in.change(func() {}) // ends a getUpdates that waits
		answerAsTelegram(w, true)
	case "getWebhookInfo":
		address, _ := in.TelegramWebhook(token)
		answerAsTelegram(w, map[string]any{"url": address, "has_custom_certificate": false, "pending_update_count": 0})
	case "getUpdates":
		ctx, cancel := context.WithTimeout(request.Context(), time.Duration(asked.Timeout)*time.Second)
		defer cancel()
		in.serveTelegramUpdates(ctx, w, token, asked.Offset)
	default:
		failAsTelegram(w, answer{status: http.StatusNotFound})
	}
}

func (in *Inbox) serveTelegramUpdates(ctx context.Context, w http.ResponseWriter, token string, offset int) {
	var webhook string
	updates := []map[string]any{}
	// The wait ends with the request's timeout, and then there are no updates.
	_, _ = in.Wait(ctx, func([]Received) bool {
		in.telegram.mu.Lock()
		defer in.telegram.mu.Unlock()
		bot := in.telegram.bot(token)
		bot.pending = slices.Delete(bot.pending, 0, min(len(bot.pending), max(0, offset-(bot.latest-len(bot.pending)+1))))
		webhook, updates = bot.webhook, append(updates, bot.pending...)
		return webhook != "" || len(updates) > 0
	})
	if webhook != "" {
		failAsTelegram(w, answer{status: http.StatusConflict, code: "Conflict: can't use getUpdates method while webhook is active"})
		return
	}
	answerAsTelegram(w, updates)
}
