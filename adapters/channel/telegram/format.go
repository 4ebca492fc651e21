package telegram

import (
	"net/url"
	"slices"
	"strings"

	"notify/adapters/richtext"
	"notify/domain"
	"notify/domain/lazyregexp"
)

// Telegram's limits. It drops entities past the hundredth without a word, and refuses about 9,500 bytes of them.
const (
	maxText        = 4096
	maxEntities    = 100
	maxEntityBytes = 8000
	// entityBytes is what one takes beside its URL.
	entityBytes = 24
)

// How the text's limit is shared out.
const (
	maxTitle      = 200
	maxFieldValue = 1000
	maxFields     = 3000
	maxFooter     = 200
	// maxBareURL is the longest address that is written out, where Telegram would refuse it as a link.
	maxBareURL = 300
)

// formatted is a message's text with its styles beside it. With no parse_mode, nothing in the text is markup.
type formatted struct {
	Text        string   `json:"text"`
	Entities    []entity `json:"entities,omitempty"`
	LinkPreview struct {
		Disabled bool `json:"is_disabled"`
	} `json:"link_preview_options"`
}

// entity counts in UTF-16.
type entity struct {
	Type   string `json:"type"`
	Offset int    `json:"offset"`
	Length int    `json:"length"`
	URL    string `json:"url,omitempty"`
}

func (e entity) isDecoration() bool {
	return e.Type == "bold" || e.Type == "italic" || e.Type == "strikethrough"
}

func format(message domain.Message) (formatted, error) {
	content, err := richtext.Prepare(message)
	if err != nil {
		return formatted{}, err
	}
	content.Fields = content.FitFields(maxFieldValue, maxFields, richtext.Units)
	var title, footer richtext.Text
	if content.Title != "" {
		title = richtext.Text{{Kind: richtext.Heading, Spans: []richtext.Span{{Text: richtext.Abridge(content.Title, maxTitle, richtext.Units)}}}}
	}
	if content.Footer != "" {
		footer = richtext.Text{{Spans: []richtext.Span{{Text: richtext.Abridge(content.Footer, maxFooter, richtext.Units), Style: richtext.Style{Italic: true}}}}}
	}
	fields, link := content.FieldLines(), content.LinkLine()
	around := func(body richtext.Text) formatted { return write(title, body, fields, slices.Concat(link, footer)) }
	return around(content.FitBody(maxText, func(body richtext.Text) bool { return around(body).fits() })), nil
}

func (f formatted) fits() bool {
	size := 0
	for _, e := range f.Entities {
		size += entityBytes + len(e.URL)
	}
	return richtext.Units(f.Text) <= maxText && len(f.Entities) <= maxEntities && size <= maxEntityBytes
}

// write joins paragraphs. If there are too many entities, the last decorations give way, so that no words or links have to.
func write(paragraphs ...richtext.Text) formatted {
	var w writer
	for _, paragraph := range paragraphs {
		for i, line := range paragraph {
			if w.units > 0 {
				w.add("\n")
				if i == 0 || line.Gap {
					w.add("\n")
				}
			}
			w.line(line)
		}
	}
	excess := len(w.entities) - maxEntities
	for i := len(w.entities) - 1; i >= 0 && excess > 0; i-- {
		if w.entities[i].isDecoration() {
			w.entities, excess = slices.Delete(w.entities, i, i+1), excess-1
		}
	}
	slices.SortStableFunc(w.entities, func(a, b entity) int { return a.Offset - b.Offset })
	message := formatted{Text: w.text.String(), Entities: w.entities}
	message.LinkPreview.Disabled = true
	return message
}

type writer struct {
	text     strings.Builder
	units    int
	entities []entity
}

// add appends text under entities, of which only the types and URLs are given.
func (w *writer) add(text string, marks ...entity) {
	length := richtext.Units(text)
	for _, mark := range marks {
		mark.Offset, mark.Length = w.units, length
		if strings.TrimSpace(text) != "" {
			w.entities = append(w.entities, mark)
		}
	}
	w.text.WriteString(text)
	w.units += length
}

func (w *writer) line(line richtext.Line) {
	if line.Kind == richtext.Preformatted {
		w.add(line.Words(), entity{Type: "pre"})
		return
	}
	w.add(line.Marker())
	start, first := w.units, len(w.entities)
	for _, span := range line.Spans {
		span.Bold = span.Bold || line.Kind == richtext.Heading
		w.span(span)
	}
	if line.Kind == richtext.Quote {
		w.entities = slices.Insert(w.entities, first, entity{Type: "blockquote", Offset: start, Length: w.units - start})
	}
}

// names matches from the first @name in a text to the last. Telegram pings any that is not in code or a link.
var names = lazyregexp.New(`(?s)\B@\w+(.*\B@\w+)?`)

func (w *writer) span(span richtext.Span) {
	var styles []entity
	for i, on := range []bool{span.Bold, span.Italic, span.Strike} {
		if on {
			styles = append(styles, entity{Type: []string{"bold", "italic", "strikethrough"}[i]})
		}
	}
	if span.URL != "" && linkable(span.URL) {
		w.add(span.Text, append(styles, entity{Type: "text_link", URL: span.URL})...)
		return
	}
	text := span.Text
	if address := strings.TrimPrefix(span.URL, "mailto:"); address != "" && address != text && len(address) <= maxBareURL {
		text += " (" + address + ")"
	}
	var code []int
	if span.Code {
		code = []int{0, len(text)}
	} else if strings.Contains(text, "@") {
		code = names.FindStringIndex(text)
	}
	if code == nil {
		w.add(text, styles...)
		return
	}
	// Code can have no other style.
	w.add(text[:code[0]], styles...)
	w.add(text[code[0]:code[1]], entity{Type: "code"})
	w.add(text[code[1]:], styles...)
}

// linkable is false for the addresses over which Telegram refuses a whole message, such as http://localhost.
func linkable(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && strings.HasPrefix(parsed.Scheme, "http") && strings.Contains(parsed.Hostname(), ".")
}
