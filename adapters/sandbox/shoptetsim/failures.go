package shoptetsim

import (
	"cmp"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"
)

const maintenancePath = "/maintenance"

// Shape is the form that a Failure takes.
type Shape int

// The shapes.
const (
	// Refusal is Shoptet's own well-formed error.
	Refusal Shape = iota
	// HTMLPage is a maintenance or firewall page.
	HTMLPage
	// Redirect leads to an HTML page.
	Redirect
	// CutJSON is the first half of the real answer.
	CutJSON
	// EmptyBody is a status and nothing more.
	EmptyBody
	// Stale is a good answer that shows each order as it was before its last change, with the changeTime of then.
	Stale
	// Cutoff closes the connection without an answer.
	Cutoff
	// Silence is a Cutoff that waits until Fix, or until the caller gives up.
	Silence
)

// Failure is a scripted answer in place of the real one.
type Failure struct {
	// Endpoint is named like "GET /api/orders/{code}". Empty: any but AccessTokenEndpoint.
	Endpoint string
	Shape    Shape
	// Status is needed for a Refusal. Zero: 302 for a Redirect, otherwise 200.
	Status int
	// Code is a Refusal's errorCode. Empty: made from the status.
	Code string
	// RetryAfter, if set, is sent with a Refusal as an HTTP date.
	RetryAfter time.Time
	// Times is how many requests fail. Zero: all, until Fix.
	Times int

	fixed <-chan struct{}
}

// Fail makes API requests fail. Of several failures that fit a request, the earliest applies.
func (s *Shop) Fail(failure Failure) {
	defer s.write()()
	if s.script.fixed == nil {
		s.script.fixed = make(chan struct{})
	}
	failure.fixed = s.script.fixed
	s.script.failures = append(s.script.failures, failure)
}

// Fix forgets every scripted Failure.
func (s *Shop) Fix() {
	defer s.write()()
	if s.script.fixed != nil {
		close(s.script.fixed)
	}
	s.script.failures, s.script.fixed = nil, nil
}

func (s *script) takeFailure(endpoint string) (Failure, bool) {
	i := slices.IndexFunc(s.failures, func(f Failure) bool {
		return f.Endpoint == endpoint || (f.Endpoint == "" && endpoint != AccessTokenEndpoint)
	})
	if i < 0 {
		return Failure{}, false
	}
	failure := s.failures[i]
	s.failures[i].Times--
	if failure.Times == 1 {
		s.failures = slices.Delete(s.failures, i, i+1)
	}
	return failure, true
}

func (f Failure) errorCode() string {
	return cmp.Or(f.Code, strings.ReplaceAll(strings.ToLower(http.StatusText(f.Status)), " ", "-"))
}

func (f Failure) refusal() reply {
	answer := refuse(f.Status, f.errorCode(), http.StatusText(f.Status))
	answer.retryAt = f.RetryAfter
	return answer
}

// spoil answers in the failure's shape, where body would have been right.
func (f Failure) spoil(w http.ResponseWriter, r *http.Request, body object) {
	status := cmp.Or(f.Status, http.StatusOK)
	switch f.Shape {
	case HTMLPage:
		writePage(w, status)
	case Redirect:
		http.Redirect(w, r, maintenancePath, cmp.Or(f.Status, http.StatusFound))
	case CutJSON:
		whole := mustEncode(body)
		w.Header().Set("Content-Type", "application/json; charset=utf-8")
		w.WriteHeader(status)
		_, _ = w.Write(whole[:len(whole)/2]) // fails only if the caller has gone
	case EmptyBody:
		w.WriteHeader(status)
	case Silence:
		select {
		case <-f.fixed:
		case <-r.Context().Done():
		}
		panic(http.ErrAbortHandler)
	default:
		panic(http.ErrAbortHandler)
	}
}

func writePage(w http.ResponseWriter, status int) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = io.WriteString(w, "<!DOCTYPE html><html><body><h1>Probíhá údržba</h1></body></html>") // fails only if the caller has gone
}
