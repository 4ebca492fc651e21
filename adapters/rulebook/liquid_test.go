package rulebook

import (
	"strings"
	"testing"

	"notify/domain"
)

// plain renders Liquid as a field's value, showing no-break spaces as "~".
func plain(t *testing.T, source string, event domain.Event, language domain.Language) string {
	t.Helper()
	message := render(t, saying(domain.MessageTemplate{Fields: []domain.Field{{Name: "x", Value: source}}}), event, shopIn(language))
	if len(message.Fields) == 0 {
		return ""
	}
	return strings.ReplaceAll(message.Fields[0].Value, "\u00a0", "~")
}

func TestLiquidTagsAndFilters(t *testing.T) {
	event := order(t, nil)
	event.At = event.At.UTC()
	for source, want := range map[string]string{
		`{{ order.total }} {{ order.paid }} {{ order.items.size }} {{ order.items.last.sku }} {{ order["items"][0].quantity }}`: "1210.50 false 2 MUG-01 2",
		`{{ event.at }}; {{ event.at | date }}; {{ event.at | time }}; {{ event.at | date: "%A %-d. %B %Y, %H.%M %%B" }}`:       "10.~3.~2026 14:32; 10.~3.~2026; 14:32; úterý 10. března 2026, 14.32 %B",
		`{{ 0.1 | plus: 0.2 }} {{ 10 | divided_by: 4 }} {{ 1 | divided_by: 3 }} {{ 1 | divided_by: 3 | times: 3 }}`:             "0.3 2.5 0.333333 1",
		`{{ order.total | round: -2 | money }} {{ 4 | round: -1 }} {{ 7 | round: -999999 }}`:                                    "1~200,00~Kč 0 0",
		`{{ event.at | date: "%^a %^B" }}`: "ÚT BŘEZNA",
		`{{ 2.675 | round: 2 }} {{ -1.5 | abs | ceil }} {{ 7.9 | floor | modulo: 4 }} {{ 5 | at_most: 3 | at_least: 4 }}`:           "2.68 2 3 4",
		`{{ order.total | divided_by: 1.21 | money }}, {{ order.items | sum: "total" | money }}, {{ 5 | money }}`:                   "1~000,41~Kč, 1~131,50~Kč, 5,00~Kč",
		`{{ order.total | divided_by: 25 | money: "EUR" }} {{ 1234.5 | number }} {{ order.total | at_most: 9 }}`:                    "48,42~€ 1~234,5 9.00",
		`{% if 1210.50 <= order.total and order.total < 1210.51 %}a{% endif %}{% if order.total == 1210.5 %}b{% endif %}`:           "ab",
		`{% if order.paid %}a{% elsif order.note contains "dárek" %}b{% else %}c{% endif %}{% unless order.paid %}d{% endunless %}`: "bd",
		`{% if order.customer.company %}a{% endif %}{% if order.customer.company == blank and order.items != empty %}b{% endif %}`:  "b",
		`{% if true or false and false %}a{% endif %}{% if (true or false) and false %}b{% endif %}{% if 0 %}c{% endif %}`:          "ac",
		`{% case order.items.size %}{% when 1 %}a{% when 3, 2 %}b{% else %}c{% endcase %}`:                                          "b",
		`{% for i in (1..9) offset: 1 limit: 3 reversed %}{{ i }}{% cycle "a", "b" %}{% if forloop.last %}!{% endif %}{% endfor %}`: "4a3b2a!",
		`{% for i in (1..9) %}{% if i == 2 %}{% continue %}{% elsif i > 3 %}{% break %}{% endif %}{{ i }}{% endfor %}`:              "13",
		`{% for i in (1..2) %}{% for i in (7..8) %}{{ i }}{% endfor %}{{ i }}{{ forloop.rindex }} {% endfor %}`:                     "7812 7821",
		`{% for item in order.items | where: "sku", "none" %}a{% else %}b{% endfor %}`:                                              "b",
		`{% assign n = 0 %}{% for item in order.items %}{% assign n = n | plus: item.quantity %}{% endfor %}{{ n }}`:                "3",
		`{{ order.items | sort: "total" | map: "sku" | join: "/" }} {{ "b,a,b" | split: "," | uniq | reverse }}`:                    "MUG-01/ETH-250 a, b",
		`{{ order.customer.name | upcase | replace: "Á", "A" | truncate: 10, "…" }} {{ "žluť" | size }} {{ "žluť" | slice: 1, 2 }}`: "JANA NOVA… 4 lu",
		`{{ order.customer.company | default: "–" | append: 1 | prepend: "<" }} {{ "a b&c" | url_encode }}{{ "a" | slice: 0, -1 }}`: "<–1 a+b%26c",
		"a \n{%- if true -%}\n b {{- 1 -}} \r\n{% endif %}{% comment %}{{ x }}{% endcomment %}{% raw %} {{ y }}{% endraw %}":        "ab1 {{ y }}",
	} {
		if got := plain(t, source, event, domain.Czech); got != want {
			t.Errorf("%s\n got %q\nwant %q", source, got, want)
		}
	}
}

