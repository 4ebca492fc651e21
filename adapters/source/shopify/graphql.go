package shopify

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/domain"
)

// object is a JSON object to be written.
type object = map[string]any

// operation is a query or mutation of one field.
type operation struct {
	field string
	// scope is the one that the field needs, if any.
	scope string
	text  string
	// plain, if set, asks for the least that will do. It is sent if Shopify declines text: one denied
	// field that cannot be null takes the whole answer with it, and a later version of the API may lack one.
	plain string
}

type reply struct {
	Data   map[string]json.RawMessage `json:"data"`
	Errors inbound.List[replyError]   `json:"errors"`
}

type replyError struct {
	Message    string         `json:"message"`
	Path       []inbound.Text `json:"path"`
	Extensions struct {
		Code string `json:"code"`
	} `json:"extensions"`
}

// passingCodes are those of errors that say nothing against the query.
var passingCodes = []string{"INTERNAL_SERVER_ERROR", "TIMEOUT", "SERVICE_UNAVAILABLE", "SHOP_INACTIVE", "THROTTLED"}

// answer is the value of an operation's field.
type answer[T any] struct {
	value T
	// null says that there is no such thing.
	null bool
	// denied names what the app lacks for the parts that were left out or, with FaultMissingRight, for the whole.
	denied lacks
}

// unanswered is the error for a well-formed reply that has nothing for the field. It may pass, so what Notify needs is asked for again.
type unanswered struct{ error }

func (u unanswered) Unwrap() error { return u.error }

// notUnderstood reports whether Shopify has refused a query, or left it unanswered. No owner could mend that.
func notUnderstood(err error) bool {
	return errors.As(err, &unanswered{}) || remote.FaultOf(err) == domain.FaultSourceRefused
}

// unlessDeclined is for a call that Notify can do without.
func unlessDeclined(err error) error {
	if remote.Declined(err) || notUnderstood(err) {
		return nil
	}
	return err
}

// ask sends an operation, and its plain form if it has to.
func ask[T any](ctx context.Context, s *session, op operation, variables object) (answer[T], error) {
	got, err := askOnce[T](ctx, s, op, op.text, variables)
	if op.plain != "" && remote.Declined(err) {
		return askOnce[T](ctx, s, op, op.plain, variables)
	}
	return got, err
}

func askOnce[T any](ctx context.Context, s *session, op operation, text string, variables object) (got answer[T], err error) {
	request := object{"query": text}
	if variables != nil {
		request["variables"] = variables
	}
	body, err := json.Marshal(request)
	if err != nil {
		return got, err
	}
	response, err := s.postQuery(ctx, body)
	if err != nil {
		return got, err
	}
	value, denied, err := op.read(response)
	if err != nil {
		return answer[T]{denied: denied}, err
	}
	// The wrapper lets a list be read as forgivingly as an object.
	wrapped, err := inbound.Decode[struct{ Value T }](slices.Concat([]byte(`{"value":`), value, []byte("}")))
	if err != nil {
		return got, remote.Unreadable(op.field)
	}
	return answer[T]{value: wrapped.Value, null: isNull(value), denied: denied}, nil
}

func isNull(value json.RawMessage) bool { return value == nil || string(value) == "null" }

// read finds the operation's value in a response. Most failures come with the status 200.
func (op operation) read(response remote.Response) (value json.RawMessage, denied lacks, err error) {
	sent, notJSON := inbound.Decode[reply](response.Body)
	switch status := response.Status; {
	case status == http.StatusUnauthorized && notJSON == nil:
		return nil, nil, remote.Fail(domain.FaultTokenRefused, "remote.call", op.field, remote.Status(status, ""))
	case status == http.StatusForbidden && notJSON == nil:
		denied = lacks{op.lack(replyError{}, false)}
		return nil, denied, denied.err()
	case status != http.StatusOK:
		return nil, nil, unavailable(op.field, status)
	}
	value = sent.Data[op.field]
	for failure := range sent.Errors.All() {
		code := failure.Extensions.Code
		switch {
		case failure.isDenial():
			denied = denied.with(op.lack(failure, !isNull(value)))
		case slices.Contains(passingCodes, code) || strings.HasPrefix(failure.Message, "Internal error"):
			detail := domain.Because("remote.call", op.field, remote.Status(response.Status, code))
			return nil, nil, &domain.SourceError{Fault: domain.FaultSourceDown, Detail: detail, ServerError: true}
		default:
			err = cmp.Or(err, remote.Fail(domain.FaultSourceRefused, "remote.call", op.field, remote.Status(response.Status, code)))
		}
	}
	switch {
	case err != nil:
		return nil, nil, err
	case isNull(value) && len(denied) > 0:
		return nil, denied, denied.err()
	case value == nil && sent.Data != nil:
		return nil, nil, unanswered{remote.Unreadable(op.field)}
	case value == nil:
		return nil, nil, remote.Unreadable(op.field)
	}
	return value, denied, nil
}

// throttling reports whether a query was turned away for its cost, and how long
// the points that it lacked take to come back. That is zero if the response does not say.
func throttling(response remote.Response) (wait time.Duration, throttled bool) {
	throttled = response.Status == http.StatusTooManyRequests
	if !throttled && !bytes.Contains(response.Body, []byte("THROTTLED")) {
		return 0, false
	}
	sent, _ := inbound.Decode[struct {
		Errors     inbound.List[replyError]
		Extensions struct {
			Cost struct {
				RequestedQueryCost float64
				ThrottleStatus     struct{ CurrentlyAvailable, RestoreRate float64 }
			}
		}
	}](response.Body)
	for failure := range sent.Errors.All() {
		throttled = throttled || failure.Extensions.Code == "THROTTLED"
	}
	// Shopify writes this header with a fraction.
	seconds, _ := strconv.ParseFloat(response.Header.Get("Retry-After"), 64)
	cost := sent.Extensions.Cost
	if shortfall := cost.RequestedQueryCost - cost.ThrottleStatus.CurrentlyAvailable; shortfall > 0 && cost.ThrottleStatus.RestoreRate > 0 {
		seconds = max(seconds, shortfall/cost.ThrottleStatus.RestoreRate)
	}
	if seconds > 0 {
		wait = time.Duration(min(math.Ceil(seconds), time.Hour.Seconds())) * time.Second
	}
	return wait, throttled
}

// page is one page of a connection. Nodes is nil if the answer had none.
type page[Node any] struct {
	Nodes    []Node
	PageInfo struct {
		HasNextPage bool
		EndCursor   string
	}
}

// next is the cursor of the following page, and empty on the last.
func (p page[Node]) next() string {
	if !p.PageInfo.HasNextPage {
		return ""
	}
	return p.PageInfo.EndCursor
}

// soundAfter reports whether this can be the page after a cursor. One that is not must not pass for the end of a list.
func (p page[Node]) soundAfter(cursor string) bool {
	return p.Nodes != nil && (!p.PageInfo.HasNextPage || p.next() != "" && p.next() != cursor)
}

// askPage reads a page of a list. cursor is empty for the first.
func askPage[Node any](ctx context.Context, s *session, op operation, variables object, cursor string) (page[Node], error) {
	if cursor != "" {
		variables["after"] = cursor
	}
	got, err := ask[page[Node]](ctx, s, op, variables)
	switch {
	case err != nil:
	case got.null:
		err = unanswered{remote.Unreadable(op.field)}
	case !got.value.soundAfter(cursor):
		err = remote.Unreadable(op.field)
	}
	return got.value, err
}

// first is the zero value for an empty list.
func first[T any](list []T) (value T) {
	if len(list) > 0 {
		return list[0]
	}
	return value
}
