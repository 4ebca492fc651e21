package inbox

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"notify/adapters/channel/telegram/card"
	"notify/domain/lazyregexp"
)

// Telegram is the service of the Bot API. A message's Name, and the name that a Script takes, is its chat's.
const Telegram Kind = "telegram"

// TelegramBotName is the username of every bot.
const TelegramBotName = "sandbox_notify_bot"

// telegram is the state of the Bot API. Every well-formed token is a bot until it is revoked, and may post in every chat.
type telegram struct {
	mu    sync.Mutex
	chats map[int64]*telegramChat
	bots  map[string]*telegramBot
}

type telegramChat struct {
	id      int64
	name    string
	movedTo int64
	removed bool
	topics  []int
	// messages are the Numbers of those in this chat.
	messages map[int]bool
}

func (c *telegramChat) json() map[string]any {
	if c.id > 0 {
		return map[string]any{"id": c.id, "type": "private", "first_name": c.name}
	}
	if c.id < -supergroups {
		return map[string]any{"id": c.id, "type": "supergroup", "title": c.name}
	}
	return map[string]any{"id": c.id, "type": "group", "title": c.name}
}

// supergroups is how far below zero the ids of supergroups begin.
const supergroups = 1_000_000_000_000

// TelegramToken returns the token of the named bot.
func (*Inbox) TelegramToken(name string) string {
	return fmt.Sprintf("%d:%s", crc32.ChecksumIEEE([]byte(name)), name)
}

// TelegramChat returns the id that the named group was created with. It may have topics with the given ids.
func (in *Inbox) TelegramChat(name string, topics ...int) string {
	in.telegram.mu.Lock()
	defer in.telegram.mu.Unlock()
	chat := in.telegram.group(name)
	chat.topics = append(chat.topics, topics...)
	return strconv.FormatInt(chat.id, 10)
}

// MigrateTelegramChat makes a supergroup of the named group, and returns its new id.
func (in *Inbox) MigrateTelegramChat(name string) string {
	in.telegram.mu.Lock()
	defer in.telegram.mu.Unlock()
	old := in.telegram.group(name)
	old.movedTo = in.telegram.chat(old.id-supergroups, name).id
	return strconv.FormatInt(old.movedTo, 10)
}

// RevokeTelegramToken makes a token fail from now on.
func (in *Inbox) RevokeTelegramToken(token string) {
	in.telegram.mu.Lock()
	defer in.telegram.mu.Unlock()
	in.telegram.bot(token).revoked = true
}

func (t *telegram) group(name string) *telegramChat {
	return t.chat(-1-int64(crc32.ChecksumIEEE([]byte(name))), name)
}

func (t *telegram) chat(id int64, name string) *telegramChat {
	if t.chats[id] == nil {
		t.chats[id] = &telegramChat{id: id, name: name, messages: map[int]bool{}}
	}
	return t.chats[id]
}

func (in *Inbox) telegramService() service {
	in.telegram.chats, in.telegram.bots = map[int64]*telegramChat{}, map[string]*telegramBot{}
	s := service{
		kind: Telegram, route: "/telegram/{bot}/{method}", title: "Telegram", css: card.CSS, limit: telegramLimit(),
		check: checkTelegramText, read: card.Read, fail: failAsTelegram,
		malformed: badRequest("can't parse the request"),
		revoked:   answer{status: http.StatusForbidden, code: "Forbidden: bot was kicked from the group chat"},
	}
	s.serve = func(w http.ResponseWriter, request *http.Request) { in.serveTelegram(s, w, request) }
	return s
}

func badRequest(description string) answer {
	return answer{status: http.StatusBadRequest, code: "Bad Request: " + description}
}

func failAsTelegram(w http.ResponseWriter, answer answer) {
	problem := map[string]any{"ok": false, "error_code": answer.status, "description": cmp.Or(answer.code, http.StatusText(answer.status))}
	if wait := int(math.Ceil(answer.wait)); wait > 0 {
		problem["description"], problem["parameters"] = fmt.Sprintf("Too Many Requests: retry after %d", wait), map[string]any{"retry_after": wait}
	}
	writeJSON(w, answer.status, problem)
}

func answerAsTelegram(w http.ResponseWriter, result any) {
	writeJSON(w, http.StatusOK, map[string]any{"ok": true, "result": result})
}

var telegramToken = lazyregexp.New(`^bot(\d+:[\w-]+)$`)

