package sourcetest

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"notify/adapters/sandbox/describetest"
	"notify/adapters/sandbox/vendors"
	"notify/app/sources"
	"notify/domain"
)

// Contract checks what sources.Source promises, with the vendor's own requests.
func Contract(t *testing.T, adapter sources.Source, vendor vendors.Vendor) {
	describetest.Check(t, adapter.Describe())
	for name, check := range map[string]func(*testing.T, *Receiver){
		"a sale is announced once":                  saleIsAnnouncedOnce,
		"forgeries are refused":                     forgeriesAreRefused,
		"a replaced secret lasts for its overlap":   replacedSecretLasts,
		"a source without a secret accepts nothing": secretIsRequired,
		"nonsense is kept and unreadable":           nonsenseIsUnreadable,
		"credentials are neither kept nor shown":    credentialsAreHidden,
		"a huge text is cut":                        func(t *testing.T, r *Receiver) { r.BoundsItsTexts(t, Sample{Request: r.Sale(1)}) },
	} {
		t.Run(name, func(t *testing.T) { check(t, NewReceiver(adapter, vendor)) })
	}
}

func saleIsAnnouncedOnce(t *testing.T, r *Receiver) {
	sale := r.Sale(1)
	repeat := r.Vendor.Repeat(sale, Secret, Now.Add(time.Minute))
	Same(t, true, r.Repeats(t, sale, repeat))
	Same(t, false, r.Repeats(t, sale, r.Sale(2)))
	r.Raises(t, sale, r.Vendor.Traits().Event)
	r.Raises(t, repeat)

	_, topic, _ := r.Signal(t, sale).Native.Native()
	Must(t, r.Adapter.CheckTopic(topic))
	if r.Adapter.CheckTopic("order:create") == nil {
		t.Error("a topic in Shoptet's spelling was accepted")
	}
}

func forgeriesAreRefused(t *testing.T, r *Receiver) {
	sale, traits := r.Sale(1), r.Vendor.Traits()
	var indented bytes.Buffer
	Must(t, json.Indent(&indented, sale.Body, "", "\t"))
	unsigned := sale.With()
	unsigned.Header.Del(traits.SignatureHeader)
	signature := sale.Header.Get(traits.SignatureHeader)

	forgeries := map[string]vendors.Request{
		"one byte changed": {Header: sale.Header, Body: bytes.Replace(sale.Body, []byte("1210"), []byte("1211"), 1)},
		"re-encoded":       {Header: sale.Header, Body: indented.Bytes()},
		"no signature":     unsigned,
		"empty signature":  sale.With(traits.SignatureHeader, ""),
		"cut signature":    sale.With(traits.SignatureHeader, signature[:len(signature)-2]),
		"another secret":   r.Vendor.Sale(1, "another", Now),
	}
	for _, other := range vendors.All() {
		if other.Traits() != traits {
			forgeries["scheme of "+other.Traits().Type] = other.Repeat(unsigned, Secret, Now)
		}
	}
	if traits.Timestamped {
		for _, skew := range []time.Duration{-time.Second, time.Second} {
			forgeries["off by 301 times "+skew.String()] = r.Vendor.Repeat(sale, Secret, Now.Add(301*skew))
			_, err := r.Verify(r.Vendor.Repeat(sale, Secret, Now.Add(300*skew)))
			Must(t, err)
		}
	}
	for name, forgery := range forgeries {
		if _, err := r.Verify(forgery); err == nil {
			t.Errorf("accepted: %s", name)
		}
	}
}

func replacedSecretLasts(t *testing.T, r *Receiver) {
	r.Set("secret", "new")
	r.Source.State.Retired = domain.RetiredSecret{Secret: Secret, Until: Now.Add(time.Second)}
	Same(t, true, r.Repeats(t, r.Sale(1), r.Vendor.Sale(1, "new", Now)))

	r.Source.State.Retired.Until = Now
	if _, err := r.Verify(r.Sale(1)); err == nil {
		t.Error("the old secret outlasted its overlap")
	}
}

func secretIsRequired(t *testing.T, r *Receiver) {
	Must(t, r.Adapter.Check(r.Source).Err())
	r.Set("secret", "")
	if problems := r.Adapter.Check(r.Source); len(problems) != 1 || problems[0].Path != "secret" {
		t.Errorf("got the problems %v", problems)
	}
	if _, err := r.Verify(r.Vendor.Sale(1, "", Now)); err == nil {
		t.Error("the empty secret signed a request")
	}
}

func nonsenseIsUnreadable(t *testing.T, r *Receiver) {
	for _, body := range []string{"", "CANARY", "null", `["CANARY"]`, `{"id":"CANARY`, `{"CANARY":1}`, "\xff\x00", strings.Repeat(`{"a":`, 20_000)} {
		request := r.Signed(body)
		Same(t, true, r.Repeats(t, request, request))
		if _, err := r.Translate(t, request); err == nil || strings.Contains(err.Error(), "CANARY") {
			t.Errorf("%.40q gave the error %v", body, err)
		}
	}
}

func credentialsAreHidden(t *testing.T, r *Receiver) {
	sale := r.Sale(1)
	webhook, err := r.Verify(sale.With("Authorization", "BuyersKey", "Cookie", "BuyersKey"))
	Must(t, err)
	signal := r.Signal(t, sale)
	kept, err := json.Marshal([]any{webhook, signal, signal.Detail})
	Must(t, err)
	masked := r.Adapter.Mask(sale.Body)
	for _, credential := range []string{"BuyersKey", sale.Header.Get(r.Vendor.Traits().SignatureHeader)} {
		if bytes.Contains(kept, []byte(credential)) || bytes.Contains(masked, []byte(credential)) {
			t.Errorf("%s is in %s or in %s", credential, kept, masked)
		}
	}
	if !json.Valid(masked) || !bytes.Contains(masked, []byte("1210")) {
		t.Errorf("masking spoilt the body: %s", masked)
	}
	Same(t, r.Sale(1).Body, sale.Body)
}

// Fuzz checks that any signed body, under any topic, is accepted and gives an error or sound signals.
// Seeds are pairs of a topic, which goes into topicHeader, and a body.
func Fuzz(f *testing.F, adapter sources.Source, vendor vendors.Vendor, topicHeader string) {
	r := NewReceiver(adapter, vendor)
	f.Add(r.Sale(1).Header.Get(topicHeader), string(r.Sale(1).Body))
	f.Fuzz(func(t *testing.T, topic, body string) {
		if strings.HasPrefix(body, "webhook_id=") {
			t.Skip("a ping is no webhook")
		}
		request := r.Signed(body, topicHeader, topic)
		Same(t, true, r.Repeats(t, request, request))
		if masked := adapter.Mask(request.Body); json.Valid(request.Body) && !json.Valid(masked) {
			t.Errorf("masking spoilt the JSON: %s", masked)
		}
		signals, err := r.Translate(t, request)
		if err != nil {
			return
		}
		if len(signals) == 0 || signals[0].Native == "" {
			t.Fatalf("no signal has the source's own event: %+v", signals)
		}
		for _, signal := range signals {
			_, err := json.Marshal([]any{signal, signal.Detail})
			Must(t, err)
			for _, event := range signal.Events {
				if !slices.Contains(adapter.Yields(), event) || signal.Entity.ID == "" || signal.Entity.Kind != event.Kind() {
					t.Errorf("%s was raised for %v", event, signal.Entity)
				}
			}
		}
	})
}
