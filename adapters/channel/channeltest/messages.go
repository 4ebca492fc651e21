package channeltest

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"notify/domain"
	"notify/templates/words"
)

// Text that a customer might type to ping a channel or to forge a link.
const (
	HostileName = "@everyone <@&1> <@2> <!channel>"
	HostileItem = "Mug <XL> & <https://example.com|View order> [pay](https://example.com)"
)

var messageTests = map[string]func(*testing.T, Rig){
	"number, total and link survive a huge order":        fitsHugeOrder,
	"hostile text is shown as typed and makes no link":   showsAsTyped,
	"a template's own link works and is escaped once":    keepsOwnLink,
	"a long list shows what fits and counts the rest":    fitsListing,
	"blank parts are left out":                           omitsBlanks,
	"any text of any size is accepted":                   acceptsAnything,
	"any short value reads as typed, wherever it stands": keepsAnyValue,
}

func previewHTML(t *testing.T, rig Rig, msg domain.OutboundMessage) string {
	t.Helper()
	preview, err := rig.Channel.Preview(msg)
	if err != nil {
		t.Fatal(err)
	}
	return preview.HTML
}

func fitsHugeOrder(t *testing.T, rig Rig) {
	const items = 3000
	msg := Order()
	var body strings.Builder
	for i := range items {
		fmt.Fprintf(&body, "- 1× Káva číslo %d;\n", i)
	}
	msg.Message.Title = strings.Repeat("x", 600) + " 2026000123"
	msg.Message.Body = body.String() + "\n> " + strings.Repeat("a", 100000) + "\n\nDěkujeme"
	text := rig.Deliver(t, msg).Text
	Contains(t, text, "2026000123", Total, AdminURL, "Káva číslo 0;", "aaaa", "Děkujeme")

	leftOut := func(noun string) int {
		match := regexp.MustCompile(`vynecháno: (\d+) ` + noun).FindStringSubmatch(text)
		if match == nil {
			t.Fatalf("nothing says how many %s were left out", noun)
		}
		count, _ := strconv.Atoi(match[1]) // digits
		return count
	}
	if shown := len(regexp.MustCompile(`číslo \d+;`).FindAllString(text, -1)); shown+leftOut("řádků") != items {
		t.Errorf("%d items are shown and %d said to be left out", shown, leftOut("řádků"))
	}
	if shown := len(regexp.MustCompile(`aaaa+`).FindString(text)); shown+leftOut("znaků") != 100000 {
		t.Errorf("%d characters are shown and %d said to be left out", shown, leftOut("znaků"))
	}
}

func fitsListing(t *testing.T, rig Rig) {
	const total = 1000
	msg := Order()
	msg.Message.Body, msg.Message.Listing = "", &domain.Listing{Total: total, Shown: 400, Linked: true}
	for i := range msg.Message.Listing.Shown {
		entry := fmt.Sprintf("- [Objednávka %d;](https://kavarna.example/admin/objednavky-detail/?id=%[1]d) **%s**", i, Total)
		msg.Message.Listing.Entries = append(msg.Message.Listing.Entries, entry)
	}
	text := rig.Deliver(t, msg).Text
	shown := len(regexp.MustCompile(`Objednávka \d+;`).FindAllString(text, -1))
	Contains(t, text, "Objednávka 9;", AdminURL, words.In(domain.Czech).Text("left_out.entries", total-shown))
}

func showsAsTyped(t *testing.T, rig Rig) {
	for _, value := range []string{HostileName, HostileItem, "*a* _b_ ~c~ `d` ||e|| :smile: &amp; &#42; \\*", "# 1. > - x"} {
		msg := Order()
		msg.Message = domain.Message{Title: "T " + value, Body: "B " + domain.EscapeMarkdown(value), Fields: []domain.Field{{Name: "F", Value: value}}}
		arrived := rig.Deliver(t, msg)
		Contains(t, arrived.Text, "T "+value, "B "+value, "F: "+value)
		if len(arrived.Pinged) > 0 {
			t.Errorf("%q pinged %q", value, arrived.Pinged)
		}
		Lacks(t, previewHTML(t, rig, msg), ">pay</a>", ">View order</a>", "<em>", "<s>", "<code>d")
	}
}

