package inbox

import (
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	look "notify/templates/preview"
)

// Each column holds the latest shownPerKind threads, and all but openPerKind of them are folded to a line.
const (
	shownPerKind = 20
	openPerKind  = 1
)

//go:embed page
var pageFiles embed.FS

var page = sync.OnceValue(func() *template.Template { return template.Must(template.ParseFS(pageFiles, "page/page.html")) })

type column struct {
	Kind    Kind
	Title   string
	Entries []entry
}

// local refuses other host names, against DNS rebinding: mail here can hold sign-in links.
func local(serve http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		if host, _, _ := net.SplitHostPort(request.Host); host != "127.0.0.1" && host != "localhost" {
			http.Error(w, "Open the inbox at 127.0.0.1 or localhost.", http.StatusMisdirectedRequest)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'")
		w.Header().Set("Cache-Control", "no-store")
		serve(w, request)
	}
}

func (in *Inbox) servePage(w http.ResponseWriter, _ *http.Request) {
	threads, _ := in.threads()
	var columns []column
	for _, s := range in.services {
		columns = append(columns, column{Kind: s.kind, Title: s.title})
	}
	columns = slices.Insert(columns, len(columns)-1, column{Kind: Email, Title: "Email"})
	latest := 0
	for _, thread := range threads {
		latest = max(latest, thread.Latest)
		c := &columns[slices.IndexFunc(columns, func(c column) bool { return c.Kind == thread.Kind })]
		c.Entries = append(c.Entries, thread)
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	// It fails only if the browser has gone.
	_ = page().Execute(w, map[string]any{"Columns": columns, "Latest": latest, "Shown": shownPerKind, "Zone": in.config.Zone})
}

func (in *Inbox) serveAsset(w http.ResponseWriter, request *http.Request) {
	if file := request.PathValue("file"); file != "preview.css" {
		http.ServeFileFS(w, request, pageFiles, "page/"+file)
		return
	}
	w.Header().Set("Content-Type", "text/css; charset=utf-8")
	_, _ = io.WriteString(w, look.CSS)
	for _, s := range in.services {
		_, _ = io.WriteString(w, s.css)
	}
}

// serveArrivals streams, as server-sent events, each thread that has a message after the given number or that changes.
func (in *Inbox) serveArrivals(w http.ResponseWriter, request *http.Request) {
	after, _ := strconv.Atoi(cmp.Or(request.Header.Get("Last-Event-ID"), request.FormValue("after"))) // none means all
	w.Header().Set("Content-Type", "text/event-stream")
	sent := map[int]int{} // the changes that the page has seen of each thread
	for {
		threads, changed := in.threads()
		for _, thread := range slices.Backward(threads) {
			fresh := thread.Latest > after
			if !fresh && thread.changes() == sent[thread.Number] {
				continue
			}
			after, sent[thread.Number], thread.Open = max(after, thread.Latest), thread.changes(), true
			var fragment strings.Builder
			if page().ExecuteTemplate(&fragment, "entry", thread) != nil {
				return
			}
			event, _ := json.Marshal(map[string]any{"kind": thread.Kind, "number": thread.Number, "fresh": fresh, "html": fragment.String()}) // these always encode
			_, _ = fmt.Fprintf(w, "id: %d\ndata: %s\n\n", after, event)
		}
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-changed:
		case <-request.Context().Done():
			return
		}
	}
}

// serveMail shows a mail's own HTML, which may style itself and do nothing else.
func (in *Inbox) serveMail(w http.ResponseWriter, request *http.Request) {
	mail, found := in.mailAt(request)
	if !found {
		http.NotFound(w, request)
		return
	}
	w.Header().Set("Content-Security-Policy",
		"default-src 'none'; style-src 'unsafe-inline'; sandbox allow-same-origin allow-popups allow-popups-to-escape-sandbox")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = io.WriteString(w, mail.HTML)
}

func (in *Inbox) serveAttachment(w http.ResponseWriter, request *http.Request) {
	mail, _ := in.mailAt(request)
	at := slices.IndexFunc(mail.Attachments, func(file Attachment) bool { return file.Name == request.PathValue("file") })
	if at < 0 {
		http.NotFound(w, request)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", "attachment")
	_, _ = w.Write(mail.Attachments[at].Content)
}

func (in *Inbox) mailAt(request *http.Request) (Received, bool) {
	messages, _ := in.snapshot()
	for _, message := range messages {
		if message.Kind == Email && strconv.Itoa(message.Number) == request.PathValue("number") {
			return message, true
		}
	}
	return Received{}, false
}
