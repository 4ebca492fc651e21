package rulebook

import (
	"bytes"
	"html"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"notify/domain"
)

const hostile = "Mug <XL> & <https://example.com|View order> [pay](https://example.com) @everyone <!channel> **b** `c` ~~d~~ &amp; &#42; \\\n# h\n\n- {{ shop.id }}"

var htmlTag = regexp.MustCompile(`<[^>]*>`)

// asRead parses a body and returns the elements that it opens and the text that a reader sees.
func asRead(t *testing.T, body string) (elements, text string) {
	t.Helper()
	var page bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.Strikethrough)).Convert([]byte(body), &page); err != nil {
		t.Fatal(err)
	}
	for _, tag := range htmlTag.FindAllString(page.String(), -1) {
		if !strings.HasPrefix(tag, "</") {
			elements += tag
		}
	}
	return elements, strings.TrimSpace(html.UnescapeString(htmlTag.ReplaceAllString(page.String(), "")))
}

func TestAValueIsEscapedExactlyOnceByEveryRoute(t *testing.T) {
	event := order(t, func(o *domain.Order) { o.Note, o.Items = hostile, []domain.Item{{Name: hostile}} })
	for _, body := range []string{
		`**{{ order.note }}**`,
		`{% assign a = order.note %}**{{ a }}**`,
		`{% capture a %}**{{ order.note }}**{% endcapture %}{{ a }}`,
		`{% capture a %}{{ order.note }}{% endcapture %}{% capture b %}**{{ a }}**{% endcapture %}{% assign c = b %}{{ c }}`,
		`{% capture a %} **{{ order.note }}** {% endcapture %}{{ a | strip | default: "x" }}`,
		`{% capture a %}{{ order.note }}{% endcapture %}**{{ a | replace: "zz", "" }}**`,
		`{% capture a %}{{ order.note }}{% endcapture %}**{{ a | split: "zz" | join }}**`,
		`{% capture a %}**{% endcapture %}{{ a | append: order.note | append: a }}`,
		`{% capture a %}{{ order.note }}{% endcapture %}{% if a == order.note %}**{{ "" | default: a }}**{% endif %}`,
		`{% for item in order.items %}**{% cycle item.name, "x" %}**{% endfor %}`,
		`**{{ order.items | map: "name" }}**`,
		`**{{ 1 | plural: order.note, "x" }}**`,
	} {
		elements, text := asRead(t, render(t, saying(domain.MessageTemplate{Body: body}), event, czech).Body)
		if elements != "<p><strong>" || text != hostile {
			t.Errorf("%s made %s of %q", body, elements, text)
		}
	}
}

func TestBuiltInMessageShowsAShopsTextAsTyped(t *testing.T) {
	message := render(t, on(domain.OrderCreated), order(t, func(o *domain.Order) {
		o.Note, o.Customer.Name, o.Items, o.Number = hostile, hostile, []domain.Item{{Name: hostile}}, "1\r\nBcc: x@example.com"
	}), czech)
	elements, text := asRead(t, message.Body)
	if elements != "<ul><li><p><strong><blockquote><p>" || strings.Count(text, hostile) != 2 {
		t.Errorf("the body made %s of %q", elements, text)
	}
	if message.Fields[0].Value != hostile || len(message.Mentions) != 0 {
		t.Errorf("a field is plain text and pings nobody: %+v", message)
	}
	if want := "Nová objednávka 1 Bcc: x@example.com za 1\u00a0210,50\u00a0Kč"; message.Title != want {
		t.Errorf("the title is %q", message.Title)
	}
}

func TestAnOwnersLinkWorksWithItsLabelEscapedOnce(t *testing.T) {
	event := order(t, func(o *domain.Order) { o.Note, o.AdminURL = "A & B", "https://shop.example.com/o?a=1&b=(2)" })
	elements, text := asRead(t, render(t, saying(domain.MessageTemplate{Body: "[{{ order.note }}]({{ order.admin_url }})"}), event, czech).Body)
	if elements != `<p><a href="https://shop.example.com/o?a=1&amp;b=(2)">` || text != "A & B" {
		t.Errorf("made %s of %q", elements, text)
	}
}

func TestDigestLinesStayText(t *testing.T) {
	title := strings.ReplaceAll(strings.ReplaceAll(hostile, "\n\n", " "), "\n", " ")
	message := mustCompile(t, on(domain.OrderCreated), czech).RenderDigest(domain.Digest{Count: 2, Lines: []domain.DigestLine{
		{Title: hostile, URL: "https://shop.example.com/a)b"}, {Title: hostile, URL: "javascript:alert(1)"},
	}})
	if elements, text := asRead(t, strings.Join(message.Listing.Entries, "\n")); elements != `<ul><li><a href="https://shop.example.com/a)b"><li>` || strings.Count(text, title) != 2 {
		t.Errorf("made %s of %q", elements, text)
	}
}

func TestWhatIsEmptyIsLeftOut(t *testing.T) {
	event := order(t, func(o *domain.Order) { *o = domain.Order{Number: "7", Note: " \n"} })
	message := render(t, saying(domain.MessageTemplate{
		Title: " {{ order.note }} ", Body: "**{{ order.customer.name }}** spent _{{ order.total | money }}_{{ order.created_at }} *a*{{ order.status }}*b*",
		Fields: []domain.Field{{Name: "Note", Value: "{{ order.note }}"}, {Name: "{{ order.status }}", Value: "x"}},
	}), event, czech)
	if message.Title != "Nová objednávka 7" || message.Body != "spent  *a**b*" || message.Fields != nil || message.Link != (domain.Link{}) {
		t.Errorf("got %+v", message)
	}
	if standard := render(t, on(domain.OrderCreated), event, czech); standard.Body != "" || standard.Fields != nil {
		t.Errorf("the built-in message is %+v", standard)
	}
}

