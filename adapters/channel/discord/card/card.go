// Package card reads a Discord payload back into what its reader sees, for the console's preview and the sandbox's inbox.
package card

import (
	_ "embed" // for the card's files
	"encoding/json"
	"fmt"
	"strings"

	"notify/adapters/richtext"
	"notify/adapters/richtext/preview"
	"notify/domain/lazyregexp"
)

var (
	//go:embed card.html
	markup string
	// CSS styles the card.
	//go:embed card.css
	CSS  string
	look = preview.NewLook(markup)
)

// token matches what Discord reads as other than text. An earlier alternative wins at the same place.
var token = lazyregexp.New(`\\(?P<escaped>[[:punct:]])` +
	"|`(?P<code>[^`]+)`" +
	`|\[(?P<label>[^\[\]]+)\]\((?P<target>https?://[^\s)]+)\)` +
	`|<(?P<url>https?://[^\s>]+)>` +
	`|<@[!&]?(?P<mention>\d+)>` +
	`|(?P<bare>https?://[^\s<]*[^\s<.,:;"')\]*~])` +
	`|(?P<mark>\*{1,3}|~~|_)\x{200B}?`)

// Read reads the body of a request to a webhook, and its first embed.
func Read(body []byte) (preview.Card, error) {
	var message struct {
		Content string
		Embeds  []struct {
			Title, URL, Description string
			Color                   int
			Fields                  []struct{ Name, Value string }
			Footer                  struct{ Text string }
		}
	}
	if err := json.Unmarshal(body, &message); err != nil {
		return preview.Card{}, fmt.Errorf("read the Discord message: %w", err)
	}
	card := preview.Card{Look: look, Lead: readText(message.Content)}
	if len(message.Embeds) == 0 {
		return card, nil
	}
	embed := message.Embeds[0]
	card.Title, card.TitleURL = readLine(embed.Title).Words(), richtext.SafeURL(embed.URL)
	card.Body, card.Footer, card.Color = readText(embed.Description), embed.Footer.Text, embed.Color
	for _, field := range embed.Fields {
		name := readLine(strings.Trim(field.Name, "\u200b")).Words()
		card.Fields = append(card.Fields, preview.Field{Name: name, Value: readText(field.Value)})
	}
	return card, nil
}

func readText(markdown string) richtext.Text {
	var text richtext.Text
	gap := false
	for markdown != "" {
		if fenced, ok := strings.CutPrefix(markdown, "```\n"); ok {
			var code string
			code, markdown, _ = strings.Cut(fenced, "\n```")
			markdown = strings.TrimPrefix(markdown, "\n")
			text, gap = append(text, richtext.Line{Kind: richtext.Preformatted, Gap: gap, Spans: []richtext.Span{{Text: code}}}), false
			continue
		}
		var source string
		source, markdown, _ = strings.Cut(markdown, "\n")
		if source == "" {
			gap = true
			continue
		}
		source, quoted := strings.CutPrefix(source, "> ")
		line := readLine(source)
		if last := len(text) - 1; quoted && !gap && last >= 0 && text[last].Kind == richtext.Quote {
			text[last].Spans = append(append(text[last].Spans, richtext.Span{Text: "\n"}), line.Spans...)
			continue
		}
		if quoted {
			line.Kind = richtext.Quote
		}
		line.Gap, gap = gap, false
		text = append(text, line)
	}
	return text
}

func readLine(source string) richtext.Line {
	var line richtext.Line
	var style richtext.Style
	at := 0
	for _, match := range token.FindAllStringSubmatchIndex(source, -1) {
		group := func(name string) string {
			if i := 2 * token.SubexpIndex(name); match[i] >= 0 {
				return source[match[i]:match[i+1]]
			}
			return ""
		}
		line.Append(richtext.Span{Text: source[at:match[0]], Style: style})
		at = match[1]
		span := richtext.Span{Style: style, URL: group("url") + group("bare")}
		switch mark := group("mark"); {
		case mark != "":
			style.Strike = style.Strike != (mark == "~~")
			style.Bold = style.Bold != strings.HasPrefix(mark, "**")
			style.Italic = style.Italic != (len(mark)%2 == 1)
		case group("code") != "":
			span.Text, span.Code = group("code"), true
		case group("label") != "":
			span.Text, span.URL = group("label"), group("target")
		case group("mention") != "":
			span.Text, span.Bold = "@"+group("mention"), true
		default:
			span.Text = group("escaped") + span.URL
		}
		line.Append(span)
	}
	line.Append(richtext.Span{Text: source[at:], Style: style})
	return line
}