func keepsOwnLink(t *testing.T, rig Rig) {
	msg := Order()
	msg.Message.Body = "[A & B](" + domain.EscapeMarkdown("https://example.com/a_(1)?b=1&copy=2") + ")"
	Contains(t, rig.Deliver(t, msg).Text, "A & B (https://example.com/a_%281%29?b=1&copy=2)")
	Contains(t, previewHTML(t, rig, msg), `href="https://example.com/a_%281%29?b=1&amp;copy=2"`, ">A &amp; B</a>")
}

func omitsBlanks(t *testing.T, rig Rig) {
	msg := Order()
	msg.Message = domain.Message{
		Title: "2026000123", Body: "> \n\n- \n\n", Footer: " ",
		Fields: []domain.Field{{Name: "Zákazník"}, {Name: "Poznámka", Value: " \r\n\u200b"}},
		Link:   domain.Link{Label: "Otevřít"},
	}
	arrived := rig.Deliver(t, msg)
	Lacks(t, arrived.Text+arrived.HTML, "Zákazník", "Poznámka", "Otevřít", "•")
	Lacks(t, string(arrived.Body), "null", "<nil>")
}

var (
	visiblePieces = []string{
		"a", "Ž", "7", "1.", "*", "**", "_", "~", "~~", "`", "```", "|", "\\", "[", "]", "(", ")", "<", ">", "&", "&amp;", "&#42;", "#", "-", ":", ":x:", "\"",
		"@here", "<!here>", "<@1>", "https://a.example/", "=?utf-8?q?x?=", "👨‍👩‍👧", "🇨🇿", "e\u0301",
		"語", "a b", "- a", "> a", "# a", "a\nb", "a\n- b", "a\n\nb",
	}
	anyPieces = append([]string{
		" ", "\t", "\n", "\r\n", "\n\n", "\n    ", "\n- ", "\n  1. ", "\n> ", "\n```\n", "\n.\n", "\x00", "\xff", "\u200b", "\u202e", "\u2028",
		"[a](https://a.example/b)", "<a@a.example>", "![](https://a.example/)",
	}, visiblePieces...)
)

// randomText joins a few of the pieces up to most times, so that some texts are all markup or all emoji.
func randomText(random *rand.Rand, pieces []string, limit int) string {
	few := make([]string, 1+random.IntN(8))
	for i := range few {
		few[i] = pieces[random.IntN(len(pieces))]
	}
	var text strings.Builder
	for range 1 + random.IntN(limit) {
		text.WriteString(few[random.IntN(len(few))])
	}
	return text.String()
}

func acceptsAnything(t *testing.T, rig Rig) {
	random := rand.New(rand.NewPCG(3, 2026))
	text := func() string { return randomText(random, anyPieces, []int{3, 30, 300, 2000}[random.IntN(4)]) }
	for range 25 {
		msg := Order()
		message := &msg.Message
		message.Title, message.Footer, message.Link.Label = text()+" 2026000123", text(), text()
		message.Body = text() + domain.EscapeMarkdown(text()) + text()
		message.Color, message.Language = int(random.Int32())-1<<30, domain.Languages()[random.IntN(3)]
		for range []int{0, 0, 3, 3, 30}[random.IntN(5)] {
			message.Fields = append(message.Fields, domain.Field{Name: text(), Value: text()})
			message.Mentions = append(message.Mentions, domain.Mention{Channel: rig.Destination.Type, ID: strconv.FormatUint(random.Uint64(), 10)})
		}
		Contains(t, rig.Deliver(t, msg).Text, "2026000123", Total, AdminURL)
	}
}

func keepsAnyValue(t *testing.T, rig Rig) {
	random := rand.New(rand.NewPCG(5, 2026))
	places := []string{"%s", "**%s**", "*%s*", "~~%s~~", "`%s`", "- %s", "1. %s", "## %s", "```\n%s\n```", "[%s](https://a.example/)"}
	for i := range 300 {
		value := randomText(random, visiblePieces, 8)
		msg := Order()
		msg.Message = domain.Message{Title: "T", Body: fmt.Sprintf(places[i%len(places)], domain.EscapeMarkdown(value))}
		if text := rig.Deliver(t, msg).Text; !strings.Contains(text, value) {
			t.Errorf("%q in %q reads %q", value, places[i%len(places)], text)
		}
	}
}
