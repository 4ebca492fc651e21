package shopfile_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"notify/ports/shopfile"
)

// inRule puts text on line 4, among a rule's other keys.
func inRule(text string) string {
	return "shop: a\nrules:\n  - id: r\n    " + text + "\n    template: t\n  - id: s\n"
}

// inMessage puts text on line 5.
func inMessage(text string) string { return inRule("message:\n      " + text) }

// inDestination puts text on line 4.
func inDestination(text string) string {
	return "shop: a\ndestinations:\n  - id: d\n    " + text + "\n    type: http\n"
}

func TestAMistakeIsReportedOnceWithItsLineAndFix(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		line int
		fix  string
	}{
		"misspelt key":          {inRule("event: [a]"), 4, "rules[0]: unknown key `event`; did you mean `events`?"},
		"capital key":           {"Shop: a", 1, "did you mean `shop`?"},
		"misplaced key":         {inMessage("mentions: x"), 5, "choose from title, body"},
		"repeated key":          {inRule("id: q"), 4, "already set on line 3"},
		"repeated parameter":    {inRule("params: {a: 1, a: 2}"), 4, "already set"},
		"tab":                   {"shop: a\nrules:\n\t- id: r\n", 3, "tab"},
		"tab before a key":      {"shop: a\nrules:\n  - id: r\n\tto: a\n", 4, "tab"},
		"spaces and a tab":      {"shop: a\nrules:\n  - id: r\n  \tto: a\n", 4, "tab"},
		"no-break spaces":       {"shop: a\nrules:\n\u00a0\u00a0- id: r\n", 3, "no-break"},
		"bare braces":           {inMessage("title: {{ order.number }}"), 5, "`{{`"},
		"bare braces and text":  {inMessage("title: {{ order.number }} is paid"), 5, "`{{`"},
		"bare Liquid tag":       {inMessage("body: {% if a %}b{% endif %}"), 5, "quotes"},
		"bare negation":         {inRule("when: !order.paid"), 4, "`!`"},
		"bare negations":        {inRule("when: !order.paid && !order.cancelled"), 4, "`!`"},
		"spaced negation":       {inRule("when: ! order.paid"), 4, "`!`"},
		"bare star in a list":   {inRule("events: [*]"), 4, `"*"`},
		"bare star":             {inRule("events: *"), 4, `"*"`},
		"bare star as an item":  {inRule("events:\n      - *"), 5, `"*"`},
		"bare bold":             {inMessage("body: **{{ a }}** spent"), 5, "`*`"},
		"bare colour":           {inMessage("color: #ff0000"), 5, "comment"},
		"bare number sign":      {inMessage("title: Order #{{ order.number }}"), 5, "comment"},
		"bare colon":            {inMessage("title: Paid: {{ a }}"), 5, "quotes"},
		"bare link":             {inMessage("body: [open](https://example.com)"), 5, "quotes"},
		"bare at sign":          {inMessage("body: @here look"), 5, "quotes"},
		"half-quoted":           {inRule(`when: "CZK" == order.currency`), 4, "whole value"},
		"quotes inside quotes":  {inRule(`when: "order.currency == "CZK""`), 4, "whole value"},
		"backslash":             {inRule(`when: "a matches '\d'"`), 4, "backslash"},
		"open quote":            {inRule(`when: "a`), 4, "never closed"},
		"open bracket":          {inRule("to: [a, b"), 5, "not closed"},
		"curly quotes":          {inRule("when: “!order.paid”"), 4, "curly"},
		"Czech quotes in list":  {inRule("events: [„*“]"), 4, "curly"},
		"no space after colon":  {inRule("wait:1h"), 4, "space after its colon"},
		"wrong indentation":     {inRule(" to: [a]"), 3, "indent"},
		"commas without a list": {inRule("to: a, b"), 4, "[first, second]"},
		"no dash":               {"rules:\n  id: r\n", 1, "`- `"},
		"dash too many":         {inRule("message:\n      - title: a"), 4, "not a list"},
		"list for a value":      {inRule("when: [a]"), 4, "one value"},
		"empty item":            {"rules:\n  -\n  - id: a\n", 2, "empty"},
		"not a truth":           {inRule("enabled: nope"), 4, "true or false"},
		"not a duration":        {inRule("wait: 72"), 4, "rules[0].wait: \"72\" is not a duration"},
		"not a time":            {inRule("at: 25:00"), 4, "08:00"},
		"not quiet hours":       {inDestination("quiet_hours: night"), 4, "22:00-07:00"},
		"mention of nobody":     {inRule("mentions: [{channel: slack}]"), 4, "mentions[0]: a mention needs"},
		"unset variable":        {inDestination("url: ${NOPE}"), 4, "NOPE is not set"},
		"empty variable":        {inDestination("url: ${BLANK}"), 4, "BLANK is empty"},
		"shell default":         {inDestination("url: ${TOKEN:-x}"), 4, "${NAME}"},
		"no braces":             {inDestination("secret: $ERP_SECRET"), 4, "${NAME}"},
		"variable in braces":    {"sources:\n  - {id: a, secret: ${TOKEN}}\n", 2, `"${NAME}"`},
		"variable has quotes":   {"sources:\n  - {id: a}\n- {id: b, secret: \"${TOKEN}\"}\n", 3, "indent it like its neighbours"},
		"alias of itself":       {"x-a: &a [*a]\n", 1, "inside the value"},
		"merge of text":         {inRule("<<: text"), 4, "`<<`"},
		"second document":       {"shop: a\n---\nshop: b\n", 3, "second document"},
		"Windows-1250":          {"shop: a\nname: Kav\xe1rna\n", 2, "UTF-8"},
		"UTF-16 without a mark": {"s\x00h\x00", 1, "UTF-8"},
		"Markdown fence":        {"```yaml\nshop: a\n```\n", 1, "remove them"},
		"only comments":         {"# nothing\n", 0, "empty"},
		"not keys at all":       {"hello", 1, "key: value"},
	} {
		t.Run(name, func(t *testing.T) {
			got := mistakesIn(t, c.text)
			if len(got) != 1 || got[0].Line != c.line || !strings.Contains(got.Error(), c.fix) {
				t.Errorf("got:\n%v\nwant one on line %d with %q", got, c.line, c.fix)
			}
		})
	}
}

