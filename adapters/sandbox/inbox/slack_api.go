package inbox

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"notify/adapters/channel/slack/card"
	"notify/domain/lazyregexp"
)

const (
	slackTokenPrefix = "xoxb-sandbox-"
	// slackEpoch begins every message's ts, which ends in its Number.
	slackEpoch = "1700000000."
)

var slackPing = lazyregexp.New(`<[@!]([^>]+)>`)

// slackAPI is the Web API. A message's Name, and the name that a Script takes, is its channel's.
type slackAPI struct {
	in *Inbox
	// posts are limited for each channel, and updates for each token.
	posts, updates service
}

func (in *Inbox) routeSlackAPI(mux *http.ServeMux) {
	api := slackAPI{in: in, posts: service{
		kind: Slack, limit: slackLimit(), check: checkSlack, read: card.Read, fail: failAsSlack,
		malformed: slackError("invalid_json"), revoked: slackError("token_revoked"),
	}}
	api.updates = api.posts
	api.updates.limit, api.updates.check = windowLimit(window{50, time.Minute}), checkSlackUpdate
	mux.HandleFunc("POST /slack/api/chat.postMessage", func(w http.ResponseWriter, r *http.Request) { api.serve(w, r, false) })
	mux.HandleFunc("POST /slack/api/chat.update", func(w http.ResponseWriter, r *http.Request) { api.serve(w, r, true) })
	mux.HandleFunc("/slack/api/conversations.list", api.list)
	mux.HandleFunc("POST /slack/api/oauth.v2.access", api.access)
	mux.HandleFunc("/oauth/v2/authorize", in.approval(Slack, "Slack"))
}

func slackError(code string) answer { return answer{status: http.StatusOK, code: code} }

// failAsSlack gives the Web API's status 200 to what a webhook would refuse with 400.
func failAsSlack(w http.ResponseWriter, failure answer) {
	switch failure.status {
	case http.StatusBadRequest:
		failure.status = http.StatusOK
	case http.StatusTooManyRequests:
		failure.code = "ratelimited"
	}
	problem := map[string]any{"ok": false}
	if failure.code != "" {
		problem["error"] = failure.code
	}
	writeJSON(w, failure.status, problem)
}

// slackCall is what a post and an update say about where they go.
type slackCall struct {
	Channel, TS, Text string
	Thread            string `json:"thread_ts"`
	Broadcast         bool   `json:"reply_broadcast"`
}

// serve takes a post or an update. Like Slack, it cannot tell a repeat from a new message.
func (a slackAPI) serve(w http.ResponseWriter, request *http.Request, editing bool) {
	body, err := io.ReadAll(io.LimitReader(request.Body, maxBodyBytes+1))
	if err != nil {
		return // the sender has gone
	}
	var call slackCall
	_ = json.Unmarshal(body, &call) // it then names no channel
	place := a.room(call.Channel, editing)
	token, refused := a.authenticate(request)
	s, budget := a.posts, place.name
	if editing {
		s, budget = a.updates, token
	}
	if script := a.in.attempt(place.name); script != nil && a.in.play(w, request, s, script) {
		return
	}
	earlier, lost := a.earlier(place, call, editing)
	if code := cmp.Or(refused, place.refusal(), lost); code != "" {
		s.fail(w, slackError(code))
		return
	}
	message, ok := a.in.receive(w, request, s, budget, body)
	if !ok {
		return
	}
	message.Name = place.name
	for _, ping := range slackPing.FindAllStringSubmatch(call.Text, -1) {
		message.Pinged = append(message.Pinged, strings.TrimPrefix(ping[1], "subteam^"))
	}
	number := earlier.Number
	if editing {
		message.ReplyTo = earlier.ReplyTo
		a.in.acceptEdit(number, message)
	} else {
		message.ReplyTo, message.Broadcast = earlier.Number, call.Broadcast && earlier.Number != 0
		number = a.in.accept(message)
	}
	writeJSON(w, http.StatusOK, map[string]any{"ok": true, "channel": roomID(place.name), "ts": fmt.Sprintf("%s%06d", slackEpoch, number)})
}

func (a slackAPI) authenticate(request *http.Request) (token, refused string) {
	token, _ = strings.CutPrefix(request.Header.Get("Authorization"), "Bearer ")
	a.in.chats.with(func() {
		switch {
		case token == "":
			refused = "not_authed"
		case !strings.HasPrefix(token, slackTokenPrefix):
			refused = "invalid_auth"
		case a.in.chats.revoked[token]:
			refused = "token_revoked"
		}
	})
	return token, refused
}

// room finds a channel by its id or, for a post, by its name.
func (a slackAPI) room(channel string, editing bool) (found room) {
	a.in.chats.with(func() {
		if found = a.in.chats.rooms[channel]; found.name == "" && !editing {
			found = a.in.chats.rooms[roomID(strings.TrimPrefix(channel, "#"))]
		}
	})
	return found
}

func (r room) refusal() string {
	switch {
	case r.name == "":
		return "channel_not_found"
	case r.uninvited:
		return "not_in_channel"
	case r.archived:
		return "is_archived"
	}
	return ""
}

// earlier returns the message that a call edits or answers, if any, or else why it cannot.
func (a slackAPI) earlier(place room, call slackCall, editing bool) (_ Received, refused string) {
	ts := call.Thread
	if editing {
		ts = call.TS
	} else if ts == "" {
		return Received{}, ""
	}
	number, _ := strconv.Atoi(strings.TrimPrefix(ts, slackEpoch)) // no message has the number 0
	message, found := a.in.messageIn(Slack, place.name, number)
	var locked bool
	a.in.chats.with(func() { locked = a.in.chats.locked[number] })
	switch {
	case editing && !found:
		refused = "message_not_found"
	case editing:
	case !found, message.ReplyTo != 0:
		refused = "cannot_reply_to_message"
	case locked:
		refused = "restricted_action_thread_locked"
	}
	return message, refused
}

func checkSlackUpdate(request *http.Request, body []byte) error {
	var call slackCall
	if err := json.Unmarshal(body, &call); err != nil {
		return err
	}
	if len(call.Text) > 4000 {
		return slackError("msg_too_long").because("the edit's text has %d bytes", len(call.Text))
	}
	if call.Broadcast {
		return slackError("no_dual_broadcast_content_update").because("an edit cannot broadcast and change the content")
	}
	return checkSlack(request, body)
}
