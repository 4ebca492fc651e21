package stripesim

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// object is anything that the API shows.
type object = map[string]any

// apiError is Stripe's refusal. A mistake is one that a client could have avoided by reading the documents.
type apiError struct {
	status               int
	code, param, message string
	mistake              bool
}

func mistake(param, format string, args ...any) *apiError {
	return &apiError{status: http.StatusBadRequest, param: param, message: fmt.Sprintf(format, args...), mistake: true}
}

func missing(status int, param, id string) *apiError {
	return &apiError{status: status, code: "resource_missing", param: param, message: "No such object: '" + id + "'"}
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	parseErr := r.ParseForm()
	defer s.lock()()
	s.requests = append(s.requests, r.Method+" "+r.URL.Path)
	answer := Answer{Status: http.StatusServiceUnavailable, Body: `{"error":{"type":"api_error","message":"Try again later."}}`}
	switch {
	case s.down:
	case len(s.scripted) > 0 && (s.scripted[0].Method == "" || s.scripted[0].Method == r.Method):
		if answer, s.scripted = s.scripted[0], s.scripted[1:]; answer.After {
			s.answer(r, parseErr)
		}
	default:
		answer = s.answer(r, parseErr)
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(answer.Status)
	_, _ = io.WriteString(w, answer.Body)
}

func (s *Server) answer(r *http.Request, parseErr error) Answer {
	result, refused := s.route(r, parseErr)
	if refused == nil {
		return Answer{Status: http.StatusOK, Body: string(encode(result))}
	}
	if refused.mistake {
		s.mistakes = append(s.mistakes, r.Method+" "+r.URL.Path+": "+refused.message)
	}
	stated := object{"type": "invalid_request_error", "message": refused.message}
	for name, value := range map[string]string{"code": refused.code, "param": refused.param} {
		if value != "" {
			stated[name] = value
		}
	}
	return Answer{Status: refused.status, Body: string(encode(object{"error": stated}))}
}

func encode(value any) []byte {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		panic(err) // all values are of this package's making
	}
	return data
}

func (s *Server) route(r *http.Request, parseErr error) (any, *apiError) {
	given := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	key, valid := s.keys[given]
	collection, id, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/v1/"), "/")
	writes := r.Method != http.MethodGet
	switch {
	case !valid:
		return nil, &apiError{status: http.StatusUnauthorized, message: "Invalid API Key provided: " + given}
	case parseErr != nil || r.Method == http.MethodPost && r.Header.Get("Content-Type") != "application/x-www-form-urlencoded":
		return nil, mistake("", "The request is not form-encoded")
	case r.Header.Get("Stripe-Version") == "":
		return nil, mistake("", "The request pins no API version")
	case key.rights != nil && !slices.Contains(key.rights, collection+":write") && (writes || !slices.Contains(key.rights, collection+":read")):
		return nil, &apiError{status: http.StatusForbidden, message: "The provided key '" + given + "' lacks the permission for this endpoint."}
	}
	a := key.account
	switch {
	case collection == "webhook_endpoints":
		return a.serveEndpoints(r.Method, id, r.Form)
	case !writes && collection == "events" && id == "":
		return a.listEvents(r.Form)
	case !writes && collection == "refunds" && id == "":
		others := func(refund object) bool { return r.Form.Has("charge") && refund["charge"] != r.Form.Get("charge") }
		return paginate(slices.DeleteFunc(slices.Clone(a.refunds), others), r.Form, "charge")
	case !writes && id != "" && slices.Contains([]string{"payment_intents", "charges", "refunds", "disputes"}, collection):
		if found := a.objects[id]; found != nil && found["object"] == strings.TrimSuffix(collection, "s") {
			return found, allowOnly(r.Form)
		}
		return nil, missing(http.StatusNotFound, "id", id)
	}
	return nil, &apiError{status: http.StatusNotFound, message: "Unrecognized request URL", mistake: true}
}

func allowOnly(form url.Values, names ...string) *apiError {
	for name := range form {
		if !slices.Contains(names, name) {
			return mistake(name, "Received unknown parameter: %s", name)
		}
	}
	return nil
}

// paginate takes rows oldest first, and gives a page of them newest first, in whichever direction it is asked.
func paginate(rows []object, form url.Values, filters ...string) (any, *apiError) {
	if refused := allowOnly(form, append(filters, "limit", "starting_after", "ending_before")...); refused != nil {
		return nil, refused
	}
	limit := 10
	if form.Has("limit") {
		if limit, _ = strconv.Atoi(form.Get("limit")); limit < 1 || limit > 100 {
			return nil, mistake("limit", "The limit must be from 1 to 100")
		}
	}
	if form.Has("starting_after") && form.Has("ending_before") {
		return nil, mistake("", "Only one of starting_after and ending_before may be given")
	}
	if cursor := form.Get("starting_after") + form.Get("ending_before"); cursor != "" {
		at := slices.IndexFunc(rows, func(row object) bool { return row["id"] == cursor })
		switch {
		case at < 0:
			return nil, missing(http.StatusBadRequest, "", cursor)
		case form.Has("ending_before"):
			rows = rows[at+1:]
		default:
			rows = rows[:at]
		}
	}
	page := append([]object{}, rows[max(len(rows)-limit, 0):]...)
	if form.Has("ending_before") {
		copy(page, rows)
	}
	slices.Reverse(page)
	return object{"object": "list", "data": page, "has_more": len(rows) > limit}, nil
}
