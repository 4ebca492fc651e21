package shoptet

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/domain"
	"notify/domain/lazyregexp"
)

// lockWait is the longest that Shoptet holds the lock behind a 423.
const lockWait = 5 * time.Second

// reply is the API's envelope, with what HTTP said about it. What is no JSON object leaves the envelope empty.
type reply struct {
	Data     json.RawMessage        `json:"data"`
	Errors   inbound.List[apiError] `json:"errors"`
	Metadata struct {
		RequestID string `json:"requestId"`
	} `json:"metadata"`

	status    int
	requestID string
	retryAt   time.Time
}

type apiError struct {
	Code    string `json:"errorCode"`
	Message string `json:"message"`
}

var requestIDShape = lazyregexp.New(`^[\w.:/+=-]{1,128}$`)

func replyTo(r remote.Response) reply {
	answer, err := inbound.Decode[reply](r.Body)
	if err != nil {
		answer = reply{}
	}
	answer.status = r.Status
	if id := cmp.Or(answer.Metadata.RequestID, r.Header.Get("X-Request-ID")); requestIDShape.MatchString(id) {
		answer.requestID = id
	}
	return answer
}

func (r reply) succeeded() bool { return r.status/100 == 2 && r.Data != nil }

func (r reply) code() string { return r.Errors.First().Code }

// refused reports whether Shoptet itself said no: in its envelope, with a code and a status that fits it.
// Any other failure may come from a server in front of the API or from maintenance, and may pass.
func (r reply) refused() bool {
	switch code := r.code(); {
	case code == "" || r.status/100 != 4 || r.status == http.StatusRequestTimeout:
		return false
	case code == "page-not-found":
		return true
	case strings.HasSuffix(code, "not-found"):
		return r.status == http.StatusNotFound
	case strings.Contains(code, "-token"):
		return r.status <= http.StatusForbidden
	default:
		return true
	}
}

func (r reply) says(phrase string) bool {
	for e := range r.Errors.All() {
		if strings.Contains(strings.ToLower(e.Message), phrase) {
			return true
		}
	}
	return false
}

func (r reply) notApproved() bool { return r.refused() && r.says("installation is not approved") }

// rejectsToken reports whether another token might be accepted.
func (r reply) rejectsToken() bool {
	return r.refused() && !r.notApproved() && (r.status == http.StatusUnauthorized || r.code() == "invalid-token" || r.code() == "expired-token")
}

func (r reply) lacksRight() bool {
	return r.code() == "invalid-token-no-rights" || r.refused() && r.status == http.StatusForbidden
}

// read evaluates a reply and hands a successful one's data to decode, which reports whether that is what was asked for.
func (s *session) read(e endpoint, r reply, decode func(data json.RawMessage) bool) error {
	err := s.evaluate(e, r)
	if err == nil && decode != nil && !decode(r.Data) {
		err = unreadable(e)
	}
	// Shoptet's support asks for the id. It is kept out of the error, which is compared with the one before.
	if err != nil && remote.FaultOf(err) != domain.FaultSourceBusy {
		s.log().Warn("a call to Shoptet failed", "endpoint", e.String(), "status", r.status, "request_id", r.requestID, "reason", err.Error())
	}
	return err
}

// evaluate turns a failed reply into its fault.
func (s *session) evaluate(e endpoint, r reply) error {
	switch {
	case r.succeeded():
		return nil
	case r.status/100 == 2:
		return unreadable(e)
	case r.status == http.StatusTooManyRequests:
		return remote.RateLimited(r.retryAt)
	case !r.refused():
		return remote.Down(e.String(), r.status, r.code())
	case r.status == http.StatusLocked:
		return remote.Busy(s.now().Add(lockWait), domain.Because("shoptet.locked"))
	case r.notApproved():
		return s.installStatusFault(domain.FaultSuspended)
	case r.rejectsToken() && s.isAddOn():
		return s.installStatusFault(domain.FaultAccessRefused)
	case r.rejectsToken():
		return remote.Fail(domain.FaultTokenRefused, "shoptet.names", remote.Status(r.status, r.code()))
	case r.code() == "missing-module":
		return remote.Fail(domain.FaultMissingRight, "shoptet.missing_module", e.group, e)
	case r.lacksRight():
		return remote.Fail(domain.FaultMissingRight, "shoptet.call", e.group, e)
	case r.status == http.StatusNotFound && strings.HasSuffix(e.path, "}"):
		return remote.Fail(domain.FaultEntityNotFound, "shoptet.names", e)
	default:
		return remote.Fail(domain.FaultSourceRefused, "shoptet.call", e, remote.Status(r.status, r.code()))
	}
}
