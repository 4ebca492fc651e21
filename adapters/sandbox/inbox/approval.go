package inbox

import (
	"context"
	"crypto/rand"
	"html/template"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"
)

// The credentials of the sandbox's apps at Slack and Discord, for NOTIFY_SLACK_CLIENT_ID and the like.
const (
	ClientID     = "1000000000000000001"
	ClientSecret = "sandbox-client-secret"
)

const codeLife = 10 * time.Minute

var approvalPage = sync.OnceValue(func() *template.Template { return template.Must(template.ParseFS(pageFiles, "page/approval.html")) })

// grant is an approval.
type grant struct {
	kind Kind
	// channel is the one that was picked at Discord.
	redirect, scope, channel string
	at                       time.Time
}

// approval serves a vendor's page on which an app is approved, and the answer to its form. channels, if any, are to pick from.
func (in *Inbox) approval(kind Kind, title string, channels ...string) http.HandlerFunc {
	return local(func(w http.ResponseWriter, request *http.Request) {
		asked := request.URL.Query()
		back, err := url.Parse(asked.Get("redirect_uri"))
		if err != nil || back.Hostname() != "127.0.0.1" && back.Hostname() != "localhost" || asked.Get("client_id") != ClientID ||
			asked.Get("scope") == "" || kind == Discord && asked.Get("response_type") != "code" {
			http.Error(w, "The sandbox needs its own client_id, a scope, and a redirect_uri on this computer.", http.StatusBadRequest)
			return
		}
		if request.Method != http.MethodPost {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			// It fails only if the browser has gone.
			_ = approvalPage().Execute(w, map[string]any{"Kind": kind, "Title": title, "Scope": asked.Get("scope"), "Channels": channels})
			return
		}
		answer := back.Query()
		answer.Set("state", asked.Get("state"))
		if request.PostFormValue("answer") == "allow" {
			code := rand.Text()
			given := grant{kind, asked.Get("redirect_uri"), asked.Get("scope"), request.PostFormValue("channel"), in.config.Clock()}
			in.chats.with(func() { in.chats.grants[code] = given })
			answer.Set("code", code)
		} else {
			answer.Set("error", "access_denied")
		}
		back.RawQuery = answer.Encode()
		http.Redirect(w, request, back.String(), http.StatusSeeOther)
	})
}

// redeem uses a code up. If it is refused, the reason is in Slack's words.
func (in *Inbox) redeem(kind Kind, request *http.Request) (given grant, refused string) {
	id, secret, basic := request.BasicAuth()
	if !basic {
		id, secret = request.PostFormValue("client_id"), request.PostFormValue("client_secret")
	}
	switch {
	case id != ClientID:
		return grant{}, "invalid_client_id"
	case secret != ClientSecret:
		return grant{}, "bad_client_secret"
	}
	code := request.PostFormValue("code")
	in.chats.with(func() {
		given = in.chats.grants[code]
		delete(in.chats.grants, code)
	})
	switch {
	case given.kind != kind, in.config.Clock().Sub(given.at) > codeLife:
		return grant{}, "invalid_code"
	case given.redirect != request.PostFormValue("redirect_uri"):
		return grant{}, "bad_redirect_uri"
	}
	return given, ""
}

// Approve plays an owner who allows what the page at authorizeURL asks, and returns where their browser is sent. channel is for Discord.
func Approve(ctx context.Context, authorizeURL, channel string) (*url.URL, error) {
	form := url.Values{"answer": {"allow"}, "channel": {channel}}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, authorizeURL, strings.NewReader(form.Encode()))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return response.Location()
}
