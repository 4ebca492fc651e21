package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/adapters/sandbox/vendors"
	"notify/domain"
)

const (
	tillPath      = "/webhooks/kavarna/till"
	tillSecret    = "whsec_TheShopsOwnSecret"
	ruleForASale  = `id: sales, events: [order.created, payment.recorded]`
	anotherSecret = "whsec_AnotherShopsSecret"
)

// tillShop begins a shop file whose one source, "till", is of the given type and has more keys, if any.
func tillShop(sourceType string, keys ...string) string {
	keys = append([]string{"id: till", "type: " + sourceType, "secret: " + tillSecret}, keys...)
	return "shop: kavarna\ntimezone: Europe/Prague\nsources: [{" + strings.Join(keys, ", ") + "}]\n"
}

func (w *world) ringUp(request vendors.Request) answer {
	return w.post(tillPath, request.Header, request.Body)
}

// ringUpEdited signs and sends a request with texts replaced in its body, given as pairs of old and new.
func (w *world) ringUpEdited(vendor vendors.Vendor, request vendors.Request, replacements ...string) {
	w.t.Helper()
	for i := 0; i < len(replacements); i += 2 {
		contains(w.t, string(request.Body), replacements[i])
	}
	request.Body = []byte(strings.NewReplacer(replacements...).Replace(string(request.Body)))
	equal(w.t, "status", w.ringUp(vendor.Repeat(request, tillSecret, w.clock.Now())).Status, http.StatusOK)
	w.settle()
}

// shoptetVendor lets Shoptet take part in the suite. Its secret is the key that Notify made in a simulated shop.
type shoptetVendor struct{ own, other *shoptetsim.Shop }

func (shoptetVendor) Traits() vendors.Traits {
	return vendors.Traits{Type: "shoptet", Event: domain.OrderCreated, SignatureHeader: shoptetsim.SignatureHeader}
}

func (v shoptetVendor) Sale(id int64, secret string, at time.Time) vendors.Request {
	order := janasOrder()
	order.Code = strconv.FormatInt(id, 10)
	return v.Repeat(vendors.Request{Body: v.own.Webhook("order:create", v.own.Place(order, shoptetsim.Silently).Code).Body}, secret, at)
}

func (v shoptetVendor) Repeat(request vendors.Request, secret string, _ time.Time) vendors.Request {
	signer := v.own
	if secret != tillSecret {
		signer = v.other
	}
	return vendors.Request{Header: signer.Sign("", request.Body).Header(), Body: request.Body}
}

// openTill starts a server whose shop has a source of the given type, beside another shop with another secret.
func (w *world) openTill(sourceType string) vendors.Vendor {
	w.t.Helper()
	defer w.start()
	for _, vendor := range vendors.All() {
		if vendor.Traits().Type == sourceType {
			w.apply(tillShop(sourceType) + mailRules(ruleForASale))
			w.apply(strings.NewReplacer("kavarna", "cajovna", tillSecret, anotherSecret).Replace(tillShop(sourceType)))
			return vendor
		}
	}
	w.apply(strings.Replace(englishShoptet, "eshop", "till", 1) + mailRules(ruleForASale))
	other, _ := w.addNeighbour()
	return shoptetVendor{own: w.shop, other: other}
}

// sourceTrial is the conformance suite for one source. Each case uses the sale with its own id.
type sourceTrial struct {
	*world
	vendors.Vendor
}

func TestEverySourceConforms(t *testing.T) {
	for _, sourceType := range []string{"shoptet", "agovena", "stripe", "shopify", "woocommerce"} {
		t.Run(sourceType, func(t *testing.T) {
			eachEngine(t, func(t *testing.T, w *world) {
				trial := sourceTrial{w, w.openTill(sourceType)}
				trial.acceptsASaleAndItsRepeat(7001)
				trial.storesConcurrentRepeatsOnce(7002)
				trial.acknowledgesOnlyWhatIsStored(7003)
				trial.takesARetryAfterAnOutage(7004)
				trial.readsOnPastAnUnreadableBody(7005)
				trial.refusesWhatIsNotSigned(7006)
				contains(t, w.run("log", "verify"), "intact")
			})
		})
	}
}

func (s sourceTrial) sale(id int64) vendors.Request { return s.Sale(id, tillSecret, s.clock.Now()) }

func (s sourceTrial) again(request vendors.Request) vendors.Request {
	return s.Repeat(request, tillSecret, s.clock.Now())
}

func (s sourceTrial) messagesAbout(id int64) int {
	return strings.Count(strings.Join(s.mailedTitles(), "\n"), strconv.FormatInt(id, 10))
}

func (s sourceTrial) acceptsASaleAndItsRepeat(id int64) {
	sale := s.sale(id)
	first := s.ringUp(sale)
	equal(s.t, "a valid request", first, answer{Status: http.StatusOK, OK: true, ID: first.ID})
	contains(s.t, s.latestMail(), strconv.FormatInt(id, 10), "CZK 1,210.50")
	lacks(s.t, s.latestMail(), "<nil>", "null", "BuyersKey", "Dlouhá", "+420")
	if s.Traits().Type != "agovena" {
		contains(s.t, s.latestMail(), "Jana Nováková", "https://")
	}

	s.advance(time.Second)
	equal(s.t, "a repeat", s.ringUp(s.again(sale)), answer{Status: http.StatusOK, OK: true, ID: first.ID, Duplicate: true})
	equal(s.t, "messages after a repeat", s.messagesAbout(id), 1)
}

