package rulebook

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"notify/domain"
)

func picking(items string, events ...domain.EventName) domain.Rule {
	if events == nil {
		events = []domain.EventName{domain.OrderCreated}
	}
	return domain.Rule{ID: "rule", Events: events, Items: items}
}

func TestMistakesInItemsAreNamed(t *testing.T) {
	for items, want := range map[string]string{
		`.suplier == "Acme"`:                    "did you mean `.supplier`",
		`supplier == "Acme"`:                    "did you mean `.supplier`",
		`.supplier = "Acme"`:                    "character 11",
		`.supplier ==`:                          "unexpected end",
		`.supplier`:                             "text",
		`.sku == "A") || any(order.items, true`: "bracket",
		`any(order.items, .supplier == "Acme")`: "about one item",
		`order.total > 5`:                       "about one item",
		strings.Repeat("!", 5000) + ".sku":      "4",
	} {
		expectProblem(t, picking(items), "items", want)
	}
	expectProblem(t, picking(`.sku == "A"`, domain.OrderPaid, domain.RefundRecorded), "items", "refund.recorded has none")
	expectProblem(t, domain.Rule{Template: "supplier-items", Params: map[string]string{"supplier": " "}}, "params.supplier", "has to be filled in")
}

func TestARuleSendsOnlyIfItKnowsItsItems(t *testing.T) {
	whole := order(t, nil)
	for _, c := range []struct {
		items, when string
		event       domain.Event
		result      domain.Result
		why         string
	}{
		{`.supplier == "Acme"`, "", whole, domain.Matched, "1 of 2"},
		{`0.5 < .quantity < 1.5 // one`, "", whole, domain.Matched, "1 of 2"},
		{`.supplier == "Acme"`, `len(order.items) == 2 && "VIP" in order.tags`, whole, domain.Matched, "is true"},
		{`.supplier == "Acme"`, `order.paid`, whole, domain.NotMatched, "order.paid"},
		{`.supplier == "acme"`, `!order.paid`, whole, domain.NotMatched, "no item"},
		{`.supplier == "Acme"`, "", order(t, func(o *domain.Order) { o.Items = nil }), domain.NotMatched, "gave no items"},
		{`.supplier == "Acme"`, `!order.paid`, withoutDetail(whole), domain.Withheld, "nothing is sent"},
		{`.total > 1`, "", order(t, func(o *domain.Order) { o.Items[1].Total = nil }), domain.Withheld, ".total"},
		{`.supplier == "Acme"`, "", order(t, func(o *domain.Order) { o.MoreItems = 1 }), domain.Withheld, "first 2 items"},
	} {
		rule := picking(c.items)
		rule.When = c.when
		if got := mustCompile(t, rule, czech).Evaluate(c.event); got.Result != c.result || !strings.Contains(got.Why.String(), c.why) {
			t.Errorf("items %s, when %s: got %+v, want %s: …%s…", c.items, c.when, got, c.result, c.why)
		}
	}
}

func TestAPartIsTheSameWhateverElseTheOrderHas(t *testing.T) {
	other := order(t, func(o *domain.Order) {
		much := money(t, "98765", "CZK")
		o.Items = append(o.Items, domain.Item{Name: "Piano", Total: much})
		o.Total, o.ToPay, o.TotalWithoutTax, o.ItemsTotal, o.ShippingTotal = much, much, much, much, much
		o.Coupons, o.Tags, o.Attributes, o.ShopNote, o.TrackingNumber, o.AdminURL = nil, nil, nil, "", "", ""
	})
	// The second message fails, so that the built-in one stands in.
	for _, body := range []string{"", "{{ 1 | divided_by: 0 }}"} {
		rule := picking(`.supplier == "Acme"`)
		rule.Message.Body = body
		compiled := mustCompile(t, rule, czech)
		shown := func(event domain.Event) string {
			part, _ := compiled.Narrow(event)
			message, _ := compiled.Render(event, domain.Matched)
			again, _ := compiled.Render(part, domain.Matched)
			text, err := json.Marshal([]any{part, message, again})
			if err != nil || !strings.Contains(string(text), "ETH-250") || message.Title != again.Title {
				t.Errorf("%s, %v", text, err)
			}
			return string(text)
		}
		if a, b := shown(order(t, nil)), shown(other); a != b {
			t.Errorf("the rest of the order shows:\n%s\n%s", a, b)
		}
	}
}

func TestWhatItemsReadIsAmongARulesVariables(t *testing.T) {
	usage := mustCompile(t, picking(`.brand == order.shipping_address.street`), czech).Usage()
	for _, variable := range []string{"order.items[].brand", "order.shipping_address.street"} {
		if !slices.Contains(usage.Items, variable) || !slices.Contains(usage.All, variable) {
			t.Errorf("%s is not in %+v", variable, usage)
		}
	}
}

func TestParametersAreReadAsOwnersWriteThem(t *testing.T) {
	type params = map[string]string
	for _, c := range []struct {
		template string
		typed    params
		want     string
	}{
		{"big-order", params{"threshold": "5 000,50 Kč"}, "map[currency:CZK threshold:5000.5]"},
		{"big-order", params{"threshold": "5.000"}, "map[currency: threshold:5]"},
		{"risky-cash-on-delivery", params{"threshold": "5000,-", "currency": "czk"}, "map[currency:CZK threshold:5000]"},
		{"foreign-order", params{"country": "cz;sk uk"}, "map[country:CZ, SK, GB]"},
	} {
		if got := fmt.Sprint(mustCompile(t, domain.Rule{Template: c.template, Params: c.typed}, czech).Resolved().Params); got != c.want {
			t.Errorf("%v is read as %s, want %s", c.typed, got, c.want)
		}
	}
	expectProblem(t, domain.Rule{Template: "big-order", Params: params{"threshold": "200 €", "currency": "Kč"}}, "params.threshold", "in EUR")
	expectProblem(t, domain.Rule{Template: "poor-review", Params: params{"stars": "2 Kč"}}, "params.stars", "not a number")
	expectProblem(t, domain.Rule{Template: "foreign-order", Params: params{"country": "Česko"}}, "params.country", "two letters")
	expectProblem(t, domain.Rule{Template: "stuck-order"}, "params.status", "has to be filled in")
}

func BenchmarkAPart(b *testing.B) {
	compiled := mustCompile(b, domain.Rule{Template: "supplier-items", Params: map[string]string{"supplier": "acme"}}, czech)
	for _, items := range []int{50, 5000} {
		event := order(b, func(o *domain.Order) { enlarge(o, items, 0) })
		b.Run(fmt.Sprint(items), func(b *testing.B) {
			for b.Loop() {
				if _, evaluation := compiled.Narrow(event); evaluation.Result != domain.Matched {
					b.Fatal(evaluation)
				}
			}
		})
	}
}
