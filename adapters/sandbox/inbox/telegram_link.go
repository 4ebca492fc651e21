package inbox

import (
	"html/template"
	"net/http"
	"strings"
	"sync"
)

const telegramLinkRoute = "/telegram-link/{id}/" + TelegramBotName

var telegramLinkPage = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(pageFiles, "page/telegram_link.html"))
})

// TelegramLinkURL stands in for https://t.me in links to the bot with the token, so that a browser can open them.
func (in *Inbox) TelegramLinkURL(token string) string {
	id, _, _ := strings.Cut(token, ":")
	in.telegram.mu.Lock()
	defer in.telegram.mu.Unlock()
	in.telegram.bot(token)
	return in.webURL + "/telegram-link/" + id
}

// serveTelegramLink is the page of such a link. Its button does what Start does in Telegram.
func (in *Inbox) serveTelegramLink(w http.ResponseWriter, request *http.Request) {
	var token string
	in.telegram.mu.Lock()
	for known := range in.telegram.bots {
		if strings.HasPrefix(known, request.PathValue("id")+":") {
			token = known
		}
	}
	in.telegram.mu.Unlock()
	if token == "" {
		http.NotFound(w, request)
		return
	}
	group, started := request.URL.Query().Has("startgroup"), request.Method == http.MethodPost
	if started {
		name := "phone"
		if group {
			name = "team"
		}
		if _, err := in.OpenTelegramLink(request.Context(), token, in.webURL+request.URL.RequestURI(), name); err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
			return
		}
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	// It fails only if the browser has gone.
	_ = telegramLinkPage().Execute(w, map[string]any{"Bot": TelegramBotName, "Group": group, "Started": started})
}
