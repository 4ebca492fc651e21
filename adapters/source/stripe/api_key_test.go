package stripe_test

import (
	"strings"
	"testing"

	"notify/adapters/source/sourcetest"
)

func TestOnlyAKeyThatCanReadIsAccepted(t *testing.T) {
	for key, want := range map[string]string{
		"rk_live_CANARY": "", "sk_test_CANARY": "", "pk_live_CANARY": "publishable", "whsec_CANARY": "signing secret",
		"CANARY": "no API key", "rk_live_...CANARY": "no API key", "rk_live_CANARY\n": "no API key",
	} {
		r := receiver()
		r.Set("secret", "")
		r.Set("api_key", key)
		problems := r.Adapter.Check(r.Source)
		if want == "" {
			sourcetest.Must(t, problems.Err())
		} else if len(problems) != 1 || problems[0].Path != "api_key" || !strings.Contains(problems.Error(), want) || strings.Contains(problems.Error(), "CANARY") {
			t.Errorf("%q gave %v", key, problems)
		}
	}
}

func TestAPaymentWaitsForAFullerEventOnlyWithAKey(t *testing.T) {
	const buyer, order = `,"billing_details":{"name":"Jana"}`, `,"metadata":{"order_id":"7"}`
	r := receiver()
	seconds := func(topic, more string) float64 {
		return r.Signal(t, r.Signed(event(topic, sale[topic]+more))).Delay.Seconds()
	}
	sourcetest.Same(t, 0, seconds("payment_intent.succeeded", ""))
	r.Set("api_key", "rk_live_1")
	sourcetest.Same(t, []float64{0, 0, 2, 3}, []float64{
		seconds("checkout.session.completed", ""), seconds("charge.succeeded", buyer+order),
		seconds("charge.succeeded", buyer), seconds("payment_intent.succeeded", order),
	})
}

// The ratio of the two is what reading the secret from the source's memory costs a webhook.
func BenchmarkVerify(b *testing.B) {
	byHand, own := receiver(), receiver()
	own.Set("secret", "")
	own.Set("api_key", "rk_live_1")
	own.Source.State.Memory = []byte(`{"key":"` + strings.Repeat("k", 400) + `","endpoint":{"secret":"` + sourcetest.Secret + `"}}`)
	for name, r := range map[string]*sourcetest.Receiver{"secret": byHand, "api_key": own} {
		b.Run(name, func(b *testing.B) {
			for sale := r.Sale(1); b.Loop(); {
				_, err := r.Verify(sale)
				sourcetest.Must(b, err)
			}
		})
	}
}
