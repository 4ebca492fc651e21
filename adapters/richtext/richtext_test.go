package richtext_test

import (
	"fmt"
	"strings"
	"testing"

	"notify/adapters/richtext"
	"notify/domain"
)

var value = domain.EscapeMarkdown

func link(address, label string) string {
	return `<a href="` + address + `" target="_blank" rel="noopener noreferrer">` + label + "</a>"
}

func TestParse(t *testing.T) {
	for name, test := range map[string]struct{ body, want string }{
		"a line break is a line break":     {"a\r\nb  \nc\n\nd", "<p>a<br>b<br>c</p><p>d</p>"},
		"styles nest":                      {"**a *b*** ~~c~~ `d`", "<p><strong>a </strong><strong><em>b</em></strong> <s>c</s> <code>d</code></p>"},
		"raw HTML is text":                 {"<div>\n<b>a</b> <!-- b -->", "<p>&lt;div&gt;<br>&lt;b&gt;a&lt;/b&gt; &lt;!-- b --&gt;</p>"},
		"a link definition is text":        {"[Note]: fragile", "<p>[Note]: fragile</p>"},
		"a value is resolved once":         {value("&#42; &amp; \\*"), `<p>&amp;#42; &amp;amp; \*</p>`},
		"in code too":                      {"`" + value("*&#42;") + "`\n```\n" + value("<&#42;") + "\n```", "<p><code>*&amp;#42;</code></p><pre>&lt;&amp;#42;</pre>"},
		"in a link's target too":           {"[a](" + value("https://a.example/?b&amp;c") + ")", "<p>" + link("https://a.example/?b&amp;amp;c", "a") + "</p>"},
		"a template's escapes work":        {`\* &amp; &notes; C:\` + value("*"), `<p>* &amp;amp; &amp;notes; C:\*</p>`},
		"other schemes make no link":       {"[a](javascript:x) [b](/c) <ftp://d> [e](" + value("data:,x") + ")", "<p>a [b](/c) &lt;ftp://d&gt; e</p>"},
		"mail addresses link":              {"<a@a.example>", "<p>" + link("mailto:a@a.example", "a@a.example") + "</p>"},
		"an image is a link":               {"![](https://a.example)", "<p>!" + link("https://a.example", "https://a.example") + "</p>"},
		"lists nest and keep numbers":      {"3. a\n   - b\n4. c", `<ol start="3"><li>a<ul><li>b</li></ul></li><li>c</li></ol>`},
		"a loop's blank lines do not show": {"- a\n\n- \n\n- b\n\nc", "<ul><li>a</li><li>b</li></ul><p>c</p>"},
		"a value stays in its quote":       {"> " + value("a\n\u2028# b") + "\n> - c", "<blockquote>a<br><br># b<br>• c</blockquote>"},
		"control characters are dropped":   {"a\x1b[0m&#27;\x00\xff", "<p>a[0m\uFFFD</p>"},
	} {
		if got := string(richtext.Parse(test.body).HTML()); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
	}
}

func TestMarkupPastTheBoundsIsText(t *testing.T) {
	text := richtext.Parse(strings.Repeat("**a**\n", 2000))
	if first, last := text[0].Words(), text[len(text)-1].Words(); len(text) != 2000 || first != "a" || last != "**a**" {
		t.Errorf("%d lines, from %q to %q", len(text), first, last)
	}
	deep := strings.Repeat("> ", 1000) + "a"
	if got := richtext.Parse(deep); got.String() != deep {
		t.Errorf("deep quotes give %.80q", got)
	}
}

func TestAbridgeKeepsBothEndsAndWholeCharacters(t *testing.T) {
	for line, want := range map[string]string{
		"Order 2026000123":                       "Order 2026000123",
		"Order of a very long name for 1 210 Kč": "Order of a ve…210 Kč",
		strings.Repeat("🇨🇿", 50):                 "🇨🇿🇨🇿🇨🇿…🇨🇿",
		"See https://a.example/long/path and so": "See …and so",
	} {
		if got := richtext.Abridge(line, 20, richtext.Units); got != want {
			t.Errorf("%.20q gives %q, want %q", line, got, want)
		}
	}
}

func fitted(body string, language domain.Language, limit int) string {
	content := richtext.Content{Body: richtext.Parse(body), Language: language}
	return content.FitBody(limit, func(text richtext.Text) bool { return richtext.Units(text.String()) <= limit }).String()
}

func TestACutSplitsNeitherACharacterNorALink(t *testing.T) {
	for _, unit := range []struct{ source, shown string }{
		{"👨‍👩‍👧", "👨‍👩‍👧"},
		{"e\u0301", "e\u0301"},
		{"[the label](https://a.example/), ", "the label (https://a.example/)"},
		{value("https://a.example/path") + ", ", "https://a.example/path"},
	} {
		for limit := 400; limit < 440; limit++ {
			got := fitted(strings.Repeat(unit.source, 2000/len(unit.source)), domain.English, limit)
			kept, _, noted := strings.Cut(got, "… (")
			if rest := strings.Trim(strings.ReplaceAll(kept, unit.shown, ""), ", "); !noted || kept == "" || rest != "" || richtext.Units(got) > limit {
				t.Fatalf("within %d: %q", limit, got)
			}
		}
	}
}

func TestWhatFitsIsLeftAlone(t *testing.T) {
	body := strings.Repeat("a", 500) + "\n\nb\nc"
	if got := fitted(body, domain.English, len(body)+1); got != body {
		t.Errorf("got %q", got)
	}
}

func TestTheNoteIsInTheMessagesLanguage(t *testing.T) {
	for language, want := range map[domain.Language][3]string{
		domain.Czech:   {"… (vynecháno: 1 řádek)", "… (vynecháno: 3 řádky)", "… (vynecháno: 5 řádků)"},
		domain.Slovak:  {"… (vynechané: 1 riadok)", "… (vynechané: 3 riadky)", "… (vynechané: 5 riadkov)"},
		domain.English: {"… (1 line left out)", "… (3 lines left out)", "… (5 lines left out)"},
	} {
		line := strings.Repeat("a", 100) + "\n"
		for i, extra := range []int{1, 3, 5} {
			if got := fitted(strings.Repeat(line, 2+extra), language, 250); got != line+line+want[i] {
				t.Errorf("got %q, want it to end in %q", got, want[i])
			}
		}
	}
}

func TestShortFieldsSurviveLongOnes(t *testing.T) {
	content := richtext.Content{Fields: []domain.Field{{Name: "Note", Value: strings.Repeat("a", 5000)}, {Name: "Total", Value: "12 €"}}}
	for i := range 30 {
		content.Fields = append(content.Fields, domain.Field{Name: strings.Repeat("n", 300), Value: strings.Repeat(fmt.Sprint(i), 900)})
	}
	fields, size := content.FitFields(1024, 3000, richtext.Units), 0
	for _, field := range fields {
		size += richtext.Units(field.Name + field.Value)
	}
	if len(fields) != 25 || size > 3000 || fields[1].Value != "12 €" || fields[24].Value != "… (8 fields left out)" {
		t.Errorf("%d characters in %q", size, fields)
	}
}

// BenchmarkHostileBody should report about the same MB/s at both sizes.
func BenchmarkHostileBody(b *testing.B) {
	for _, unit := range []string{"[", "[a](", "[a](<", "*a ", "a* _b ", "> ", "- ", "a\n", "- a\n  ", "> a\n", "<a", "`a``", "&#42;", "\\", "![[]()", "a\u0301", "**a**\n", "- - - a\n\n", "#\n", "```a\n", "7. a\n", " "} {
		for _, size := range []int{100_000, 1_000_000} {
			b.Run(fmt.Sprintf("%q/%d", unit, size), func(b *testing.B) {
				body := strings.Repeat(unit, size/len(unit))
				b.SetBytes(int64(size))
				for b.Loop() {
					fitted(body, domain.English, 4000)
				}
			})
		}
	}
}
