package shopifysim

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"

	"notify/adapters/sandbox/vendors"
)

// retryMinutes are the waits before the eight retries, four hours in all.
var retryMinutes = []time.Duration{1, 2, 4, 8, 15, 30, 60, 120}

type delivery struct {
	vendors.Request
	to       *subscription
	due      time.Time
	failures int
	sending  bool
}

// publish queues an event for each subscription to its topic. render is told whether the reader may see contacts.
func (s *Server) publish(topic string, render func(contacts bool) object) {
	event := s.newID()
	for _, hook := range s.subscriptions {
		if hook.topic != enumOf(topic) {
			continue
		}
		secret, version, members := ClientSecret, "2026-10", render(hook.byHand || s.protection == OrdersAndContacts)
		if hook.byHand {
			// It has its own version of the API, and so another body.
			secret, version, members["member_of_an_older_version"] = AdminSecret, "2026-01", nil
		}
		body, _ := json.Marshal(members)
		mac := hmac.New(sha256.New, []byte(secret))
		mac.Write(body)
		s.pending = append(s.pending, &delivery{to: hook, due: s.clock(), Request: vendors.Request{Header: http.Header{}, Body: body}.With(
			"Content-Type", "application/json", "X-Shopify-Topic", topic, "X-Shopify-Shop-Domain", Domain, "X-Shopify-API-Version", version,
			"X-Shopify-Event-Id", fmt.Sprint(event), "X-Shopify-Webhook-Id", fmt.Sprint(event, "-", hook.id),
			"X-Shopify-Triggered-At", s.clock().UTC().Format(time.RFC3339Nano),
			"X-Shopify-Hmac-Sha256", base64.StdEncoding.EncodeToString(mac.Sum(nil)),
		)})
	}
}

// Take removes the webhooks that wait and returns them, so that a test can lose them or hand them over itself.
func (s *Server) Take() (requests []vendors.Request) {
	defer s.lock()()
	for _, d := range s.pending {
		requests = append(requests, d.Request)
	}
	s.pending = nil
	return requests
}

// Deliver implements vendors.Simulator.
func (s *Server) Deliver(ctx context.Context) {
	for ctx.Err() == nil {
		d, uri := s.nextDue()
		if d == nil {
			return
		}
		s.record(d, onLoopback(uri) && send(ctx, uri, d.Request))
	}
}

func (s *Server) nextDue() (_ *delivery, uri string) {
	defer s.lock()()
	for _, d := range s.pending {
		if !d.sending && !d.due.After(s.clock()) {
			d.sending = true
			return d, d.to.uri
		}
	}
	return nil, ""
}

func (s *Server) record(d *delivery, delivered bool) {
	defer s.lock()()
	switch {
	case !delivered && d.failures < len(retryMinutes):
		d.due, d.sending = d.due.Add(retryMinutes[d.failures]*time.Minute), false
		d.failures++
	case !delivered && !d.to.byHand:
		s.unsubscribe(d.to)
	default:
		s.pending = slices.DeleteFunc(s.pending, func(other *delivery) bool { return other == d })
	}
}

// transport follows no redirect, as Shopify does not.
var transport = &http.Transport{DisableKeepAlives: true}

func send(ctx context.Context, uri string, webhook vendors.Request) bool {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, uri, bytes.NewReader(webhook.Body))
	if err != nil {
		return false
	}
	request.Header = webhook.Header.Clone()
	response, err := transport.RoundTrip(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode/100 == 2
}