func TestOnlyWebLinksAreKept(t *testing.T) {
	for address, want := range map[string]string{
		"HTTPS://shop.example.com/a b?c=d e\n": "https://shop.example.com/a%20b?c=d%20e",
		"javascript:alert(1)":                  "", "//shop.example.com": "", "https://": "", "mailto:a@example.com": "", "https://a.example/\nb": "",
	} {
		if got := render(t, on(domain.OrderCreated), order(t, func(o *domain.Order) { o.AdminURL = address }), czech).Link.URL; got != want {
			t.Errorf("%q became %q", address, got)
		}
	}
}

func TestALongTitleIsCutOnOneLine(t *testing.T) {
	event := order(t, func(o *domain.Order) { o.Note = strings.Repeat("ž\n", 900) })
	title := render(t, saying(domain.MessageTemplate{Title: "{{ order.note }}"}), event, czech).Title
	if utf8.RuneCountInString(title) != maxTitleRunes || strings.Contains(title, "\n") || !strings.HasSuffix(title, "…") {
		t.Errorf("got %q", title)
	}
}

func TestUnsetPartsComeFromTheTemplateOrTheBuiltInMessage(t *testing.T) {
	event, own := order(t, nil), []domain.Field{{Name: "A", Value: "b"}}
	standard := render(t, on(domain.OrderCreated), event, czech)
	big := render(t, domain.Rule{Template: "big-order"}, event, czech)
	for name, c := range map[string]struct {
		rule   domain.Rule
		base   domain.Message
		change func(*domain.Message)
	}{
		"title": {saying(domain.MessageTemplate{Title: "T"}), standard, func(m *domain.Message) { m.Title, m.Body, m.Fields = "T", "", nil }},
		"body":  {saying(domain.MessageTemplate{Body: "B"}), standard, func(m *domain.Message) { m.Body, m.Fields = "B", nil }},
		"fields and colour": {saying(domain.MessageTemplate{Fields: own, Color: "{% if order.paid %}green{% else %}#f80{% endif %}"}), standard,
			func(m *domain.Message) { m.Fields, m.Color = own, 0xFF8800 }},
		"link": {saying(domain.MessageTemplate{Link: "https://erp.example.com/{{ order.number }}"}), standard,
			func(m *domain.Message) {
				m.Link = domain.Link{URL: "https://erp.example.com/2026000123", Label: "Otevřít"}
			}},
		"title over a template": {domain.Rule{Template: "big-order", Message: domain.MessageTemplate{Title: "Over {{ params.threshold | money }}"}}, big,
			func(m *domain.Message) { m.Title = "Over 5\u00a0000,00\u00a0Kč" }},
	} {
		c.change(&c.base)
		if diff := cmp.Diff(c.base, render(t, c.rule, event, czech)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestEveryMessageCarriesItsShopTimeAndMentions(t *testing.T) {
	event := order(t, nil)
	event.At = event.At.UTC()
	rule := saying(domain.MessageTemplate{Title: "{{ 1 | divided_by: order.items.first.quantity }}"})
	rule.Mentions = []domain.Mention{{Channel: "slack", ID: "U0123"}, {Channel: "discord", Role: true, ID: "123"}}
	compiled := mustCompile(t, rule, czech)
	failing := event
	failing.Detail = order(t, func(o *domain.Order) { o.Items[0].Quantity = "0" }).Detail

	messages := []domain.Message{compiled.RenderDigest(domain.Digest{Count: 1, To: event.At})}
	for _, each := range []domain.Event{event, failing, withoutDetail(event)} {
		message, _ := compiled.Render(each, domain.Matched)
		messages = append(messages, message)
	}
	for _, got := range messages {
		if got.Footer != "Kavárna U Mostu · 10.\u00a03.\u00a02026 14:32" || !got.At.Equal(event.At) || got.Language != domain.Czech || !cmp.Equal(got.Mentions, rule.Mentions) {
			t.Errorf("got %+v", got)
		}
	}
}

func TestAShopWithoutAProfileGetsEnglishAndUTC(t *testing.T) {
	message := render(t, on(domain.OrderCreated), order(t, nil), domain.Locale{ShopID: "new"})
	if !strings.HasPrefix(message.Title, "New order") || message.Footer != "new · 10\u00a0Mar\u00a02026 13:32" {
		t.Errorf("got %+v", message)
	}
}

func TestTheShortMessageNamesTheEntityAndTheReason(t *testing.T) {
	for _, language := range domain.Languages() {
		compiled := mustCompile(t, on(domain.EveryEvent), shopIn(language))
		for _, name := range domain.Catalogue() {
			event := domain.Event{Name: name, Entity: domain.Entity{Kind: name.Kind(), ID: "ID77"}, Missing: domain.FaultMissingRight}
			message, _ := compiled.Render(event, domain.Matched)
			if _, text := asRead(t, message.Body); !strings.Contains(message.Title, " ID77") || !strings.HasSuffix(text, event.Missing.Reason().In(language)) {
				t.Errorf("%s in %s: %+v", name, language, message)
			}
		}
	}
}
