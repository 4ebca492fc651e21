package outbound

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"strconv"
	"time"

	"notify/domain"
)

const longestWait = domain.LongestRest

// Reply is what came of one request. A channel may read the vendor's code from it, and keeps nothing else.
type Reply struct {
	// Status is 0 if there was no answer.
	Status int
	Header http.Header
	// Body is the beginning of the answer's body.
	Body []byte

	wait    time.Duration
	failure domain.Outcome
}

// Outcome classifies the reply by its status alone.
func (r Reply) Outcome() domain.Outcome {
	outcome := domain.Outcome{Disposition: domain.Rejected, Status: r.Status}
	switch class := r.Status / 100; {
	case r.Status == 0:
		return r.failure
	case class == 2:
		outcome.Disposition = domain.Accepted
	case class == 3:
		outcome.Fault = domain.FaultRedirected
	case class == 5:
		outcome.Disposition, outcome.Fault, outcome.Wait = domain.Retry, domain.FaultServerError, r.wait
	case r.Status == http.StatusTooManyRequests:
		outcome.Disposition, outcome.Fault, outcome.Wait = domain.Retry, domain.FaultRateLimited, r.wait
	case r.Status == http.StatusUnauthorized, r.Status == http.StatusForbidden:
		outcome.Fault = domain.FaultUnauthorized
	case r.Status == http.StatusBadRequest, r.Status == http.StatusRequestEntityTooLarge, r.Status == http.StatusUnprocessableEntity:
		outcome.Fault = domain.FaultMessageRejected
	default:
		outcome.Fault = domain.FaultRefused
	}
	return outcome
}

// Throttle turns an outcome into a wait for the whole webhook, which uses no attempt.
func Throttle(outcome domain.Outcome) domain.Outcome {
	outcome.Disposition, outcome.Fault = domain.Throttled, domain.FaultRateLimited
	return outcome
}

// RetryUnlessFromVendor makes a chat service's outcome one to try again, unless the answer is plainly the service's own.
// Proxies and maintenance pages answer with any status, and know nothing of the message or the webhook.
func (r Reply) RetryUnlessFromVendor(outcome domain.Outcome) domain.Outcome {
	if r.Status == 0 || outcome.Disposition == domain.Retry || outcome.Disposition == domain.Throttled {
		return outcome
	}
	page := bytes.HasPrefix(bytes.TrimSpace(r.Body), []byte("<"))
	unexplained := outcome.Disposition == domain.Rejected && outcome.VendorCode == "" && outcome.Fault != domain.FaultMessageRejected
	switch {
	case page && outcome.Fault != domain.FaultRedirected:
		outcome.Disposition, outcome.Fault = domain.Retry, domain.FaultServerError
	case unexplained:
		outcome.Disposition = domain.Retry
	}
	return outcome
}

// AddressRefused is the outcome for a URL that may not be used.
func AddressRefused() domain.Outcome {
	return domain.Outcome{Disposition: domain.Rejected, Fault: domain.FaultAddressRefused}
}

// Unformattable is the outcome for a message from which no request can be made.
func Unformattable() domain.Outcome {
	return domain.Outcome{Disposition: domain.Rejected, Fault: domain.FaultUnformattable}
}

// TransportFailure classifies an attempt, made under ctx, that got no answer.
func TransportFailure(ctx context.Context, err error) domain.Outcome {
	if errors.Is(err, ErrAddressRefused) {
		return AddressRefused()
	}
	fault := domain.FaultUnreachable
	netErr, isNetErr := errors.AsType[net.Error](err)
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case badCertificate:
		fault = domain.FaultCertificate
	case errors.Is(ctx.Err(), context.Canceled):
		fault = domain.FaultInterrupted
	case ctx.Err() != nil, isNetErr && netErr.Timeout():
		fault = domain.FaultTimeout
	}
	outcome := domain.Outcome{Disposition: domain.Retry, Fault: fault}
	operation, _ := errors.AsType[*net.OpError](err)
	_, unresolved := errors.AsType[*net.DNSError](err)
	if fault != domain.FaultInterrupted && (badCertificate || unresolved || operation != nil && operation.Op == "dial") {
		outcome.Scope = domain.ScopeService
	}
	return outcome
}

// Seconds reads a wait given in seconds, whole or fractional. Anything else is no wait.
func Seconds(text string) time.Duration {
	if seconds, err := strconv.ParseFloat(text, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, longestWait.Seconds()) * float64(time.Second)).Round(time.Millisecond)
	}
	return 0
}

func retryAfter(header string, now time.Time) time.Duration {
	if header == "" {
		return 0
	}
	if until, err := http.ParseTime(header); err == nil {
		return min(max(until.Sub(now), 0), longestWait)
	}
	return Seconds(header)
}
