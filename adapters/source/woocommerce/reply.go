package woocommerce

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"strings"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/domain"
	"notify/domain/lazyregexp"
)

var unknownID = lazyregexp.New(`_invalid_(\w+_)?id$`)

// reply is a site's answer to a call.
type reply struct {
	remote.Response
	// value is nil unless the answer is JSON, and code is empty unless that is an error.
	value json.RawMessage
	code  string
}

func readReply(response remote.Response) reply {
	answer := reply{Response: response, value: jsonIn(response.Body)}
	failure, err := inbound.Decode[struct {
		Code string `json:"code"`
		Data struct {
			Status inbound.Text `json:"status"`
		} `json:"data"`
	}](answer.value)
	if err != nil || failure.Code == "" {
		return answer
	}
	answer.code = failure.Code
	// Once PHP has printed a notice it can send no other status than 200, so the body's counts.
	if status, err := strconv.Atoi(string(failure.Data.Status)); err == nil && answer.Status == http.StatusOK {
		answer.Status = status
	}
	return answer
}

func (r reply) ok() bool { return r.Status/100 == 2 && r.value != nil && r.code == "" }

// misplaced reports whether the answer suggests that the API is at another path.
func (r reply) misplaced() bool {
	return r.value == nil && (r.Status == http.StatusNotFound || r.Status < http.StatusBadRequest)
}

// anonymous reports whether WooCommerce may not have seen the credentials. It names a wrong secret or scope otherwise.
func (r reply) anonymous() bool {
	return r.Status == http.StatusUnauthorized && !strings.HasSuffix(r.code, "_authentication_error")
}

// number reads a header that counts rows or pages. It is missing after a notice, and behind some proxies.
func (r reply) number(header string) (int, bool) {
	number, err := strconv.Atoi(r.Header.Get(header))
	return number, err == nil
}

// jsonIn finds the object or array that a body ends with. A byte order mark and PHP's notices may come before it.
func jsonIn(body []byte) json.RawMessage {
	const maxFalseStarts = 1000
	rest := bytes.TrimSpace(body)
	for range maxFalseStarts {
		start := bytes.IndexAny(rest, "{[")
		if start < 0 || bytes.Contains(bytes.ToLower(rest[:start]), []byte("<html")) {
			return nil
		}
		rest = rest[start:]
		var value json.RawMessage
		err := json.NewDecoder(bytes.NewReader(rest)).Decode(&value)
		syntax, malformed := errors.AsType[*json.SyntaxError](err)
		switch {
		case err == nil && len(value) == len(rest):
			return value
		case err == nil:
			rest = rest[len(value):]
		case malformed:
			rest = rest[max(syntax.Offset-1, 1):]
		default:
			return nil // it was cut off, and an empty list inside it must not pass for the answer
		}
	}
	return nil
}

// failure says what an answer that is not ok means. Only WordPress's own refusals are final.
func (s *session) failure(call call, answer reply) error {
	name, status := call.name(), remote.Status(answer.Status, answer.code)
	if target, redirected := s.site.redirectTarget(answer.Response); redirected {
		return s.site.redirectError(target)
	}
	switch {
	case answer.code == "" && (answer.Status == http.StatusUnauthorized || answer.Status == http.StatusForbidden):
		return remote.Fail(domain.FaultSourceDown, "woocommerce.blocked", status)
	case answer.misplaced():
		return remote.Fail(domain.FaultSourceDown, "woocommerce.page", name, status)
	case answer.code == "" || answer.Status/100 != 4:
		return remote.Down(name, answer.Status, answer.code)
	case answer.code == "rest_no_route":
		// WooCommerce's routes are also away for a moment while it is updated.
		return remote.Fail(domain.FaultSourceDown, "woocommerce.no_route", name)
	case unknownID.MatchString(answer.code):
		return remote.Fail(domain.FaultEntityNotFound, "remote.call", name, status)
	case answer.Status == http.StatusUnauthorized && s.proven && call.method != http.MethodGet:
		return remote.Fail(domain.FaultMissingRight, "woocommerce.read_only")
	case answer.Status == http.StatusUnauthorized && !s.proven:
		return remote.Fail(domain.FaultTokenRefused, "woocommerce.key_refused", status)
	case answer.Status == http.StatusUnauthorized || answer.Status == http.StatusForbidden:
		return remote.Fail(domain.FaultMissingRight, "woocommerce.forbidden", name)
	default:
		return remote.Fail(domain.FaultSourceRefused, "remote.call", name, status)
	}
}

// detailOf is zero for an error that is not an API's failure.
func detailOf(err error) domain.Reason {
	if failure, ok := errors.AsType[*domain.SourceError](err); ok {
		return failure.Detail
	}
	return domain.Reason{}
}

// unavailable reports whether a call that Notify can do without has failed for good.
func unavailable(err error) bool {
	return remote.Declined(err) || remote.FaultOf(err) == domain.FaultEntityNotFound || detailOf(err).Code == "woocommerce.no_route"
}

// forgiven drops the site's failure at a call that only adds to a message. A wait that it asks for is kept.
func forgiven(err error) error {
	if fault := remote.FaultOf(err); fault != "" && fault != domain.FaultSourceBusy {
		return nil
	}
	return err
}
