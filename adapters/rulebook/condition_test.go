package rulebook

import (
	"strings"
	"testing"

	"notify/domain"
)

func evaluate(t *testing.T, when string, event domain.Event, others ...domain.EventName) domain.Evaluation {
	t.Helper()
	rule := on(append(others, event.Name)...)
	rule.When = when
	return mustCompile(t, rule, czech).Evaluate(event)
}

func TestConditionsThatHoldAndTheirNegationsDoNot(t *testing.T) {
	for _, when := range []string{
		`order.total >= 1210.50`, `order.total == 1210.5`, `order.total > 1210.49`, `order.total < 1210.500000000000000001`,
		`1210.50 <= order.total`, `1_000.5 < order.total < 2000`, `0.1 + 0.2 == 0.3`, `order.total / 3 * 3 == order.total`,
		`order.total * 1.21 == 1464.705`, `order.total % 100 == 10.5`, `-order.total < 0`, `order.total in [5, 1210.50]`,
		`round(2.675, 2) == 2.68`, `round(-2.5) == -3`, `round(1250, -2) == 1300 && round(-1249.9, -2) == -1200`,
		`floor(-1.5) == -2 && ceil(1.2) == 2 && abs(-3) == 3`, `min(1, 2) + max(1, 2) == 3`,
		`"Káva" != "kava" and order.total == 1210.50`, `order.currency in ["CZK", "EUR"]`, `order.currency not in ["EUR"]`,
		`lower(order.note) contains "dárek"`, `upper(order.customer.name) endsWith "NOVÁKOVÁ"`, `order.number startsWith "2026"`,
		`order.customer.email matches "@example\\.com$"`, `len("žluť") == 4`, `trim(" a ") == "a"`, `order.customer.company == ""`,
		`any(order.items, .sku == "MUG-01")`, `all(order.items, #.quantity >= 1)`, `none(order.items, .total > 700)`,
		`one(order.items, .quantity == 2)`, `count(order.items, {.total > 1}) == 2`, `sum(order.items, .total) == 1131.50`,
		`"MUG-01" in map(order.items, .sku)`, `len(filter(order.items, .quantity > 1)) == 1`, `sum(map(order.items, .quantity)) == 3`,
		`any(order.items, any(order.items, .quantity == 2) && .quantity == 1)`, `order.items[-1].sku == "MUG-01"`,
		`order.total >= (order.currency == "EUR" ? 5000 : 1000)`, `!order.paid && not order.cancelled`, `order?.total != nil`,
		`hour(event.at) == 14 && weekday(order.created_at) == 2`, `order.created_at <= event.at`,
		`event.name == "order.created" && event.source == "eshop" && event.id == order.id && !event.test && shop.id == "kavarna"`,
	} {
		event := order(t, nil)
		event.At = event.At.UTC()
		if got := evaluate(t, when, event); got.Result != domain.Matched {
			t.Errorf("%s: %+v", when, got)
		}
		if got := evaluate(t, "!("+when+")", event); got.Result != domain.NotMatched {
			t.Errorf("!(%s): %+v", when, got)
		}
	}
}

func TestAmountsAreExactWhereFloatsAreNot(t *testing.T) {
	for total, when := range map[string]string{
		"0.30":                 `order.total == 0.1 + 0.2`,
		"90071992547409.93":    `order.total > 90071992547409.92 && order.total < 90071992547409.94`,
		"9007199254740993.01":  `order.total - 9007199254740993 == 0.01`,
		"0.000000000000000001": `order.total > 0`,
	} {
		if got := evaluate(t, when, order(t, func(o *domain.Order) { o.Total = money(t, total, "CZK") })); got.Result != domain.Matched {
			t.Errorf("%s with %s: %+v", when, total, got)
		}
	}
}

