package inbox

import (
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"notify/adapters/channel/teams/card"
)

// Teams is the service of workflows' webhooks.
const Teams Kind = "teams"

const teamsRoute = "/powerautomate/automations/direct/workflows/{name}/triggers/manual/paths/invoke"

// TeamsURL returns the URL of a workflow's webhook.
func (in *Inbox) TeamsURL(name string) string {
	return in.webURL + strings.Replace(teamsRoute, "{name}", url.PathEscape(name), 1) +
		"?api-version=1&sp=%2Ftriggers%2Fmanual%2Frun&sv=1.0&sig=" + url.QueryEscape(name)
}

// teamsService refuses at once what a real workflow would accept and then fail to post.
func teamsService() service {
	return service{
		kind: Teams, route: teamsRoute, title: "Teams", css: card.CSS, limit: windowLimit(window{4, time.Second}, window{25, 300 * time.Second}),
		check: checkTeams, read: card.Read,
		succeed: func(w http.ResponseWriter, _ *http.Request, _ int) { w.WriteHeader(http.StatusAccepted) },
		fail: func(w http.ResponseWriter, answer answer) {
			writeJSON(w, answer.status, map[string]any{"error": map[string]string{"code": answer.code, "message": http.StatusText(answer.status)}})
		},
		malformed: answer{status: http.StatusBadRequest, code: "InvalidRequestContent"},
		revoked:   answer{status: http.StatusBadRequest, code: "WorkflowTriggerIsNotEnabled"},
	}
}

type teamsElement struct {
	Type, Text, Title             string
	Body, Items, Inlines, Actions []teamsElement
}

func checkTeams(request *http.Request, body []byte) error {
	if request.URL.Query().Get("sig") != request.PathValue("name") || request.Header.Get("Authorization") != "" {
		return answer{status: http.StatusUnauthorized, code: "AuthorizationFailed"}.because("the signature is wrong, or there is an Authorization header")
	}
	var message struct {
		Type        string
		Attachments []struct {
			ContentType string
			Content     teamsElement
		}
	}
	if err := json.Unmarshal(body, &message); err != nil {
		return err
	}
	invalid := answer{status: http.StatusBadRequest, code: "TriggerInputSchemaMismatch"}
	if message.Type != "message" || len(message.Attachments) == 0 {
		return invalid.because("it is no message with attachments")
	}
	// A request of 24,453 bytes is reported to have passed 28 KB once the workflow had added to it.
	if len(body) > 20<<10 {
		return answer{status: http.StatusRequestEntityTooLarge, code: "RequestEntityTooLarge"}.because("it has %d bytes", len(body))
	}
	for _, attached := range message.Attachments {
		if attached.ContentType != "application/vnd.microsoft.card.adaptive" || attached.Content.Type != "AdaptiveCard" {
			return invalid.because("an attachment is no Adaptive Card")
		}
		if mistake := attached.Content.mistake(); mistake != "" {
			return invalid.because("%s", mistake)
		}
	}
	return nil
}

// mistake also names what Teams would show otherwise than it was sent.
func (e teamsElement) mistake() string {
	children := slices.Concat(e.Body, e.Items, e.Inlines, e.Actions)
	switch e.Type {
	case "AdaptiveCard", "Container", "RichTextBlock":
		if len(children) == 0 {
			return "a " + e.Type + " is empty"
		}
	case "TextRun", "Action.OpenUrl":
		if text := e.Text + e.Title; text == "" || strings.Contains(text, "{{") {
			return "a " + e.Type + " is empty, or would be evaluated"
		}
	default:
		return "a " + e.Type + " is unknown, or would read Markdown"
	}
	for _, child := range children {
		if mistake := child.mistake(); mistake != "" {
			return mistake
		}
	}
	return ""
}
