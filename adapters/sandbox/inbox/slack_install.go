package inbox

import (
	"crypto/rand"
	"maps"
	"net/http"
	"slices"
	"strings"
)

// slackPage is how many channels a page has at most. Slack too may give fewer than were asked for.
const slackPage = 100

// access is oauth.v2.access.
func (a slackAPI) access(w http.ResponseWriter, request *http.Request) {
	given, refused := a.in.redeem(Slack, request)
	if refused != "" {
		failAsSlack(w, slackError(refused))
		return
	}
	writeJSON(w, http.StatusOK, map[string]any{
		"ok": true, "access_token": a.in.SlackToken(rand.Text()), "token_type": "bot", "scope": given.scope,
		"bot_user_id": "U0SANDBOX", "app_id": "A0SANDBOX", "team": map[string]any{"id": "T0SANDBOX", "name": "Sandbox"},
		"authed_user": map[string]any{"id": "U0OWNER"}, "enterprise": nil, "is_enterprise_install": false,
	})
}

// list is conversations.list, in the order of the channels' ids.
func (a slackAPI) list(w http.ResponseWriter, request *http.Request) {
	if _, refused := a.authenticate(request); refused != "" {
		failAsSlack(w, slackError(refused))
		return
	}
	var rooms map[string]room
	a.in.chats.with(func() { rooms = maps.Clone(a.in.chats.rooms) })
	withPrivate, onlyOpen := strings.Contains(request.FormValue("types"), "private_channel"), request.FormValue("exclude_archived") == "true"
	channels, next := []map[string]any{}, ""
	for _, id := range slices.Sorted(maps.Keys(rooms)) {
		r := rooms[id]
		if id < request.FormValue("cursor") || r.uninvited || r.private && !withPrivate || r.archived && onlyOpen {
			continue
		}
		if len(channels) == slackPage {
			next = id
			break
		}
		channels = append(channels, map[string]any{"id": id, "name": r.name, "is_private": r.private, "is_archived": r.archived, "is_member": r.private})
	}
	writeJSON(w, http.StatusOK, map[string]any{"ok": true, "channels": channels, "response_metadata": map[string]any{"next_cursor": next}})
}