func (s sourceTrial) storesConcurrentRepeatsOnce(id int64) {
	sale, answers := s.sale(id), make([]answer, 8)
	var senders sync.WaitGroup
	for i := range answers {
		senders.Go(func() { answers[i] = s.ringUp(sale) })
	}
	senders.Wait()
	counts := map[answer]int{}
	for _, got := range answers {
		counts[got]++
	}
	equal(s.t, "concurrent repeats", counts, map[answer]int{
		{Status: http.StatusOK, OK: true, ID: answers[0].ID}:                  1,
		{Status: http.StatusOK, OK: true, ID: answers[0].ID, Duplicate: true}: len(answers) - 1,
	})
	equal(s.t, "messages after concurrent repeats", s.messagesAbout(id), 1)
}

func (s sourceTrial) acknowledgesOnlyWhatIsStored(id int64) {
	breakStore, fixStore := `CREATE TRIGGER broken BEFORE INSERT ON repeat_keys BEGIN SELECT RAISE(ABORT, 'broken'); END`, `DROP TRIGGER broken`
	if s.onPostgres() {
		breakStore, fixStore = `CREATE TRIGGER broken BEFORE INSERT ON repeat_keys EXECUTE FUNCTION refuse_change()`, `DROP TRIGGER broken ON repeat_keys`
	}
	sale := s.sale(id)
	s.sql(breakStore)
	equal(s.t, "while nothing can be stored", s.ringUp(sale).Status, http.StatusServiceUnavailable)
	s.sql(fixStore)

	stored := s.ringUp(s.again(sale))
	equal(s.t, "the retry is a repeat", stored.Duplicate, false)
	contains(s.t, s.run("log", "show", stored.ID), strconv.FormatInt(id, 10))
	equal(s.t, "messages after the store was mended", s.messagesAbout(id), 1)
}

func (s sourceTrial) takesARetryAfterAnOutage(id int64) {
	s.stop()
	sale := s.sale(id)
	equal(s.t, "during the outage", s.ringUp(sale).Status, http.StatusBadGateway)
	s.clock.Advance(time.Hour)
	s.start()
	equal(s.t, "after the outage", s.ringUp(s.again(sale)).Status, http.StatusOK)
	equal(s.t, "messages after the outage", s.messagesAbout(id), 1)
}

func (s sourceTrial) readsOnPastAnUnreadableBody(id int64) {
	sale := s.sale(id)
	stored := s.ringUp(s.again(vendors.Request{Header: sale.Header.Clone(), Body: []byte("\xff{not JSON")}).
		With("X-Agovena-Delivery", "a delivery of its own"))
	s.ringUp(sale)
	equal(s.t, "messages after an unreadable body", s.messagesAbout(id), 1)
	equal(s.t, "the unreadable entry", only(s.t, s.entries("webhook.unreadable")).Trace, stored.ID)
}

func (s sourceTrial) refusesWhatIsNotSigned(id int64) {
	sale, signature := s.sale(id), s.Traits().SignatureHeader
	var reencoded bytes.Buffer
	if err := json.Indent(&reencoded, sale.Body, "", "\t"); err != nil {
		s.t.Fatal(err)
	}
	unsigned := sale.With()
	unsigned.Header.Del(signature)
	refused := map[string]vendors.Request{
		"one byte changed":      {Header: sale.Header, Body: bytes.Replace(sale.Body, fmt.Append(nil, id), fmt.Append(nil, id+1), 1)},
		"re-encoded JSON":       {Header: sale.Header, Body: reencoded.Bytes()},
		"no signature":          unsigned,
		"an empty signature":    sale.With(signature, ""),
		"another shop's secret": s.Repeat(sale, anotherSecret, s.clock.Now()),
	}
	if s.Traits().Timestamped {
		refused["a stale signature"] = s.Repeat(sale, tillSecret, s.clock.Now().Add(-301*time.Second))
		refused["a signature from the future"] = s.Repeat(sale, tillSecret, s.clock.Now().Add(301*time.Second))
	}
	for _, other := range vendors.All() {
		if other.Traits().Type != s.Traits().Type {
			refused["the scheme of "+other.Traits().Type] = other.Sale(id, tillSecret, s.clock.Now())
		}
	}
	stored := len(s.entries("webhook.received"))
	for name, request := range refused {
		equal(s.t, name, s.ringUp(request).Status, http.StatusForbidden)
	}
	equal(s.t, "messages for refused requests", s.messagesAbout(id), 0)
	equal(s.t, "stored webhooks", len(s.entries("webhook.received")), stored)
	equal(s.t, "signed 300 s ago", s.ringUp(s.Repeat(sale, tillSecret, s.clock.Now().Add(-300*time.Second))).Status, http.StatusOK)
}
