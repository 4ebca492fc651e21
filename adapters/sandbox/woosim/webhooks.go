package woosim

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

var validTopic = regexp.MustCompile(`^((order|product|coupon|customer)\.(created|updated|deleted|restored)|action\.(woocommerce|wc)_\w+)$`)

// Webhook is one of a site's. Its Status is "active", "paused" or "disabled", and its User the one who made it.
type Webhook struct {
	Record `json:"-"`
	Name   string `json:"name"`
	Status string `json:"status"`
	Topic  string `json:"topic"`
	URL    string `json:"delivery_url"`
	Secret string `json:"secret"`
	User   int    `json:"-"`

	failures int
}

// AddWebhook makes one by hand, and returns its id.
func (s *Server) AddWebhook(webhook Webhook) int {
	defer s.lock()()
	return s.addWebhook(webhook).ID
}

func (s *Server) addWebhook(webhook Webhook) *Webhook {
	s.stamp(&webhook.Record)
	webhook.Status, webhook.Secret = cmp.Or(webhook.Status, "active"), cmp.Or(webhook.Secret, rand.Text())
	webhook.Name, webhook.User = cmp.Or(webhook.Name, "Webhook"), cmp.Or(webhook.User, Administrator)
	s.webhooks = append(s.webhooks, &webhook)
	return &webhook
}

// Webhooks lists them all, oldest first.
func (s *Server) Webhooks() (all []Webhook) {
	defer s.lock()()
	for _, webhook := range s.webhooks {
		all = append(all, *webhook)
	}
	return all
}

// EditWebhooks changes each webhook by hand, and deletes those for which edit reports false.
func (s *Server) EditWebhooks(edit func(*Webhook) (keep bool)) {
	defer s.lock()()
	s.webhooks = slices.DeleteFunc(s.webhooks, func(webhook *Webhook) bool { return !edit(webhook) })
}

// DisableWebhooks implements vendors.Simulator.
func (s *Server) DisableWebhooks() {
	s.EditWebhooks(func(webhook *Webhook) bool {
		webhook.Status, webhook.failures = "disabled", maxFailures+1
		return true
	})
}

// WorkingWebhooks implements vendors.Simulator.
func (s *Server) WorkingWebhooks() int {
	return len(slices.DeleteFunc(s.Webhooks(), func(webhook Webhook) bool { return webhook.Status != "active" }))
}

// renderWebhook shows neither the secret nor the count of failures.
func (s *Server) renderWebhook(webhook *Webhook) object {
	return s.withRecord(object{"name": webhook.Name, "status": webhook.Status, "topic": webhook.Topic, "delivery_url": webhook.URL}, webhook.Record)
}

func (s *Server) listWebhooks(call request) answer {
	status := cmp.Or(call.query.Get("status"), "all")
	listed := func(webhook *Webhook) bool { return status == "all" || status == webhook.Status }
	return list(s, call, s.webhooks, listed, s.renderWebhook, "date", "id")
}

func (s *Server) readWebhook(call request) (sent Webhook, ok bool) {
	decoder := json.NewDecoder(call.Body)
	decoder.DisallowUnknownFields()
	ok = strings.HasPrefix(call.Header.Get("Content-Type"), "application/json") && decoder.Decode(&sent) == nil
	return sent, ok && slices.Contains([]string{"", "active", "paused", "disabled"}, sent.Status)
}

func (s *Server) createWebhook(call request) answer {
	sent, ok := s.readWebhook(call)
	switch {
	case !ok:
		return s.invalid(call, "body")
	case !validTopic.MatchString(sent.Topic):
		return refusal(http.StatusBadRequest, "woocommerce_rest_shop_webhook_invalid_topic")
	case !strings.HasPrefix(sent.URL, "http://") && !strings.HasPrefix(sent.URL, "https://"):
		return refusal(http.StatusBadRequest, "woocommerce_rest_shop_webhook_invalid_delivery_url")
	}
	sent.User = call.user
	made := s.addWebhook(sent)
	// The ping comes before the answer, and its failure is ignored.
	header, body := http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}, fmt.Append(nil, "webhook_id=", made.ID)
	ping := func() { s.post(context.WithoutCancel(call.Context()), sent.URL, header, body) }
	return answer{status: http.StatusCreated, body: s.renderWebhook(made), then: ping}
}

// updateWebhook leaves the count of failures as it is, so one more switches the webhook off again.
func (s *Server) updateWebhook(call request) answer {
	webhook, found := find(s.webhooks, call.id)
	if !found {
		return refusal(http.StatusBadRequest, "woocommerce_rest_shop_webhook_invalid_id")
	}
	sent, ok := s.readWebhook(call)
	if !ok || sent.URL != "" {
		return s.invalid(call, "body")
	}
	webhook.Name, webhook.Topic = cmp.Or(sent.Name, webhook.Name), cmp.Or(sent.Topic, webhook.Topic)
	webhook.Status, webhook.Secret = cmp.Or(sent.Status, webhook.Status), cmp.Or(sent.Secret, webhook.Secret)
	return answer{body: s.renderWebhook(webhook)}
}

func (s *Server) deleteWebhook(call request) answer {
	if call.query.Get("force") != "true" {
		s.mistake("a webhook was deleted without force")
		return refusal(http.StatusNotImplemented, "woocommerce_rest_trash_not_supported")
	}
	webhook, found := find(s.webhooks, call.id)
	if !found {
		return refusal(http.StatusNotFound, "woocommerce_rest_shop_webhook_invalid_id")
	}
	s.webhooks = slices.DeleteFunc(s.webhooks, func(other *Webhook) bool { return other == webhook })
	return answer{body: s.renderWebhook(webhook)}
}