func (in *Inbox) serveTelegram(s service, w http.ResponseWriter, request *http.Request) {
	body, err := io.ReadAll(io.LimitReader(request.Body, maxBodyBytes+1))
	match := telegramToken.FindStringSubmatch(request.PathValue("bot"))
	if err != nil || match == nil {
		s.fail(w, answer{status: http.StatusNotFound})
		return
	}
	in.telegram.mu.Lock()
	revoked := in.telegram.bot(match[1]).revoked
	in.telegram.mu.Unlock()
	switch method := request.PathValue("method"); {
	case revoked:
		s.fail(w, answer{status: http.StatusUnauthorized})
	case method == "sendMessage", method == "editMessageText":
		in.postToTelegram(s, w, request, body)
	default:
		in.serveTelegramBot(w, request, match[1], body)
	}
}

// telegramPost is what sendMessage and editMessageText say about where a text goes.
type telegramPost struct {
	ChatID    json.Number `json:"chat_id"`
	Topic     int         `json:"message_thread_id"`
	MessageID int         `json:"message_id"`
	Text      string
	Reply     struct {
		MessageID int  `json:"message_id"`
		Optional  bool `json:"allow_sending_without_reply"`
	} `json:"reply_parameters"`
}

func (in *Inbox) postToTelegram(s service, w http.ResponseWriter, request *http.Request, body []byte) {
	var post telegramPost
	_ = json.Unmarshal(body, &post) // it then names no chat
	id, _ := post.ChatID.Int64()
	var chat telegramChat
	in.telegram.mu.Lock()
	if known := in.telegram.chats[id]; known != nil {
		chat = *known
	}
	in.telegram.mu.Unlock()
	if script := in.attempt(chat.name); script != nil && in.play(w, request, s, script) {
		return
	}
	switch {
	case chat.id == 0:
		s.fail(w, badRequest("chat not found"))
	case chat.removed:
		s.fail(w, s.revoked)
	case chat.movedTo != 0:
		writeJSON(w, http.StatusBadRequest, map[string]any{
			"ok": false, "error_code": http.StatusBadRequest, "parameters": map[string]any{"migrate_to_chat_id": chat.movedTo},
			"description": "Bad Request: group chat was upgraded to a supergroup chat",
		})
	case post.Topic != 0 && !slices.Contains(chat.topics, post.Topic):
		s.fail(w, badRequest("message thread not found"))
	default:
		if failure := in.takeTelegramText(s, w, request, &chat, post, body); failure != (answer{}) {
			s.fail(w, failure)
		}
	}
}

// takeTelegramText answers a request that succeeds, and returns the failure of any other.
func (in *Inbox) takeTelegramText(s service, w http.ResponseWriter, request *http.Request, chat *telegramChat, post telegramPost, body []byte) answer {
	read, err := s.inspect(request, body)
	if err != nil {
		in.noteRefusal(Telegram, err)
		if refused, ok := errors.AsType[*refusal](err); ok {
			return refused.answer
		}
		return s.malformed
	}
	editing := request.PathValue("method") == "editMessageText"
	earlier, found := in.Current(cmp.Or(post.MessageID, post.Reply.MessageID))
	in.telegram.mu.Lock()
	defer in.telegram.mu.Unlock()
	found = found && chat.messages[earlier.Number]
	switch {
	case editing && !found:
		return badRequest("message to edit not found")
	case editing && sameTelegramText(earlier.Body, body):
		return badRequest("message is not modified: specified new message content and reply markup are exactly the same")
	case post.Reply.MessageID != 0 && !found && !post.Reply.Optional:
		return badRequest("message to be replied not found")
	}
	if wait := in.admit(s, string(post.ChatID)); wait > 0 {
		return answer{status: http.StatusTooManyRequests, wait: wait.Seconds()}
	}
	message := Received{Kind: Telegram, Name: chat.name, Header: request.Header, Body: body, Text: read.Text(), Pinged: telegramPings(body), card: read}
	result := map[string]any{"message_id": earlier.Number, "date": in.config.Clock().Unix(), "chat": chat.json(), "text": post.Text}
	if editing {
		in.acceptEdit(earlier.Number, message)
	} else {
		if found {
			message.ReplyTo = earlier.Number
			result["reply_to_message"] = map[string]any{"message_id": earlier.Number, "date": earlier.At.Unix(), "chat": chat.json()}
		}
		number := in.accept(message)
		result["message_id"], chat.messages[number] = number, true
	}
	answerAsTelegram(w, result)
	return answer{}
}

// telegramLimit allows a chat one message a second, and a group twenty a minute.
func telegramLimit() func(string, time.Time) time.Duration {
	group, person := windowLimit(window{1, time.Second}, window{20, time.Minute}), windowLimit(window{1, time.Second})
	return func(chat string, now time.Time) time.Duration {
		if strings.HasPrefix(chat, "-") {
			return group(chat, now)
		}
		return person(chat, now)
	}
}
