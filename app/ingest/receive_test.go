package ingest_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/testshop"
	"notify/adapters/sandbox/vendors"
	"notify/adapters/source/remote"
	"notify/adapters/source/shopify"
	"notify/adapters/source/stripe"
	"notify/adapters/source/woocommerce"
	"notify/app/ingest"
	"notify/app/sources"
	"notify/domain"
)

// secret has the form that Stripe's must have, and the others take any.
const secret, anotherSecret = "whsec_first0123456789abcdefghijklmn", "whsec_other0123456789abcdefghijklmn"

type receiving struct {
	*testshop.Shop
	t        *testing.T
	vendor   vendors.Vendor
	receiver ingest.Receiver
	file     string
}

func newReceiving(t *testing.T, vendor vendors.Vendor) receiving {
	s := testshop.New(t)
	s.Sources[stripe.Type], s.Sources[shopify.Type], s.Sources[woocommerce.Type] = stripe.New(remote.Config{}), shopify.New(remote.Config{}), woocommerce.New(remote.Config{})
	file := fmt.Sprintf("sources: [{id: billing, type: %s, secret: %s}]\n", vendor.Traits().Type, secret)
	return receiving{s.Apply(file), t, vendor, ingest.Receiver{Store: s, Sources: s.Sources, Refusals: &ingest.Refusals{Store: s}}, file}
}

func (r receiving) sale(order int64, secret string) vendors.Request {
	return r.vendor.Sale(order, secret, r.Now())
}

func (r receiving) receive(request vendors.Request) (ingest.Receipt, error) {
	return r.receiver.Receive(r.t.Context(), testshop.ID, "billing", sources.Request(request))
}

// refusal is empty for a webhook that was stored.
func (r receiving) refusal(request vendors.Request) string {
	if _, err := r.receive(request); err != nil {
		return fmt.Sprint(domain.CodeOf(err))
	}
	return ""
}

var forbidden, notFound = fmt.Sprint(domain.Forbidden), fmt.Sprint(domain.NotFound)

func TestAWebhookIsStoredAndASecondCopyIsMarkedAsARepeat(t *testing.T) {
	r := newReceiving(t, vendors.Agovena{})

	first, second := testshop.Must(r.receive(r.sale(1, secret))), testshop.Must(r.receive(r.sale(1, secret)))

	testshop.Equal(t, "the first is a duplicate", first.Duplicate, false)
	testshop.Equal(t, "the second's receipt", second, ingest.Receipt{ID: first.ID, Duplicate: true})
	testshop.Equal(t, "what the second repeats", testshop.Facts[domain.WebhookReceived](r.Shop)[1].RepeatOf, first.ID)
}

func TestOfTwoCopiesAtOnceOneIsTheFirst(t *testing.T) {
	r := newReceiving(t, vendors.Agovena{})
	var quicker ingest.Receipt
	r.Meanwhile = func() { quicker = testshop.Must(r.receive(r.sale(1, secret))) }

	slower := testshop.Must(r.receive(r.sale(1, secret)))

	testshop.Equal(t, "the quicker is a duplicate", quicker.Duplicate, false)
	testshop.Equal(t, "the slower's receipt", slower, ingest.Receipt{ID: quicker.ID, Duplicate: true})
}

func TestAWebhookIsVerifiedAgainIfItsSourceChangesBeforeTheCommit(t *testing.T) {
	for name, c := range map[string]struct {
		change  func(receiving)
		refusal string
	}{
		"renamed": {func(r receiving) { r.Apply(r.file + "name: Renamed") }, ""},
		"removed": {func(r receiving) { r.Apply("") }, notFound},
		"made again with another secret": {func(r receiving) {
			r.Apply("").Apply(strings.Replace(r.file, secret, anotherSecret, 1))
		}, forbidden},
	} {
		t.Run(name, func(t *testing.T) {
			r := newReceiving(t, vendors.Agovena{})
			r.Meanwhile = func() { c.change(r) }

			testshop.Equal(t, "refusal", r.refusal(r.sale(1, secret)), c.refusal)
			testshop.Equal(t, "stored", len(testshop.Facts[domain.WebhookReceived](r.Shop)) == 1, c.refusal == "")
		})
	}
}

func TestOfTwoDomainsThatComeFirstAtOnceOneIsPinned(t *testing.T) {
	r := newReceiving(t, vendors.Shopify{})
	r.Meanwhile = func() { testshop.Must(r.receive(r.sale(1, secret))) }

	testshop.Equal(t, "the other domain", r.refusal(r.sale(2, secret).With("X-Shopify-Shop-Domain", "other.myshopify.com")), forbidden)
	testshop.Equal(t, "the pinned one", r.refusal(r.sale(3, secret)), "")
}

func TestAReplacedSecretIsAcceptedForADay(t *testing.T) {
	for _, vendor := range vendors.All() {
		t.Run(vendor.Traits().Type, func(t *testing.T) {
			r := newReceiving(t, vendor)
			file := strings.Replace(r.file, secret, anotherSecret, 1)
			r.Apply(file)
			refusals := func(order int64) []string {
				return []string{r.refusal(r.sale(order, secret)), r.refusal(r.sale(order+1, anotherSecret))}
			}
			r.Advance(domain.SecretOverlap - time.Second)
			r.Apply(file) // applying again neither ends the overlap nor extends it
			testshop.Equal(t, "old and new within the day", refusals(10), []string{"", ""})
			r.Advance(time.Second)
			testshop.Equal(t, "old and new after it", refusals(20), []string{forbidden, ""})
		})
	}
}

func TestAFloodOfRefusalsIsCountedInFewEntries(t *testing.T) {
	const minutes = 240
	r := newReceiving(t, vendors.Stripe{})
	for range minutes {
		testshop.Equal(t, "refusal", r.refusal(r.sale(1, anotherSecret)), forbidden)
		testshop.Equal(t, "logging what is due", r.receiver.Refusals.Log(t.Context(), false), nil)
		r.Advance(time.Minute)
	}
	testshop.Equal(t, "logging the rest", r.receiver.Refusals.Log(t.Context(), true), nil)

	entries, counted := testshop.Facts[domain.WebhooksRefused](r.Shop), 0
	for _, refused := range entries {
		counted += refused.Count
	}
	testshop.Equal(t, "requests counted", counted, minutes)
	if len(entries) > 12 {
		t.Errorf("four hours of refusals made %d entries", len(entries))
	}
	if summary := entries[0].Describe(); !strings.Contains(summary, "Check that the secret") {
		t.Errorf("the entry says %q", summary)
	}
	testshop.Equal(t, "stored webhooks", testshop.Facts[domain.WebhookReceived](r.Shop), nil)
}
