package woocommerce_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"notify/adapters/source/inbound"
	"notify/adapters/source/sourcetest"
	"notify/domain"
)

func TestAnOddMemberCostsOnlyItself(t *testing.T) {
	r := receiver()
	sample := sourcetest.Sample{Request: r.Signed(r.Changed(t, oneRefund)), Strict: []string{"id", "total", "currency"}}
	r.ToleratesOddMembers(t, sample)
	r.BoundsItsLists(t, sample)
	r.LimitsItems(t, `{"name":"Tea"}`, inbound.MaxItems)

	order := r.Signal(t, update(t, r, 0, "processing", `"date_paid_gmt":true`,
		`"line_items":[{"name":"Tea","total":false,"total_tax":"2.00"},7,{"name":"Mug","total":"8.00","total_tax":[]}]`)).Detail.Order
	sourcetest.Same(t, []domain.Item{{Name: "Tea"}, {Name: "Mug"}}, order.Items)
	sourcetest.Same(t, nil, order.Paid)
}

func TestMarkupIsRemovedAndAnHonestBracketIsNot(t *testing.T) {
	r := receiver()
	for sent, want := range map[string]string{
		"Green tea<br/>100 g":                          "Green tea 100 g",
		"Tea <BR>\n<b>strong</b><span> - </span>1 kg":  "Tea strong - 1 kg",
		`Card <img src="a>b.png" alt=''><p>Visa</p>`:   "Card Visa",
		`<a href="https://x.example" download>Tea</a>`: "Tea",
		"H<sub>2</sub>O &lt;b&gt;x&lt;/b&gt;":          "H2O <b>x</b>",
		"T-shirt <S> for kids <3 years, a<b and c>d":   "T-shirt <S> for kids <3 years, a<b and c>d",
		"Cable <5 m<br>black":                          "Cable <5 m black",
	} {
		order := r.Signal(t, update(t, r, 0, "pending",
			fmt.Sprintf(`"line_items":[{"name":%q}],"payment_method_title":%[1]q,"shipping_lines":[{"method_title":%[1]q}]`, sent))).Detail.Order
		sourcetest.Same(t, []string{want, want, want}, []string{order.Items[0].Name, order.PaymentMethod, order.ShippingMethod})
	}
	order := r.Signal(t, update(t, r, 0, "pending", `"customer_note":"I <3 it<br />\nPrint <b>Eva</b> &lt;5 cm"`)).Detail.Order
	sourcetest.Same(t, "I <3 it\nPrint <b>Eva</b> <5 cm", order.Note)
}

func TestAnOrderThatLooksUnfilledWaitsAndCountsAsOlder(t *testing.T) {
	r := receiver()
	filled := r.Signal(t, update(t, r, 0, "pending"))
	for members, waits := range map[string]bool{
		`"total":"0.00","line_items":[]`: true,
		`"total":"0.00"`:                 true,
		`"total":"0.00","line_items":[{"name":"Gift","total":"0.00"}]`: false,
		`"line_items":[]`: false,
	} {
		signal := r.Signal(t, update(t, r, 0, "pending", members))
		if older := signal.Detail.Order.ChangedAt.Before(filled.Detail.Order.ChangedAt); (signal.Delay > 0) != waits || older != waits {
			t.Errorf("%s waits for %v and is older: %t", members, signal.Delay, older)
		}
	}
}

func TestAnOrdersKeyTellsInstallationsApart(t *testing.T) {
	r := receiver()
	uid := func(key, host string) string {
		return r.Signal(t, update(t, r, 0, "pending", `"order_key":`+key).With(site, host)).Detail.Order.UID
	}
	first := uid(`"wc_order_a"`, "https://kavarna.example/")
	sourcetest.Same(t, true, first == uid(`"wc_order_a"`, "https://moved.example/"))
	sourcetest.Same(t, false, first == uid(`"wc_order_b"`, "https://kavarna.example/"))
	sourcetest.Same(t, "", uid(`null`, "https://kavarna.example/"))
}

func TestADeletionIsNoRepeatOfAnotherInstallations(t *testing.T) {
	r := receiver()
	deletion := r.Signed(`{"id":1}`, topic, "order.deleted")
	sourcetest.Same(t, true, r.Repeats(t, deletion, deletion))
	sourcetest.Same(t, false, r.Repeats(t, deletion, deletion.With(site, "https://other.example/")))
	sourcetest.Same(t, true, r.Repeats(t, r.Sale(1), r.Sale(1).With(site, "https://other.example/")))

	webhook, err := r.Verify(deletion)
	sourcetest.Must(t, err)
	sourcetest.Same(t, []string{fmt.Sprintf("order.deleted %.16x", sha256.Sum256(deletion.Body))}, webhook.FormerKeys)
}

func TestAnOddStatusCostsOnlyTheStatusAndThePayment(t *testing.T) {
	r := receiver()
	for _, status := range []string{"false", "null", "5"} {
		signal := r.Signal(t, r.Signed(`{"id":1,"status":`+status+`,"total":"1.00","currency":"EUR","date_paid_gmt":null}`))
		sourcetest.Same(t, "", signal.Detail.Order.Status)
		sourcetest.Same(t, nil, signal.Detail.Order.Paid)
	}
}
