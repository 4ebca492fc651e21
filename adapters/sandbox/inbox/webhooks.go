package inbox

import (
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"notify/adapters/richtext/preview"
)

const maxBodyBytes = 1 << 20

// service is how one vendor's webhooks behave.
type service struct {
	kind Kind
	// route has the wildcard {name}. title and css are for the inbox's page.
	route, title, css string
	// serve, if set, handles the route in place of a webhook that takes one kind of request.
	serve http.HandlerFunc
	// more, if set, adds the service's other routes.
	more func(*http.ServeMux)
	// limit, if set, says how long a request came too early.
	limit func(name string, now time.Time) time.Duration
	// check returns a *refusal for a request that the vendor would not take.
	check   func(request *http.Request, body []byte) error
	read    func(body []byte) (preview.Card, error)
	succeed func(w http.ResponseWriter, request *http.Request, number int)
	fail    func(w http.ResponseWriter, answer answer)
	// malformed and revoked are the answers to an unreadable body and for a deleted webhook.
	malformed, revoked answer
}

// answer is a failure in the vendor's terms.
type answer struct {
	status int
	code   string
	// wait is in seconds.
	wait float64
}

// refusal is an answer with the reason that the vendor would not give.
type refusal struct {
	answer
	reason string
}

func (r *refusal) Error() string { return r.reason }

func (a answer) because(format string, args ...any) error {
	return &refusal{answer: a, reason: fmt.Sprintf(format, args...)}
}

func (in *Inbox) routes() http.Handler {
	mux := http.NewServeMux()
	for _, s := range in.services {
		if s.serve == nil {
			s.serve = in.webhook(s)
		}
		mux.Handle("POST "+s.route, s.serve)
		if s.more != nil {
			s.more(mux)
		}
	}
	mux.HandleFunc("GET /{$}", local(in.servePage))
	mux.HandleFunc("GET /assets/{file}", local(in.serveAsset))
	mux.HandleFunc(telegramLinkRoute, local(in.serveTelegramLink))
	mux.HandleFunc("GET /arrivals", local(in.serveArrivals))
	mux.HandleFunc("GET /mail/{number}", local(in.serveMail))
	mux.HandleFunc("GET /mail/{number}/{file}", local(in.serveAttachment))
	mux.HandleFunc("/", func(w http.ResponseWriter, request *http.Request) {
		if request.Method == http.MethodPost {
			in.noteRefusal(HTTP, errors.New("no service is at that path"))
		}
		http.NotFound(w, request)
	})
	return mux
}

func (in *Inbox) webhook(s service) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		name := request.PathValue("name")
		body, err := io.ReadAll(io.LimitReader(request.Body, maxBodyBytes+1))
		if err != nil {
			return // the sender has gone
		}
		if script := in.attempt(name); script != nil && in.play(w, request, s, script) {
			return
		}
		if message, ok := in.receive(w, request, s, name, body); ok {
			message.Name = name
			s.succeed(w, request, in.accept(message))
		}
	}
}

// receive reads a message, unless it is over the named budget or breaks the service's rules. Then it answers the request.
func (in *Inbox) receive(w http.ResponseWriter, request *http.Request, s service, budget string, body []byte) (_ Received, ok bool) {
	if wait := in.admit(s, budget); wait > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(wait.Seconds()))))
		s.fail(w, answer{status: http.StatusTooManyRequests, code: "rate_limited", wait: wait.Seconds()})
		return Received{}, false
	}
	card, err := s.inspect(request, body)
	if err != nil {
		in.noteRefusal(s.kind, err)
		answer := s.malformed
		if refused, ok := errors.AsType[*refusal](err); ok {
			answer = refused.answer
		}
		s.fail(w, answer)
		return Received{}, false
	}
	return Received{Kind: s.kind, Header: request.Header, Query: request.URL.Query(), Body: body, Text: card.Text(), card: card}, true
}

// play acts out a script and reports whether that answered the request.
func (in *Inbox) play(w http.ResponseWriter, request *http.Request, s service, script *script) bool {
	switch {
	case !in.survives(request.Context(), script):
		panic(http.ErrAbortHandler)
	case script.Revoked:
		s.fail(w, s.revoked)
	case script.Status != 0:
		if script.RetryAfter != "" {
			w.Header().Set("Retry-After", script.RetryAfter)
		}
		if script.Status/100 == 3 {
			w.Header().Set("Location", request.URL.RequestURI())
		}
		seconds, _ := strconv.ParseFloat(script.RetryAfter, 64) // a date is for the header alone
		s.fail(w, answer{status: script.Status, code: script.Code, wait: seconds})
	default:
		return false
	}
	return true
}

func (s service) inspect(request *http.Request, body []byte) (preview.Card, error) {
	if !strings.HasPrefix(request.Header.Get("Content-Type"), "application/json") || !utf8.Valid(body) || len(body) > maxBodyBytes {
		return preview.Card{}, errors.New("the body is not application/json in UTF-8 of at most 1 MiB")
	}
	if err := s.check(request, body); err != nil {
		return preview.Card{}, err
	}
	return s.read(body)
}

func failInPlainText(w http.ResponseWriter, answer answer) {
	w.WriteHeader(answer.status)
	_, _ = io.WriteString(w, answer.code)
}

// length counts in UTF-16, the stricter reading of the vendors' "characters".
func length(text string) int { return len(utf16.Encode([]rune(text))) }

func blank(text string) bool { return strings.TrimSpace(text) == "" }
