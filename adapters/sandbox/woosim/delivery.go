package woosim

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
)

// maxFailures is how many failures in a row a webhook survives. The setting says 5, but it is compared before it is raised.
const maxFailures = 6

// delivery waits to be sent. Its body is made only then, so it skips the states between.
type delivery struct{ webhook, about int }

func (s *Server) fire(topic string, id int) {
	for _, webhook := range s.webhooks {
		if webhook.Topic == topic && webhook.Status == "active" {
			s.pending = append(s.pending, delivery{webhook.ID, id})
		}
	}
}

// LoseDeliveries drops those that wait, as a site does whose scheduled tasks have stopped.
func (s *Server) LoseDeliveries() {
	defer s.lock()()
	s.pending = nil
}

// Deliver makes the one attempt that each delivery gets.
func (s *Server) Deliver(ctx context.Context) {
	s.mu.Lock()
	pending := s.pending
	s.pending = nil
	s.mu.Unlock()
	for _, next := range pending {
		if url, header, body := s.build(next); url != "" {
			s.count(next.webhook, s.post(ctx, url, header, body))
		}
	}
}

func (s *Server) build(next delivery) (url string, header http.Header, body []byte) {
	defer s.lock()()
	webhook, found := find(s.webhooks, next.webhook)
	if !found || webhook.Status != "active" {
		return "", nil, nil
	}
	resource, event, _ := strings.Cut(webhook.Topic, ".")
	read := map[string]func(request) answer{"order": s.getOrder, "product": s.getProduct, "customer": s.getCustomer}[resource]
	switch {
	case event == "deleted":
		body = encode(object{"id": next.about})
	case !s.users[webhook.User]:
		body = encode(refusal(http.StatusUnauthorized, "woocommerce_rest_cannot_view").body)
	default:
		body = encode(read(request{id: next.about}).body)
	}
	signature := hmac.New(sha256.New, []byte(webhook.Secret))
	signature.Write(body)
	header = http.Header{}
	for name, value := range map[string]string{
		"Content-Type": "application/json", "User-Agent": "WooCommerce/9.8.1 Hookshot (WordPress/6.8)",
		"X-WC-Webhook-Source": s.URL() + "/", "X-WC-Webhook-Topic": webhook.Topic, "X-WC-Webhook-Resource": resource, "X-WC-Webhook-Event": event,
		"X-WC-Webhook-ID": strconv.Itoa(webhook.ID), "X-WC-Webhook-Signature": base64.StdEncoding.EncodeToString(signature.Sum(nil)),
		// All that a webhook sends within one second shares this id.
		"X-WC-Webhook-Delivery-ID": fmt.Sprintf("%.16x", sha256.Sum256(fmt.Append(nil, webhook.ID, s.now().Unix()))),
	} {
		header.Set(name, value)
	}
	return webhook.URL, header, body
}

// count takes a redirect for a success, though it is not followed.
func (s *Server) count(id, status int) {
	defer s.lock()()
	webhook, found := find(s.webhooks, id)
	switch {
	case !found:
	case status >= http.StatusOK && status <= http.StatusFound:
		webhook.failures = 0
	case webhook.failures >= maxFailures:
		webhook.Status = "disabled"
	default:
		webhook.failures++
	}
}

// post returns the status, or zero if there was no answer. It reaches nothing but loopback.
func (s *Server) post(ctx context.Context, url string, header http.Header, body []byte) int {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil || !net.ParseIP(request.URL.Hostname()).IsLoopback() && request.URL.Hostname() != "localhost" {
		return 0
	}
	request.Header = header
	response, err := s.client.Do(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	return response.StatusCode
}