func TestMistakesOfSyntaxComeBeforeThoseOfShape(t *testing.T) {
	text := `shop: a
langauge: cs
destinations:
  - url: ${NOPE}
rules:
  - events: [*]
    when: !order.paid
    wait: soon
    message:
      title: Paid: now
      body: {{ order.note }}
    too: [a]
`
	for _, round := range []struct {
		lines []int
		fix   *strings.Replacer
	}{
		{[]int{6, 7, 11}, strings.NewReplacer("*", `"*"`, "!order.paid", "'!order.paid'", "{{ order.note }}", "'{{ order.note }}'")},
		{[]int{10}, strings.NewReplacer("Paid: now", "'Paid: now'")},
		{[]int{2, 4, 8, 12}, strings.NewReplacer()},
	} {
		var lines []int
		for _, mistake := range mistakesIn(t, text) {
			lines = append(lines, mistake.Line)
		}
		if diff := cmp.Diff(round.lines, lines); diff != "" {
			t.Error(diff)
		}
		text = round.fix.Replace(text)
	}
}

func TestTheRestOfASecretWithACommaIsNotQuotedEvenIfItLooksLikeAKey(t *testing.T) {
	_, err := shopfile.Parse([]byte("shop: a\nsources: [{id: a, type: stripe, secret: a,tipe}]"), types, nil)
	if err == nil || strings.Contains(err.Error(), "tipe") {
		t.Errorf("error = %v", err)
	}
}

func TestNoMistakeQuotesASecret(t *testing.T) {
	for _, line := range []string{
		"secret: *CANARY", "secret: !CANARY", "secret: @CANARY", "secret: |CANARY", "secret: >CANARY", `secret: "CANARY`,
		`secret: "CANARY\q"`, "secret: &CANARY", "secret: #CANARY", "secret: CANARY: a", "secret:CANARY", "secret CANARY", "secret=CANARY: a", "secret: [CANARY]",
		"secret: {CANARY}", "secret: ${CANARY-}", "secret: $CANARY", "secret: “CANARY”", "secrte: CANARY", "CANARY",
		"https://example.com/CANARY: a", "secret: CANARY\n    secret: CANARY", "secret: CANARY\n\tto: a", "secret: CANARY\n  - {secret: a,CANARY}\n  - id: e",
	} {
		if got := mistakesIn(t, inDestination(line)).Error(); strings.Contains(got, "CANARY") {
			t.Errorf("%q gave %s", line, got)
		}
	}
}

func TestFilesPastALimitAreRefused(t *testing.T) {
	laughs, merges := "x-0: &a0 [a, a]\n", "x-0: &a0 {a: b}\n"
	for i := 1; i < 100; i++ {
		laughs += fmt.Sprintf("x-%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
		merges += fmt.Sprintf("x-%d: &a%[1]d {<<: [*a%d, *a%[2]d]}\n", i, i-1)
	}
	for name, text := range map[string]string{
		"size":          strings.Repeat("#", shopfile.MaxSize+1),
		"tokens":        strings.Repeat("-\n", 150_001),
		"brackets":      "a: " + strings.Repeat("[", 10_000),
		"dashes":        strings.Repeat("- ", 10_000) + "a",
		"keys":          strings.Repeat("a: b\n", 1001),
		"items":         "a: [" + strings.Repeat("b,", 1001) + "]",
		"key length":    strings.Repeat("a", 101) + ": b",
		"tabs":          `a: "` + strings.Repeat("\t", 101) + `"`,
		"documents":     strings.Repeat("---\na\n", 1000),
		"aliases":       laughs,
		"merges":        merges,
		"aliased bytes": "x-a: &a " + strings.Repeat("a", 50_000) + "\nowners: [" + strings.Repeat("*a, ", 100) + "]",
	} {
		if got := mistakesIn(t, text); len(got) != 1 || !strings.Contains(got[0].Reason.String(), "the limit") {
			t.Errorf("%s: got %.300s", name, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(everyKey))
	f.Add([]byte("x-a: &a {to: [b]}\nrules:\n  - <<: *a\n    when: !a\n    ? id\n    : !!str 1\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := shopfile.Parse(data, types, environment)
		if mistakes, _ := errors.AsType[shopfile.Mistakes](err); (file == nil) == (len(mistakes) == 0) {
			t.Fatalf("got file %v and error %v", file, err)
		}
	})
}
