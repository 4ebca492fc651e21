package inbox

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"notify/domain/lazyregexp"
)

const discordGuild = "900000000000000001"

// discordChannel is the id of a channel that is not a forum's thread. A thread's is the Number of its first message.
func discordChannel(name string) string { return "90000000" + discordWebhookID(name) }

var discordPing = lazyregexp.New(`<@[!&]?(\d+)>|@(everyone|here)`)

// discordAPI is what a webhook can do: post, open a thread in a forum, and edit.
type discordAPI struct {
	in *Inbox
	service
}

func (in *Inbox) discordService() service {
	api := discordAPI{in, discordWebhooks()}
	s := api.service
	s.serve = api.handle
	s.more = func(mux *http.ServeMux) {
		mux.HandleFunc("PATCH "+s.route+"/messages/{message}", api.handle)
		mux.HandleFunc("POST /api/oauth2/token", api.token)
		mux.HandleFunc("/oauth2/authorize", in.approval(Discord, "Discord", "general", "orders", "warehouse"))
	}
	return s
}

func discordError(status, code int) answer { return answer{status: status, code: strconv.Itoa(code)} }

type discordCall struct {
	Content    string
	Embeds     []map[string]any
	ThreadName string                                  `json:"thread_name"`
	Mentions   *struct{ Parse, Users, Roles []string } `json:"allowed_mentions"`
}

func (a discordAPI) handle(w http.ResponseWriter, request *http.Request) {
	name := request.PathValue("name")
	body, err := io.ReadAll(io.LimitReader(request.Body, maxBodyBytes+1))
	if err != nil {
		return // the sender has gone
	}
	if script := a.in.attempt(name); script != nil && a.in.play(w, request, a.service, script) {
		return
	}
	message, ok := a.in.receive(w, request, a.service, name, body)
	if !ok {
		return
	}
	var call discordCall
	_ = json.Unmarshal(body, &call) // it has passed the check
	message.Name, message.Pinged = name, call.pinged()
	take := a.post
	if request.Method == http.MethodPatch {
		take = a.edit
	}
	switch failure := take(request, &message, call); {
	case failure != answer{}:
		a.fail(w, failure)
	case request.Method == http.MethodPost && message.Query.Get("wait") != "true":
		w.WriteHeader(http.StatusNoContent)
	default:
		writeJSON(w, http.StatusOK, a.describe(request, message, call))
	}
}

func (a discordAPI) post(_ *http.Request, message *Received, call discordCall) answer {
	thread := message.Query.Get("thread_id")
	number, _ := strconv.Atoi(thread) // no message has the number 0
	first, _ := a.in.messageIn(Discord, message.Name, number)
	var forum, locked bool
	a.in.chats.with(func() { forum, locked = a.in.chats.forums[message.Name], a.in.chats.locked[number] })
	switch {
	case thread != "" && call.ThreadName != "":
		return discordError(http.StatusBadRequest, 220002)
	case !forum && call.ThreadName != "":
		return discordError(http.StatusBadRequest, 220003)
	case !forum: // a text channel has whatever thread is named
	case call.ThreadName != "":
		message.Topic = call.ThreadName
	case thread == "":
		return discordError(http.StatusBadRequest, 220001)
	case first.Topic == "":
		return discordError(http.StatusBadRequest, 10003)
	case locked:
		return discordError(http.StatusForbidden, 160005)
	default:
		message.ReplyTo = number
		a.in.chats.with(func() { delete(a.in.chats.archived, number) })
	}
	message.Number = a.in.accept(*message)
	return answer{}
}

