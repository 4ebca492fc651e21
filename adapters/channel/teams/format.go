package teams

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"

	"notify/adapters/channel/teams/card"
	"notify/adapters/richtext"
	"notify/domain"
)

// maxBytes stays well under Teams's 28 KB, which is measured after the workflow has added to the card.
const maxBytes = 19000

// How that is shared out.
const (
	maxTitle      = 1000
	maxFieldValue = 2500
	maxFields     = 6000
	maxFooter     = 800
	// runBytes is what one more TextRun can take beside its text.
	runBytes = 100
)

// format builds the card from TextRuns alone. A TextBlock or a FactSet would read Markdown in a customer's words.
func format(message domain.Message) (card.Message, error) {
	content, err := richtext.Prepare(message)
	if err != nil {
		return card.Message{}, err
	}
	content.Fields = content.FitFields(maxFieldValue, maxFields, textSize)
	var title, footer []card.Element
	if content.Title != "" {
		title = []card.Element{block(runs(richtext.Abridge(content.Title, maxTitle, textSize), card.Run{Size: card.Medium, Weight: card.Bolder}))}
	}
	if content.Footer != "" {
		footer = []card.Element{block(runs(richtext.Abridge(content.Footer, maxFooter, textSize), card.Run{Size: card.Small, Subtle: true}))}
	}
	var actions []card.Action
	if content.Link.URL != "" {
		// A button's title cannot be split as runs can.
		label := strings.ReplaceAll(content.Link.Label, "{", "{\u200b")
		actions = []card.Action{{Type: card.OpenURL, Title: label, URL: content.Link.URL}}
	}
	fields := elements(content.FieldLines())
	around := func(body richtext.Text) card.Message {
		return card.New(slices.Concat([]card.Element{}, title, elements(body), fields, footer), actions)
	}
	return around(content.FitBody(maxBytes, func(body richtext.Text) bool { return encodedSize(around(body)) <= maxBytes })), nil
}

func block(inlines []card.Run) card.Element {
	return card.Element{Type: card.RichTextBlock, Inlines: inlines}
}

func elements(text richtext.Text) []card.Element {
	all := make([]card.Element, len(text))
	for i, line := range text {
		marked := richtext.Line{}
		for _, span := range slices.Concat([]richtext.Span{{Text: line.Marker()}}, line.Spans) {
			marked.Append(span)
		}
		var inlines []card.Run
		for _, span := range marked.Spans {
			inlines = append(inlines, runs(span.Text, styleOf(span, line.Kind))...)
		}
		all[i] = block(inlines)
		if line.Kind == richtext.Quote {
			all[i] = card.Element{Type: card.Container, Style: "emphasis", Items: []card.Element{block(inlines)}}
		}
		if i > 0 && !line.Gap {
			all[i].Spacing = card.None
		}
	}
	return all
}

func styleOf(span richtext.Span, kind richtext.Kind) card.Run {
	style := card.Run{Italic: span.Italic, Strike: span.Strike}
	if span.Bold || kind == richtext.Heading {
		style.Weight = card.Bolder
	}
	if span.Code || kind == richtext.Preformatted {
		style.Font = card.Monospace
	}
	if span.URL != "" {
		style.Color, style.Select = "Accent", &card.Action{Type: card.OpenURL, URL: span.URL}
	}
	return style
}

// runs starts another between any two opening braces, since Teams evaluates {{DATE(…)}} within a run.
func runs(text string, style card.Run) (all []card.Run) {
	style.Type = card.TextRun
	for text != "" {
		end := len(text)
		if at := strings.Index(text, "{{"); at >= 0 {
			end = at + 1
		}
		style.Text, text = text[:end], text[end:]
		all = append(all, style)
	}
	return all
}

func textSize(text string) int {
	return encodedSize(text) - len(`""`) + 2*runBytes*strings.Count(text, "{{")
}

// encodedSize counts all that is not ASCII as \uXXXX, since the workflow may write it so.
func encodedSize(value any) (size int) {
	encoded, _ := json.Marshal(value) // strings and cards always encode
	for _, r := range string(encoded) {
		size++
		if r >= utf8.RuneSelf {
			size += len(`\uXXXX`)*richtext.Units(string(r)) - 1
		}
	}
	return size
}
