package shoptet

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"time"

	"notify/domain"
)

const (
	exchangeTimeout = 15 * time.Second
	maxReplyBytes   = 16 << 20
)

type response struct {
	status int
	header http.Header
	body   []byte
}

// exchange makes one HTTP request. Its errors quote nothing that was sent or received.
func (a *Adapter) exchange(ctx context.Context, method, url string, header http.Header, body []byte) (response, error) {
	ctx, cancel := context.WithTimeout(ctx, exchangeTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(body))
	if err != nil {
		return response{}, fault(domain.FaultSourceRefused, "shoptet.bad_address")
	}
	request.Header = header
	request.Header.Set("User-Agent", "Notify")
	answer, err := a.client.Do(request)
	if err != nil {
		return response{}, transportFault(err)
	}
	defer answer.Body.Close()
	content, err := io.ReadAll(io.LimitReader(answer.Body, maxReplyBytes+1))
	if err != nil {
		return response{}, transportFault(err)
	}
	if len(content) > maxReplyBytes {
		return response{}, fault(domain.FaultSourceDown, "shoptet.answer_too_long", maxReplyBytes>>20)
	}
	return response{answer.StatusCode, answer.Header, content}, nil
}

func transportFault(err error) error {
	_, unresolved := errors.AsType[*net.DNSError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled):
		return fault(domain.FaultSourceDown, "shoptet.timeout")
	case unresolved:
		return fault(domain.FaultSourceDown, "shoptet.unresolved")
	case untrusted:
		return fault(domain.FaultSourceDown, "shoptet.certificate")
	default:
		return fault(domain.FaultSourceDown, "shoptet.no_connection")
	}
}
