package remote

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"time"

	"notify/adapters/outbound"
	"notify/domain"
)

// The limits of one request.
const (
	Timeout       = 15 * time.Second
	MaxReplyBytes = 16 << 20
)

// Request is one call to an API.
type Request struct {
	Method, URL string
	Header      http.Header
	Body        []byte
}

// Response is an API's whole answer.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
}

// VendorTransport reaches an API whose host the vendor or the operator has chosen.
// An address that an owner has typed takes outbound.Client's Transport instead.
func VendorTransport(connections int) http.RoundTripper {
	return &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		MaxConnsPerHost:     connections,
		MaxIdleConnsPerHost: connections,
		IdleConnTimeout:     30 * time.Second,
		TLSHandshakeTimeout: 10 * time.Second,
	}
}

// Exchange makes one request. It follows no redirect, which would take the credentials
// to wherever that points, and its errors quote nothing that was sent or received.
func Exchange(ctx context.Context, transport http.RoundTripper, call Request) (Response, error) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, call.Method, call.URL, bytes.NewReader(call.Body))
	if err != nil {
		return Response{}, Fail(domain.FaultSourceRefused, "remote.bad_address")
	}
	if call.Header != nil {
		request.Header = call.Header.Clone()
	}
	request.Header.Set("User-Agent", "Notify")
	answer, err := transport.RoundTrip(request)
	if err != nil {
		return Response{}, transportFault(ctx, err)
	}
	defer answer.Body.Close()
	body, err := io.ReadAll(io.LimitReader(answer.Body, MaxReplyBytes+1))
	if err != nil {
		return Response{}, transportFault(ctx, err)
	}
	if len(body) > MaxReplyBytes {
		return Response{}, Fail(domain.FaultSourceDown, "remote.answer_too_long", MaxReplyBytes>>20)
	}
	return Response{answer.StatusCode, answer.Header, body}, nil
}

func transportFault(ctx context.Context, err error) error {
	_, unresolved := errors.AsType[*net.DNSError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case errors.Is(err, outbound.ErrAddressRefused):
		return Fail(domain.FaultSourceDown, "remote.not_public")
	case ctx.Err() != nil:
		return Fail(domain.FaultSourceDown, "remote.timeout")
	case unresolved:
		return Fail(domain.FaultSourceDown, "remote.unresolved")
	case untrusted:
		return Fail(domain.FaultSourceDown, "remote.certificate")
	default:
		return Fail(domain.FaultSourceDown, "remote.no_connection")
	}
}