func TestEvaluationQuotesWhatDecided(t *testing.T) {
	for when, why := range map[string]string{
		`order.total >= 5000.00 && order.currency == "CZK"`: "`order.total >= 5000.00` is false (order.total is 1210.50 CZK)",
		`order.total > 5 && order.currency == "EUR"`:        "`order.currency == \"EUR\"` is false (order.currency is \"CZK\")",
		`order.paid || len(order.items) > 1`:                "`len(order.items) > 1` is true (len(order.items) is 2)",
		`!order.paid && !order.cancelled`:                   "`!order.paid` is true (order.paid is false); `!order.cancelled` is true (order.cancelled is false)",
		`order.paid || order.status == "Hotovo"`:            "`order.paid` is false; `order.status == \"Hotovo\"` is false (order.status is \"Nevyřízená\")",
		`order.customer.name == "Jana Nováková"`:            "`order.customer.name == \"…\"` is true",
	} {
		if got := evaluate(t, when, order(t, nil)); got.Why.String() != why {
			t.Errorf("%s:\n got %s\nwant %s", when, got.Why, why)
		}
	}
}

func TestEvaluationHoldsNoPersonalText(t *testing.T) {
	event := order(t, func(o *domain.Order) {
		o.Customer.Person, o.Note, o.ShippingMethod = domain.Person{Name: "CANARY", Email: "CANARY@example.com"}, "CANARY", "CANARY"
		o.Items = []domain.Item{{Name: "CANARY"}}
	})
	for _, when := range []string{
		`order.customer.email == "CANARY@example.com"`, `"CANARY" in [order.note, order.shipping_method]`, `lower(order.note) == "x"`,
		`count(order.items, .name == "CANARY") > 0`, `filter(order.items, .name == "CANARY")[0].total > 1`, `order.note matches "CANARY"`,
	} {
		if got := evaluate(t, when, event); got.Why.String() == "" || strings.Contains(strings.ToUpper(got.Why.String()), "CANARY") {
			t.Errorf("%s: %+v", when, got)
		}
	}
}

func TestWhatCannotBeToldIsNeverSilentlyFalse(t *testing.T) {
	full := order(t, nil)
	sparse := order(t, func(o *domain.Order) { o.Total, o.Paid, o.Items[0].Total = nil, nil, nil })
	mixed := order(t, func(o *domain.Order) { o.Items[0].Total = money(t, "1", "EUR") })
	missing, neverSeen := withoutDetail(full), domain.Event{Name: domain.OrderDeleted}
	unrated := domain.Event{Name: domain.ReviewCreated, Detail: domain.Detail{Review: &domain.Review{}}}
	for _, c := range []struct {
		when  string
		event domain.Event
		want  domain.Result
		why   string
	}{
		{``, missing, domain.Matched, "no condition"},
		{`order.total > 5`, sparse, domain.Unevaluated, "order.total was not supplied"},
		{`!(order.total > 5)`, sparse, domain.Unevaluated, "not supplied"},
		{`order.total > 5 && order.cancelled`, sparse, domain.NotMatched, "`order.cancelled` is false"},
		{`order.cancelled && order.total > 5`, sparse, domain.NotMatched, "`order.cancelled` is false"},
		{`order.total > 5 || !order.paid`, sparse, domain.Matched, "order.paid is false"},
		{`order.total > 5 || order.paid`, sparse, domain.Unevaluated, "not supplied"},
		{`order.total == nil`, sparse, domain.Matched, ""},
		{`(order.total ?? 0) > 5`, sparse, domain.NotMatched, ""},
		{`any(order.items, .total > 400)`, sparse, domain.Matched, ""},
		{`any(order.items, .total > 500)`, sparse, domain.Unevaluated, ".total was not supplied"},
		{`sum(order.items, .total) > 5`, sparse, domain.Unevaluated, "not supplied"},
		{`order.items[7].sku == "x"`, full, domain.Unevaluated, "not supplied"},
		{`order.note == ""`, missing, domain.Unevaluated, "the detail is missing"},
		{`(order.total ?? 0) > 5`, missing, domain.Unevaluated, "the detail is missing"},
		{`!order.paid`, neverSeen, domain.Unevaluated, "the detail is missing"},
		{`order.paid && event.source == "other"`, missing, domain.NotMatched, "event.source"},
		{`order.total / (len(order.items) - 2) > 1`, full, domain.Unevaluated, "divides by zero"},
		{`sum(order.items, .total) > 5`, mixed, domain.Unevaluated, "mixes amounts in EUR and CZK"},
		{`review.rating <= 2`, unrated, domain.Unevaluated, "review.rating was not supplied"},
	} {
		if got := evaluate(t, c.when, c.event); got.Result != c.want || !strings.Contains(got.Why.String(), c.why) {
			t.Errorf("%s: got %+v, want %s with %q", c.when, got, c.want, c.why)
		}
	}
}

