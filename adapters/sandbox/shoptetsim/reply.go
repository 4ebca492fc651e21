package shoptetsim

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// object is a JSON object on its way out.
type object map[string]any

// withNulls adds the space-separated members as null: Shoptet sends what it has no value for.
func (o object) withNulls(members string) object {
	for member := range strings.FieldsSeq(members) {
		o[member] = nil
	}
	return o
}

// withRaw replaces members with raw JSON.
func (o object) withRaw(members map[string]string) object {
	for member, raw := range members {
		o[member] = json.RawMessage(raw)
	}
	return o
}

func orNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}

// amount writes hundredths as a decimal with two places.
func amount(hundredths int64) string {
	if hundredths < 0 {
		return "-" + amount(-hundredths)
	}
	return fmt.Sprintf("%d.%02d", hundredths/100, hundredths%100)
}

func quantity(count int) string { return strconv.Itoa(count) + ".000" }

type apiError struct {
	Code     string `json:"errorCode"`
	Message  string `json:"message"`
	Instance string `json:"instance"`
}

// reply is an API endpoint's answer before it is put in the envelope.
type reply struct {
	status int
	data   object
	errors []apiError
	// filling and retryAt are the bucket's headers.
	filling string
	retryAt time.Time
	// fromProxy marks an answer of the web server in front of the API, which is no JSON.
	fromProxy bool
	requestID string
	// sunset is set if the endpoint is deprecated.
	sunset time.Time
	// failure, if set, spoils the answer on its way out.
	failure *Failure
}

func found(data object) reply { return reply{status: http.StatusOK, data: data} }

func refuse(status int, code, message string) reply {
	return reply{status: status, errors: []apiError{{Code: code, Message: message, Instance: "request"}}}
}

func notFound(entity string) reply {
	return refuse(http.StatusNotFound, entity+"-not-found", "The "+entity+" was not found.")
}

func (r reply) writeTo(w http.ResponseWriter, request *http.Request) {
	if r.fromProxy {
		http.Error(w, "<html><body>"+http.StatusText(r.status)+"</body></html>", r.status)
		return
	}
	if r.filling != "" {
		w.Header().Set("X-RateLimit-Bucket-Filling", r.filling)
	}
	if !r.retryAt.IsZero() {
		w.Header().Set("Retry-After", r.retryAt.UTC().Format(http.TimeFormat))
	}
	if !r.sunset.IsZero() {
		w.Header().Set("X-Shoptet-Deprecated", "true")
		w.Header().Set("Sunset", r.sunset.UTC().Format(http.TimeFormat))
	}
	requestID := cmp.Or(r.requestID, newGUID())
	w.Header().Set("X-Request-ID", requestID)
	body := object{"data": r.data, "errors": r.errors, "metadata": object{"requestId": requestID}}
	if r.failure != nil {
		r.failure.spoil(w, request, body)
		return
	}
	writeJSON(w, r.status, body)
}

func writeJSON(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only if the caller has gone
}

// listing describes a paged list.
type listing struct {
	member              string
	perPage, maxPerPage int
}

// paged answers with the page of items that the request asks for.
func paged[T any](r *http.Request, list listing, items []T, render func(T) object) reply {
	page, pageOK := positive(r, "page", 1)
	size, sizeOK := positive(r, "itemsPerPage", list.perPage)
	if !pageOK || !sizeOK {
		return refuse(http.StatusBadRequest, "invalid-parameter", "Paging parameters must be positive integers.")
	}
	size = min(size, list.maxPerPage)
	pages := (len(items) + size - 1) / size
	if page > max(pages, 1) {
		return refuse(http.StatusNotFound, "page-not-found", fmt.Sprintf("Page not found, max page is %d.", pages))
	}
	shown := []object{}
	for _, item := range items[(page-1)*size : min(page*size, len(items))] {
		shown = append(shown, render(item))
	}
	return found(object{list.member: shown, "paginator": object{
		"totalCount": len(items), "page": page, "pageCount": pages, "itemsOnPage": len(shown), "itemsPerPage": size,
	}})
}

func positive(r *http.Request, parameter string, fallback int) (int, bool) {
	text := r.URL.Query().Get(parameter)
	if text == "" {
		return fallback, true
	}
	number, err := strconv.Atoi(text)
	return number, err == nil && number > 0
}

// period is a filter by time. A zero end is open, and a missing time passes no filter.
type period struct{ from, to time.Time }

func periodOf(r *http.Request, fromParameter, toParameter string) (period, bool) {
	from, fromOK := timeParameter(r, fromParameter)
	to, toOK := timeParameter(r, toParameter)
	return period{from, to}, fromOK && toOK
}

func timeParameter(r *http.Request, parameter string) (time.Time, bool) {
	text := r.URL.Query().Get(parameter)
	at, err := time.Parse(timeLayout, text)
	return at, text == "" || err == nil
}

func (p period) holds(at time.Time) bool {
	if p.from.IsZero() && p.to.IsZero() {
		return true
	}
	return !at.IsZero() && !at.Before(p.from) && (p.to.IsZero() || !at.After(p.to))
}

func badTime() reply {
	return refuse(http.StatusBadRequest, "invalid-parameter", "A time must look like 2017-12-12T22:08:01+0100.")
}