func TestMoneyIsWrittenTheShopsWay(t *testing.T) {
	for _, c := range []struct {
		language           domain.Language
		amount, code, want string
	}{
		{domain.Czech, "1210.5", "CZK", "1~210,50~Kč"},
		{domain.Czech, "-1210.505", "EUR", "-1~210,51~€"},
		{domain.Slovak, "1210.5", "EUR", "1~210,50~€"},
		{domain.English, "1210.5", "EUR", "€1,210.50"},
		{domain.English, "1210", "JPY", "¥1,210"},
		{domain.English, "90071992547409931.01", "USD", "$90,071,992,547,409,931.01"},
		{domain.Czech, "", "CZK", ""},
	} {
		event := order(t, func(o *domain.Order) { o.Total = money(t, c.amount, c.code) })
		if got := plain(t, "{{ order.total | times: 1 | money }}", event, c.language); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestPluralsFollowTheLanguage(t *testing.T) {
	for _, c := range []struct {
		language    domain.Language
		words, want string
	}{
		{domain.Czech, `"kus", "kusy", "kusů", "kusu"`, "kusů kus kusy kusy kusů kusů kusu kus"},
		{domain.Czech, `"hodina", "hodiny", "hodin"`, "hodin hodina hodiny hodiny hodin hodin hodiny hodina"},
		{domain.Slovak, `"kus", "kusy", "kusov", "kusa"`, "kusov kus kusy kusy kusov kusov kusa kus"},
		{domain.English, `"item", "items"`, "items item items items items items items item"},
	} {
		var source strings.Builder
		for count := range strings.FieldsSeq("0 1 2 4 5 22 1.5 1.000") {
			source.WriteString("{{ " + count + " | plural: " + c.words + " }} ")
		}
		if got := plain(t, source.String(), order(t, nil), c.language); got != c.want {
			t.Errorf("%s %s: got %q", c.language, c.words, got)
		}
	}
}

func TestMistakesInAMessageAreNamedWithTheirLine(t *testing.T) {
	for body, want := range map[string]string{
		"a\n\n{{ order.totl }}": "line 3: unknown variable `order.totl`; did you mean `order.total`?",
		"{% for item in order.items %}\n{{ item.nme }}{% endfor %}": "line 2: unknown variable `item.nme`; did you mean `item.name`?",
		"{% for item in order.items %}{% endfor %}{{ item.name }}":  "unknown variable `item`",
		"{% assign who = order.customer %}{{ who.mail }}":           "did you mean `who.email`?",
		"{% assign whom = 1 %}{{ who }}":                            "did you mean `whom`?",
		"{% assign a = order.totl %}{{ a }}":                        "did you mean `order.total`?",
		"{% if false %}\n{% elsif order.payd %}{% endif %}":         "line 2: unknown variable `order.payd`",
		`{{ order.items | map: "nme" | join }}`:                     "did you mean `item.name`?",
		`{{ order.note | default: order.nte }}`:                     "did you mean `order.note`?",
		"{{ refund.amount }}":                                       "this rule's events have no `refund`",
		"{{ order.total | mony }}":                                  "unknown filter `mony`; did you mean `money`?",
		"{{ order.note | safe }}":                                   "there is no filter `safe`",
		"{{ order.note | money }}":                                  "`money` needs a number, not text",
		`{{ order.total | money: "Kč" }}`:                           "not a currency's code",
		`{{ 1 | plural: "a" }}`:                                     "`plural` needs 2",
		`{{ event.at | date: "%999999Y" }}`:                         "pads a field too much",
		"{{ order.customer }}":                                      "show one of its parts: name, company, email",
		"{{ order.items }}":                                         "{% for %}",
		"{{ order.total.Number }}":                                  "is a number and has no `Number`",
		`{% if order.total > "5" %}{% endif %}`:                     "`>` cannot take a number and text",
		`{% if order.paid && true %}{% endif %}`:                    "`and` or `or`",
		`{% if true %}{% else if false %}{% endif %}`:               "write `elsif`",
		`{% for a in order.note %}{% endfor %}`:                     "is text, not a list",
		`{% assign order = 1 %}`:                                    "is a variable already",
		`{% include "notes.txt" %}`:                                 "cannot read other files",
		`{% render "notes.txt" %}`:                                  "cannot read other files",
		`{% tablerow item in order.items %}{% endtablerow %}`:       "unknown tag `tablerow`",
		`{% asign a = 1 %}`:                                         "did you mean `assign`?",
		`{% break %}`:                                               "belongs inside",
		"a\n{% if true %}":                                          `line 2: unterminated "if" block`,
		"a\n{% comment %}b":                                         `line 2: unterminated "comment" block`,
		"a\n{{ order.number }":                                      "line 2: `{{` is not closed",
		"a\n{{ order.total + 1 }}":                                  "line 2: `{{ order.total + 1 }}` cannot be read",
		"{{ 99999999999999999999999 }}":                             "too long",
		`{{ order.note | default: „nic“ }}`:                         "curly quote",
	} {
		expectProblem(t, saying(domain.MessageTemplate{Body: body}), "message.body", want)
	}
}

func TestMessagesStopAtTheirBudgetAndFallBack(t *testing.T) {
	event := order(t, func(o *domain.Order) { o.Note = "CANARY" + strings.Repeat("*", 1000) })
	standard := render(t, on(domain.OrderCreated), event, czech)
	for body, why := range map[string]string{
		`{% for i in (1..300000000) %}{% endfor %}`:                                                                 "steps",
		`{% for a in (1..999) %}{% for b in (1..999) %}{% for c in (1..999) %}{% endfor %}{% endfor %}{% endfor %}`: "steps",
		`{% if (1..300000000) contains 0 %}{% endif %}`:                                                             "steps",
		`{{ (1..300000000) | sort | first }}`:                                                                       "steps",
		`{{ (1..300000000) }}`:                                                                                      "steps",
		`{% for i in (1..999999999999) %}{% endfor %}`:                                                              "whole number",
		`{% assign a = "x" %}{% for i in (1..26) %}{% assign a = a | append: a %}{% endfor %}`:                      "MiB",
		`{% assign a = "x" %}{% for i in (1..40) %}{% capture a %}{{ a }}{{ a }}{% endcapture %}{% endfor %}`:       "memory",
		`{{ order.note | replace: "", order.note | replace: "", order.note }}`:                                      "memory",
		`{{ order.note | replace: "", order.note | split: "" | size }}`:                                             "memory",
		`{{ (1..50000) | join: order.note }}`:                                                                       "memory",
		`{% for i in (1..2000) %}{{ order.note }}{% endfor %}`:                                                      "writes more than 1 MiB",
		`{% assign n = 9 %}{% for i in (1..60) %}{% assign n = n | times: n %}{% endfor %}`:                         "too many digits",
		`{% assign format = "%1000000Y" %}{{ event.at | date: format }}`:                                            "pads a field too much",
		`{{ order.total | divided_by: 0 }}`:                                                                         "divides by zero",
		`{{ order.total | default: order.note | money: order.note }}`:                                               "not a code",
		`{{ order.note | default: 1 | plus: 1 }}`:                                                                   "needs a number, not text",
	} {
		message, fallback := mustCompile(t, saying(domain.MessageTemplate{Title: "Own", Body: "\n" + body}), czech).Render(event, domain.Matched)
		if !strings.HasPrefix(fallback.String(), "message.body: line 2: ") || !strings.Contains(fallback.String(), why) || strings.Contains(fallback.String(), "CANARY") {
			t.Errorf("%s: the reason is %.200q, want %q", body, fallback, why)
		}
		if message.Title != standard.Title || message.Body != standard.Body {
			t.Errorf("%s: did not fall back to the built-in message: %.80q", body, message.Title)
		}
	}
}

func TestAHugeOrderStillRenders(t *testing.T) {
	event := order(t, func(o *domain.Order) { enlarge(o, 5000, 4<<20) })
	own := render(t, saying(domain.MessageTemplate{
		Body: "{% for item in order.items %}- {{ item.quantity | number }}× **{{ item.name }}** {{ item.total | money }}\n{% endfor %}{{ order.note | upcase }}",
	}), event, czech)
	if lines := strings.Count(own.Body, "\n"); lines != 5000 || !strings.HasSuffix(own.Body, "AAA…") {
		t.Errorf("an own message has %d lines and ends in %q", lines, own.Body[len(own.Body)-10:])
	}

	standard := render(t, on(domain.OrderCreated), event, czech)
	if !strings.HasPrefix(standard.Body, "**Poznámka zákazníka**") || !strings.HasSuffix(standard.Body, "… a dalších 4\u00a0950 položek") {
		t.Errorf("the built-in message starts %.30q and ends %q", standard.Body, standard.Body[len(standard.Body)-40:])
	}
}
