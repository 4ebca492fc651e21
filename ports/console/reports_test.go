package console

import (
	"errors"
	"regexp"
	"strings"
	"testing"
	"time"

	"notify/domain"
	"notify/ports/shopfile"
)

var (
	quotedPart  = regexp.MustCompile(`„[^“]*“`)
	englishWord = regexp.MustCompile(`(?i)(^|[ (])(the|is|not|of|and|or|it|has|write|with|needs|number|list|anglicky)[ .,;:)]`)
)

// wantTranslated also finds a translation that has an English part left in it.
func wantTranslated(t *testing.T, input string, reports ...domain.Reason) {
	t.Helper()
	if len(reports) == 0 {
		t.Errorf("%.80q has no mistake", input)
	}
	for _, reason := range reports {
		for _, language := range []domain.Language{domain.Czech, domain.Slovak} {
			if text := translators[language].reason(reason); englishWord.MatchString(quotedPart.ReplaceAllString(text, "")) {
				t.Errorf("%.80q: %s", input, text)
			}
		}
	}
}

func TestMistakesInARuleAreTranslated(t *testing.T) {
	book := newRulebook(t)
	check := func(input string, rule domain.Rule) {
		t.Helper()
		if rule.Template == "" && rule.Events == nil {
			rule.Events = []domain.EventName{domain.OrderCreated}
		}
		_, problems := book.Compile(rule, domain.Locale{Language: domain.Czech})
		wantTranslated(t, input, mapped(problems, func(problem domain.Problem) domain.Reason { return problem.Reason })...)
	}
	for _, when := range []string{
		`order.total = 5`, `{{ order.total }} > 5`, `order.note == „a“`, `order.total > 1 000`, `order.paid AND order.paid`, `order.total >`, `order.note == "a`,
		`order.total > "5"`, `order.note == 5`, `"a" in order.note`, `order.total`, `order.total in 1..5`, `order.total ** 2 > 1`, `order.total > 1e400`,
		`lowr(order.note) == ""`, `lower() == ""`, `len() > 1`, `len(order.paid) > 1`, `order.note matches order.note`, `order.note in []`, `1 in [1, "a"]`,
		`order.note[0] == ""`, `order.note.x == ""`, `{a: 1}`, `any(order.total, true)`, strings.Repeat(" ", 20_000) + "true",
	} {
		check(when, domain.Rule{When: when})
	}
	for _, body := range []string{
		`{{ order.total + 1 }}`, `{{ order.note | default: „nic“ }}`, `{% if order.total = 1 %}{% endif %}`, `{% if order.total > "a" %}{% endif %}`,
		`{% if %}{% endif %}`, `{% if order.paid order.paid %}{% endif %}`, `{% for a of order.items %}{% endfor %}`, `{% for a in order.note %}{% endfor %}`,
		`{% for a in order.items limit: "a" %}{% endfor %}`, `{% for a in order.items x %}{% endfor %}`, `{{ order.note[0] }}`, `{{ order.note | raw }}`,
		`{{ order.note | append }}`, `{{ order.note | upcase: 1 }}`, `{{ order.paid | plus: 1 }}`, `{{ order.items | map: order.note }}`,
		`{{ order.items | sum: "name" }}`, `{{ order.items | join }}`, `{% if true %}{% else if true %}{% endif %}`, `{% if true %}{% else %}{% else %}{% endif %}`,
		`{% break %}`, `{% include "a" %}`, `{% assign order = 1 %}`, `{% endif %}`, `{% for a in order.items %}{% endif %}`, `{% else %}`, `{% if true %}`,
	} {
		check(body, domain.Rule{Message: domain.MessageTemplate{Body: body}})
	}
	for name, rule := range map[string]domain.Rule{
		"template":     {Template: "big-ordr"},
		"parameters":   {Template: "big-order", Params: map[string]string{"threshold": "hodně", "x": "1"}},
		"no template":  {Params: map[string]string{"x": "1"}},
		"other events": {Template: "big-order", Events: []domain.EventName{domain.StockLow}},
		"own event":    {Events: []domain.EventName{"shoptet/"}},
		"times":        {Wait: 1000 * domain.Day, Digest: 1000 * domain.Day, Silence: domain.Day},
		"colour":       {Message: domain.MessageTemplate{Title: "a", Color: "zelená"}},
		"mention":      {Mentions: []domain.Mention{{Channel: "teams", ID: "1"}}},
	} {
		check(name, rule)
	}
}

func TestMistakesInAShopFileAreTranslated(t *testing.T) {
	files := []string{"", "hello", "```yaml\nshop: a\n", "shop: a\n---\nshop: b\n", "name: Kav\xe1rna", "rules:\n\t- id: r", "rules:\n\u00a0- id: r",
		"rules:\n  id: r", "rules:\n  -\n  - id: a", "x-a: &a [*a]", "retention: 72", "shop: a\nlanguage: de\nretention: 1h\ntimezone: Praha",
		"shop: a b\nsources: [{id: a}, {id: a}, {type: x}]", "name: " + strings.Repeat("[", 200), strings.Repeat("#", shopfile.MaxSize+1)}
	for _, line := range []string{
		"event: [a]", "id: q", "when: {{ a }}", "when: !a", "events: [*]", "when: a #b", "when: a: b", `when: "\d"`, `when: "a`, "to: [a, b", "when: „a“",
		"wait:1h", " to: [a]", "to: a, b", "message: [a]", "when: [a]", "when: {a: b}", "enabled: nope", "mentions: [{channel: slack}]", "<<: a", "when: &a",
	} {
		files = append(files, "shop: a\nrules:\n  - id: r\n    "+line+"\n    template: t\n")
	}
	for _, text := range files {
		file, err := shopfile.Parse([]byte(text), domain.Types{}, nil)
		if err == nil {
			err = file.Locate(file.Shop.WithDefaults().Check())
		}
		mistakes, _ := errors.AsType[shopfile.Mistakes](err)
		wantTranslated(t, text, mapped(mistakes, func(mistake shopfile.Mistake) domain.Reason { return mistake.Reason })...)
	}
}

func TestWhyAnOwnMessageCouldNotBeWrittenIsTranslated(t *testing.T) {
	book := newRulebook(t)
	for _, body := range []string{
		`{{ 1 | divided_by: 0 }}`, `{% for i in (1..300000000) %}{% endfor %}`, `{% for i in (1..999999999999) %}{% endfor %}`,
		`{{ order.note | default: "a" | default: 1 | plus: 1 }}`, `{% assign format = "%1000000Y" %}{{ event.at | date: format }}`,
	} {
		locale := domain.Locale{Language: domain.Czech, Zone: time.UTC}
		rule, problems := book.Compile(domain.Rule{Events: []domain.EventName{domain.OrderCreated}, Message: domain.MessageTemplate{Body: body}}, locale)
		if len(problems) > 0 {
			t.Fatal(problems)
		}
		_, why := rule.Render(domain.Event{Name: domain.OrderCreated, At: time.Unix(1, 0)}.With(domain.Detail{Order: &domain.Order{}}), domain.Matched)
		wantTranslated(t, body, why.Parts()...)
	}
}
