package telegram_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"notify/adapters/channel/channeltest"
	"notify/adapters/channel/telegram"
	"notify/app/deliver"
	"notify/domain"
)

// publicBotURL is only ever named to the stand-in.
const publicBotURL = "https://notify.example.com/webhooks/telegram"

// scriptedBot's Telegram answers each call with what answer returns: a result, or else an error's whole body.
func scriptedBot(t *testing.T, answer func(method string, request map[string]any) string) *telegram.Bot {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request map[string]any
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
			t.Error(err)
		}
		body := answer(path.Base(r.URL.Path), request)
		if !strings.Contains(body, "error_code") {
			body = `{"ok":true,"result":` + body + `}`
		}
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(server.Close)
	return telegram.New(channeltest.Client(t), telegram.Config{APIURL: server.URL, Token: "1:" + channeltest.Canary}).Bot("")
}

func TestUpdatesAreRead(t *testing.T) {
	place := func(name, chat, topic string) domain.ChatPlace {
		return domain.ChatPlace{Name: name, Proves: "chat", Settings: domain.Settings{"chat": text(chat)}.With("topic", text(topic))}
	}
	for body, want := range map[string]deliver.BotEvent{
		`"message":{"chat":{"id":5,"first_name":"Eva"},"from":{"language_code":"cs"},"text":"/start A_b-1"}`: {
			Place: place("Telegram Eva", "5", ""), Code: "A_b-1", Language: domain.Czech,
		},
		`"message":{"chat":{"id":-1009007199254740993,"title":"Sklad"},"is_topic_message":true,"message_thread_id":7,"text":"/start@bot X"}`: {
			Place: place("Telegram Sklad", "-1009007199254740993", "7"), Code: "X",
		},
		`"message":{"chat":{"id":-5,"title":"A"},"message_thread_id":7,"from":{"language_code":"de"},"text":"see /start X"}`: {
			Place: place("Telegram A", "-5", ""),
		},
		`"my_chat_member":{"chat":{"id":-5,"title":"A"},"new_chat_member":{"status":"left"}}`: {
			Place: place("Telegram A", "-5", ""), Removed: telegram.FaultRemoved,
		},
		`"my_chat_member":{"chat":{"id":-5,"title":"A"},"new_chat_member":{"status":"member"}}`: {Place: place("Telegram A", "-5", "")},
		`"edited_message":{"chat":{"id":5},"text":"/start X"}`:                                  {},
		`"message":[]`: {},
	} {
		want.ID = "9"
		got, err := new(telegram.Bot).Read([]byte(`{"update_id":9,` + body + `}`))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", body, err, diff)
		}
	}
}

func TestARefusedWebhookIsPolledForAndAFailedUpdateIsTriedOnceMore(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	offsets, script := make(chan any, 4), make(chan string, 4)
	const batch = `[{"update_id":70},{"update_id":71}]`
	for _, answer := range []string{batch, batch, `[]`} {
		script <- answer
	}
	bot := scriptedBot(t, func(method string, request map[string]any) string {
		if method != "getUpdates" {
			return `{"ok":false,"error_code":400,"description":"Bad Request: bad webhook: Failed to resolve host"}`
		}
		if offsets <- request["offset"]; len(script) > 0 {
			return <-script
		}
		cancel()
		return `[]`
	})
	var handled []string
	var failures error
	bot.Listen(ctx, publicBotURL, func(_ context.Context, event deliver.BotEvent) error {
		if handled = append(handled, event.ID); event.ID == "70" {
			return errors.New("the store is down")
		}
		return nil
	}, func(err error) { failures = errors.Join(failures, err) })

	if got := fmt.Sprint(handled, <-offsets, <-offsets, <-offsets, <-offsets); got != "[70 70 71] 0 0 72 0" {
		t.Errorf("handled, and asked from: %s", got)
	}
	channeltest.Contains(t, fmt.Sprint(failures), "Failed to resolve host", "the store is down")
}

func TestTheBotsSetUpIsChecked(t *testing.T) {
	const me, ours = `{"username":"shop_bot"}`, `{"url":"` + publicBotURL + `"`
	for _, c := range []struct {
		botURL, me, webhook, found string
		well                       bool
	}{
		{publicBotURL, me, ours + `,"last_error_message":"long ago"}`, "sends its updates to " + publicBotURL, true},
		{"https://notify.example.com:8080/webhooks/telegram", me, `{}`, "polls", true},
		{"https://10.0.0.1/webhooks/telegram", me, `{}`, "polls", true},
		{publicBotURL, me, `{"url":""}`, "has no webhook", false},
		{publicBotURL, me, `{"url":"https://other.example.com/` + channeltest.Canary + `"}`, "another address", false},
		{publicBotURL, me, ours + `,"pending_update_count":3,"last_error_message":"SSL error"}`, "SSL error", false},
		{publicBotURL, `{"username":"shop_bot","can_join_groups":false}`, ours + `}`, "cannot be added to groups", false},
	} {
		bot := scriptedBot(t, func(method string, _ map[string]any) string {
			return map[string]string{"getMe": c.me, "getWebhookInfo": c.webhook}[method]
		})
		finding := bot.Check(t.Context(), c.botURL)
		channeltest.Contains(t, finding.Found, c.found)
		channeltest.Lacks(t, finding.Found, channeltest.Canary)
		if (finding.Fix == "") != c.well {
			t.Errorf("%+v", finding)
		}
	}
}