func TestAnotherKindOfEntityIsEmptyRatherThanUnknown(t *testing.T) {
	refund := book.Sample(domain.RefundRecorded, czech)
	for when, want := range map[string]domain.Result{
		`order.total > 100 || refund.amount > 1000`:                         domain.NotMatched,
		`order.total * 2 > 100 || refund.amount > 100`:                      domain.Matched,
		`order.note == "" && len(order.items) == 0 && order.total == nil`:   domain.Matched,
		`order.paid || order.customer.name != "" || round(order.total) < 1`: domain.NotMatched,
	} {
		if got := evaluate(t, when, refund, domain.OrderCreated); got.Result != want {
			t.Errorf("%s: %+v", when, got)
		}
	}
}

func TestMistakesInAConditionAreNamed(t *testing.T) {
	nested := "1"
	for range 40 {
		nested = "(0 < " + nested + " < 2 ? 1 : 0)"
	}
	for when, want := range map[string]string{
		`order.totl > 5`:                      "unknown variable `order.totl`; did you mean `order.total`?",
		`order.customer.nme == ""`:            "did you mean `order.customer.name`?",
		`total > 5`:                           "did you mean `order.total`?",
		`ordr.total > 5`:                      "did you mean `order`?",
		`any(order.items, .skuu == "a")`:      "did you mean `.sku`?",
		`any(order.items, sku == "a")`:        "did you mean `.sku`?",
		`refund.amount > 5`:                   "this rule's events have no `refund`",
		`order.draft`:                         "unknown variable `order.draft`",
		`params.threshold > 5`:                "unknown variable `params`",
		`order.total`:                         "is a number, but true or false is needed",
		`order.paid && order.note`:            "is text, but true or false is needed",
		`order.total > "5"`:                   "without quotes",
		`order.number == 123`:                 "put the number in quotes",
		`"a" in order.note`:                   "use `contains`",
		`order.status = "New"`:                "compare with ==",
		`order.total > 1210,50`:               "write numbers like 1210.50",
		`order.status == „Nová“`:              "straight quotes",
		`{{ order.paid }}`:                    "without {{ }}",
		`order.total > 1e99`:                  "plain digits",
		`lowr(order.note) == ""`:              "did you mean `lower`?",
		`now() > order.created_at`:            "unknown function `now`",
		`$env.HOME == ""`:                     "unknown variable `$env`",
		`order.total.String() == ""`:          "cannot use",
		`let a = 1; a > 0`:                    "cannot use",
		`len(1..100000000) > 0`:               "no ranges",
		`2 ** 99999 > 0`:                      "cannot use `**`",
		`len(repeat("a", 99999999)) > 0`:      "unknown function `repeat`",
		`order.note matches "("`:              "missing closing )",
		`order.note matches "(ab){999}"`:      "repeats too much",
		`order.note matches order.status`:     "a pattern in quotes",
		nested + " > 0":                       "more than 1000 parts",
		strings.Repeat("true && ", 600) + "a": "longer than 4000 characters",
	} {
		rule := on(domain.OrderCreated)
		rule.When = when
		expectProblem(t, rule, "when", want)
	}
}

func TestConditionsStopAtTheirBudget(t *testing.T) {
	large := order(t, func(o *domain.Order) { enlarge(o, 5000, 1<<20) })
	for when, why := range map[string]string{
		`any(order.items, any(order.items, any(order.items, .sku == "none")))`: "steps",
		`any(order.items, order.note contains "none")`:                         "steps",
		`any(order.items, lower(order.note) == "none")`:                        "memory",
		`order.note matches "(a|b){90}c"`:                                      "steps",
		strings.Repeat("999999999999999999 * ", 9) + "1 > 0":                   "too many digits",
	} {
		if got := evaluate(t, when, large); got.Result != domain.Unevaluated || !strings.Contains(got.Why.String(), why) {
			t.Errorf("%s: %+v", when, got)
		}
	}
	when := `sum(order.items, .total) > 5 && none(order.items, lower(.name) contains "x") && !(lower(order.note) contains "none")`
	if got := evaluate(t, when, large); got.Result != domain.Matched {
		t.Errorf("an honest condition on a large order: %+v", got)
	}
}
