package console

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"notify/domain"
)

var rowValues = map[string][]string{
	"number": {"0", "-3", "1210.5"}, "money": {"0", "1210.50", "200 EUR"}, "currency": {"CZK", "IRT"},
	"text": {"dárek", `a"b\c`, "F V 12", "{{ x }}", "☕\u00a0x", `") or true or ("`, "a && b || (c"},
}

func rowsFor(b builder, random *rand.Rand) (rows []clause) {
	for _, field := range b.fields {
		for _, o := range operators {
			row, values := clause{Field: field.Name, Operator: o.name}, rowValues[field.Type]
			if o.name == "in_currency" {
				values = rowValues["currency"]
			}
			if strings.HasSuffix(field.Name, ".country") {
				values = []string{"CZ", "SK"}
			}
			if !o.suits(field.Type) {
				continue
			}
			if o.takesValue() {
				row.Value = values[random.IntN(len(values))]
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// aboutAnyElements gives the rows in the order in which they are saved.
func aboutAnyElements(rows []clause, anyOf bool, random *rand.Rand) []clause {
	for i := range rows {
		rows[i].Which = []string{"", whichSome, whichNone, whichEvery, whichSame}[random.IntN(5)]
	}
	return slices.Concat(groupRows(withWhich(rows, anyOf))...)
}

func TestAnyRowsCompileAndAreReadBack(t *testing.T) {
	book, random := newRulebook(t), rand.New(rand.NewPCG(1, 2))
	for _, event := range allEvents() {
		for _, within := range []string{"", itemsList} {
			rule := domain.Rule{Events: []domain.EventName{event}}
			if event == domain.NoOrders {
				rule.Silence = time.Hour
			}
			b := newBuilder(book.Variables(domain.Judged(rule.Events)), within)
			all := rowsFor(b, random)
			random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
			for rows := range slices.Chunk(all, 7) {
				anyOf := random.IntN(2) == 0
				if within == "" {
					rows = aboutAnyElements(rows, anyOf, random)
				}
				condition := compose("true", b.write(rows, anyOf))
				if rule.When, rule.Items = condition, ""; within != "" {
					rule.When, rule.Items = "", condition
				}
				if _, problems := book.Compile(rule, domain.Locale{}); len(problems) > 0 {
					t.Fatalf("%+v gives %s: %v", rows, condition, problems)
				}
				own, _ := ownPart("true", condition)
				read, readAnyOf, _ := b.rowsOf(own)
				if diff := cmp.Diff(rows, read); diff != "" || readAnyOf != (anyOf && len(groupRows(rows)) > 1) {
					t.Fatalf("%s is read back otherwise: %s", condition, diff)
				}
			}
		}
	}
}

func orderBuilder(t *testing.T) builder {
	return newBuilder(newRulebook(t).Variables([]domain.EventName{domain.OrderCreated}), "")
}

func TestRowsMeanWhatAnOwnerTakesThemFor(t *testing.T) {
	book, b := newRulebook(t), orderBuilder(t)
	event := book.Sample(domain.OrderCreated, domain.Locale{})
	order := event.Detail.Order
	order.Total, _ = domain.ParseMoney("5000.50", "CZK")
	order.Currency, order.PaymentMethod, order.Coupons, order.Tags = "CZK", "Dobírka", []string{"LÉTO"}, nil
	order.ShippingAddress.Zip, order.ShippingAddress.Country, order.Customer.Phone = "702 00", "GB", "+420601000004"
	order.Items = []domain.Item{{Name: "Káva", SKU: "A", Quantity: "1"}, {Name: "Hrnek", SKU: "B", Quantity: "5"}}
	for spelt, want := range map[string]bool{
		"items[].name/lacks/kava":                                     false,
		"items[].name/lacks/čaj":                                      true,
		"items[].name/lacks/kava/any":                                 true,
		"items[].sku/is_not/a":                                        false,
		"items[].name/contains/hrnek/none":                            false,
		"items[].sku/is/a; items[].quantity/at_least/5":               false,
		"items[].sku/is/b; items[].quantity/at_least/5":               true,
		"items[].sku/is/a; total/more/1; items[].quantity/more/4":     false,
		"items[].sku/is/a; items[].quantity/at_least/5/any":           true,
		"items[].sku/is/a; items[].sku/is/b":                          true,
		"items[].sku/is/a; items[].sku/is_not/b":                      false,
		"items[].sku/is/a/none; items[].quantity/at_least/5":          true,
		"payment_method/is/dobirka; coupons[]/is/leto; tags/has_none": true,
		"coupons[]/is_not/leto":                                       false,
		"total/equals/5 000,50 Kč; total/more/5000,-; currency/is/kč": true,
		"shipping_address.zip/is/70200; customer.phone/ends/000 004":  true,
		"shipping_address.zip/is_not/70 200":                          false,
		"shipping_address.country/is/uk; total/more/5 000 korun":      true,
		"total/at_least/200 €":                                        false,
	} {
		var rows []clause
		for row := range strings.SplitSeq(spelt, "; ") {
			parts := strings.Split(row+"//", "/")
			rows = append(rows, clause{Field: "order." + parts[0], Operator: parts[1], Value: parts[2], Which: parts[3]})
			if _, err := b.spellTest(rows[len(rows)-1]); err != nil {
				t.Fatalf("%s: %v", row, err)
			}
		}
		compiled, problems := book.Compile(domain.Rule{Events: []domain.EventName{event.Name}, When: b.write(rows, false)}, domain.Locale{})
		if len(problems) > 0 {
			t.Fatal(problems)
		}
		if got := compiled.Evaluate(event); (got.Result == domain.Matched) != want || got.Result == domain.Unevaluated {
			t.Errorf("%s gives %s: %+v", spelt, compiled.Resolved().When, got)
		}
	}
}

func TestARowRefusesWhatIsNoCountrysCode(t *testing.T) {
	b := orderBuilder(t)
	for _, typed := range []string{"Slovensko", "ČR", "CZ, SK", "SVK"} {
		_, err := b.spellTest(clause{Field: "order.billing_address.country", Operator: "is_not", Value: typed})
		if err == nil || domain.ReasonOf(err).Code != "ready.param_country" {
			t.Errorf("%q gives %v", typed, err)
		}
	}
}

func TestTheFirstReleasesRowsOpenWithTheirMeaning(t *testing.T) {
	own, ok := ownPart("the template's condition of today", `(!order.paid && !order.cancelled) && (order.status == "Nová" && `+
		`any(order.items, !(lower(.name) contains lower("x"))) && any(order.items, .quantity > 1))`)
	rows, _, _ := orderBuilder(t).rowsOf(own)
	want := []clause{
		{Field: "order.status", Operator: "exactly", Value: "Nová"}, {Field: "order.items[].name", Operator: "lacks", Value: "x", Which: whichSome},
		{Field: "order.items[].quantity", Operator: "more", Value: "1", Which: whichSome},
	}
	if diff := cmp.Diff(want, rows); diff != "" || !ok {
		t.Error(diff)
	}
}

func TestAConditionThatTheBuilderWouldChangeStaysAnExpression(t *testing.T) {
	b := orderBuilder(t)
	for _, when := range []string{
		"order.paid && order.cancelled || order.total > 1", `order.note contains "x"`, `order.note == " x"`, `order.note == "a\nb"`,
		"order.paid && (order.cancelled || order.total > 1)", "any(order.items, .quantity > 1 || .total > 1)", "any(order.items, order.paid)",
		"any(order.items, .quantity > 1) == any(order.items, .total > 1)", "order.paid ? order.cancelled && order.paid : order.paid",
		`(currency(order.total) == "CZK" && order.to_pay > 1)`, "order.created_at > 1", "event.test", "(order.paid", `order.note == "`,
		strings.Repeat("order.paid && ", maxClauses) + "order.paid",
	} {
		if rows, _, ok := b.rowsOf(when); ok {
			t.Errorf("%s became %+v", when, rows)
		}
	}
	if own, ok := ownPart("a", "(a) && (b) || (c)"); ok {
		t.Errorf("%s is taken to be added to the template's condition", own)
	}
}

func TestRowsAreWorded(t *testing.T) {
	for when, want := range map[string]string{
		`(currency(order.total) == "CZK" && order.total >= 5000.50) || !order.paid`: "Total is at least 5000.50 CZK or Paid: no",
		`all(order.items, fold(.sku) != fold("A"))`:                                 "for no item: Item's code is “A”",
		`any(order.items, fold(.sku) == fold("A") && .quantity > 4) && order.paid`: "(for at least one item: Item's code is “A” and " +
			"Item's quantity is more than 4) and Paid: yes",
	} {
		if got, _ := translators[domain.English].rowsWords(when, ""); got != want {
			t.Errorf("%s:\n got %s\nwant %s", when, got, want)
		}
	}
}

func TestNoVerdictOfRowsShowsCode(t *testing.T) {
	r, random := wordingRequest(t, domain.English), rand.New(rand.NewPCG(3, 4))
	sample := r.use.Rulebook.Sample(domain.OrderCreated, r.Shop.Locale())
	code := regexp.MustCompile(`order\.|\s\.[a-z]|[a-z]\(|[=!<>]=|&&|#`)
	for _, within := range []string{"", itemsList} {
		b := newBuilder(r.use.Rulebook.Variables([]domain.EventName{sample.Name}), within)
		all := rowsFor(b, random)
		for i := range all {
			if b.typeOf(all[i].Field) == "text" {
				all[i].Value = "x"
			}
		}
		for rows := range slices.Chunk(all, 2) {
			rule := domain.Rule{Events: []domain.EventName{sample.Name}, When: b.write(rows, false)}
			if within != "" {
				rule.When, rule.Items = "", rule.When
			}
			compiled, problems := r.use.Rulebook.Compile(rule, r.Shop.Locale())
			if len(problems) > 0 {
				t.Fatal(problems)
			}
			for _, event := range []domain.Event{sample, {Name: sample.Name}} {
				if why := r.why(compiled.Evaluate(event).Why); code.MatchString(why) {
					t.Errorf("%s%s: %s", rule.When, rule.Items, why)
				}
			}
		}
	}
}