func (a discordAPI) edit(request *http.Request, message *Received, _ discordCall) answer {
	number, _ := strconv.Atoi(request.PathValue("message")) // no message has the number 0
	earlier, found := a.in.messageIn(Discord, message.Name, number)
	var archived bool
	a.in.chats.with(func() { archived = a.in.chats.archived[cmp.Or(earlier.ReplyTo, number)] })
	switch {
	case !found, message.Query.Get("thread_id") != discordThread(earlier):
		return discordError(http.StatusNotFound, 10008)
	case archived:
		return discordError(http.StatusBadRequest, 50083)
	}
	message.Number, message.ReplyTo, message.Topic = number, earlier.ReplyTo, earlier.Topic
	a.in.acceptEdit(number, *message)
	return answer{}
}

func discordThread(message Received) string {
	if message.Topic != "" {
		return strconv.Itoa(message.Number)
	}
	return message.Query.Get("thread_id")
}

// pinged lists the mentions in the content that are allowed. Without allowed_mentions, all are.
func (c discordCall) pinged() (pinged []string) {
	for _, match := range discordPing.FindAllStringSubmatch(c.Content, -1) {
		if c.Mentions == nil || len(c.Mentions.Parse) > 0 || slices.Contains(slices.Concat(c.Mentions.Users, c.Mentions.Roles), match[1]) {
			pinged = append(pinged, match[1]+match[2])
		}
	}
	return pinged
}

// describe gives the message object, with every field that Discord's schema requires.
func (a discordAPI) describe(request *http.Request, message Received, call discordCall) map[string]any {
	none, now, webhook := []any{}, a.in.config.Clock().Format(time.RFC3339), request.PathValue("id")
	embeds := []map[string]any{}
	for _, embed := range call.Embeds {
		if embed == nil {
			continue
		}
		embed["type"] = "rich"
		fields, _ := embed["fields"].([]any)
		for _, field := range fields {
			if field, ok := field.(map[string]any); ok {
				field["inline"] = field["inline"] == true
			}
		}
		embeds = append(embeds, embed)
	}
	described := map[string]any{
		"id": strconv.Itoa(message.Number), "channel_id": cmp.Or(discordThread(message), discordChannel(message.Name)), "webhook_id": webhook,
		"type": 0, "flags": 0, "content": call.Content, "embeds": embeds, "timestamp": now, "edited_timestamp": nil,
		"mentions": none, "mention_roles": none, "attachments": none, "components": none, "pinned": false, "mention_everyone": false, "tts": false,
		"author": map[string]any{
			"id": webhook, "username": "Bot", "bot": true, "discriminator": "0000", "public_flags": 0, "flags": 0,
			"avatar": nil, "global_name": nil, "primary_guild": nil,
		},
	}
	if request.Method == http.MethodPatch {
		described["edited_timestamp"] = now
	}
	return described
}

// token trades a code for a webhook, which has the name of the channel that was picked. A revoked one of that name works again.
func (a discordAPI) token(w http.ResponseWriter, request *http.Request) {
	if request.PostFormValue("grant_type") != "authorization_code" {
		writeJSON(w, http.StatusBadRequest, map[string]any{"error": "unsupported_grant_type"})
		return
	}
	given, refused := a.in.redeem(Discord, request)
	switch {
	case strings.Contains(refused, "client"):
		writeJSON(w, http.StatusUnauthorized, map[string]any{"error": "invalid_client"})
	case refused != "":
		writeJSON(w, http.StatusBadRequest, map[string]any{"error": "invalid_grant"})
	default:
		name := cmp.Or(given.channel, "general")
		a.in.Fix(name)
		// Each approval makes another webhook.
		id := discordWebhookID(request.PostFormValue("code"))
		address := strings.Replace(a.in.DiscordURL(name), "/"+discordWebhookID(name)+"/", "/"+id+"/", 1)
		writeJSON(w, http.StatusOK, map[string]any{
			"token_type": "Bearer", "access_token": rand.Text(), "refresh_token": rand.Text(), "expires_in": 604800, "scope": given.scope,
			"webhook": map[string]any{
				"type": 1, "id": id, "token": name, "url": address, "name": "Notify", "avatar": nil,
				"channel_id": discordChannel(name), "guild_id": discordGuild, "application_id": ClientID,
			},
		})
	}
}
