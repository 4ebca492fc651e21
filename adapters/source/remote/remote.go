// Package remote holds what the adapters of shop systems with an API share: making a request, backing off,
// renewing a token, keeping webhooks registered and reading a list from where it was left.
// What is asked, and what an answer means, stays with each vendor's adapter.
package remote

import (
	_ "embed" // for words.yaml
	"errors"
	"fmt"
	"strconv"
	"time"

	"notify/adapters/outbound"
	"notify/app"
	"notify/domain"
	"notify/domain/lazyregexp"
	"notify/templates/words"
)

//go:embed words.yaml
var wordsFile string

func init() { words.Add(wordsFile) }

// Fail is the error for something that an API did.
func Fail(fault domain.Fault, code string, args ...any) error {
	return &domain.SourceError{Fault: fault, Detail: domain.Because(code, args...)}
}

// Busy puts the task off until a time, and counts as no failure.
func Busy(until time.Time, why domain.Reason) error {
	return &domain.SourceError{Fault: domain.FaultSourceBusy, Detail: why, Until: until}
}

// Unreadable is the error for an answer that is not what the call should give. It may come from a cache or a proxy, and pass.
func Unreadable(call string) error { return Fail(domain.FaultSourceDown, "remote.undocumented", call) }

// Down is the error for a failure that is not the API's own well-formed refusal.
func Down(call string, status int, code string) error {
	detail := domain.Because("remote.call", call, Status(status, code))
	return &domain.SourceError{Fault: domain.FaultSourceDown, Detail: detail, ServerError: status/100 == 5}
}

// FaultOf is empty for an error that is not about an API.
func FaultOf(err error) domain.Fault {
	if failure, ok := errors.AsType[*domain.SourceError](err); ok {
		return failure.Fault
	}
	return ""
}

// Declined reports whether the API will not answer this call, though it may answer others.
func Declined(err error) bool {
	return FaultOf(err) == domain.FaultMissingRight || FaultOf(err) == domain.FaultSourceRefused
}

// MissingRights names all the rights that the errors are about, or is nil.
func MissingRights(errs ...error) error {
	var rights []domain.Reason
	for _, err := range errs {
		if failure, ok := errors.AsType[*domain.SourceError](err); ok && failure.Fault == domain.FaultMissingRight {
			rights = append(rights, failure.Detail)
		}
	}
	if len(rights) == 0 {
		return nil
	}
	return &domain.SourceError{Fault: domain.FaultMissingRight, Detail: domain.Join("; ", rights...)}
}

// SpoilsOnlyItsList reports whether other lists are still worth asking for after err.
func SpoilsOnlyItsList(err error) bool {
	return Declined(err) || FaultOf(err) == domain.FaultSourceDown
}

var errorCodeShape = lazyregexp.New(`^[A-Za-z_-]{1,60}$`)

// Status describes an answer by its status and the vendor's code, never by its message, which may quote a token or a customer.
func Status(status int, code string) string {
	text := "HTTP " + strconv.Itoa(status)
	if errorCodeShape.MatchString(code) {
		text += " " + code
	}
	return text
}

// Config is the operator's part of an adapter's set-up. Its zero value serves for webhooks alone.
type Config struct {
	// APIURL, if set, stands in for the vendor's own. It has passed CheckAPIURL.
	APIURL string
	// Outbound guards the addresses that owners type.
	Outbound *outbound.Client
	Clock    app.Clock
}

// WithDefaults fills in what was left out.
func (c Config) WithDefaults() Config {
	c.APIURL = BaseURL(c.APIURL)
	if c.Clock == nil {
		c.Clock = time.Now
	}
	if c.Outbound == nil {
		c.Outbound = outbound.New(outbound.Config{})
	}
	return c
}

// CheckAPIURL refuses an operator's setting that would send credentials in clear.
func CheckAPIURL(setting, address string) error {
	if _, ok := ConfidentialURL(BaseURL(address)); address != "" && !ok {
		return fmt.Errorf("%s must start with https://, or with http:// on loopback", setting)
	}
	return nil
}
