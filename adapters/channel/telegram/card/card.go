// Package card reads a Telegram payload back into what its reader sees, for the console's preview and the sandbox's inbox.
package card

import (
	_ "embed" // for the card's files
	"encoding/json"
	"fmt"
	"unicode/utf16"

	"notify/adapters/richtext"
	"notify/adapters/richtext/preview"
)

var (
	//go:embed card.html
	markup string
	// CSS styles the card.
	//go:embed card.css
	CSS  string
	look = preview.NewLook(markup)
)

// format is how one UTF-16 unit is set.
type format struct {
	kind  richtext.Kind
	style richtext.Style
	url   string
}

// Read reads the body of a request that sends or edits a message.
func Read(body []byte) (preview.Card, error) {
	var message struct {
		Text     string
		Entities []struct {
			Type, URL      string
			Offset, Length int
		}
	}
	if err := json.Unmarshal(body, &message); err != nil {
		return preview.Card{}, fmt.Errorf("read the Telegram message: %w", err)
	}
	units := utf16.Encode([]rune(message.Text))
	formats := make([]format, len(units))
	for _, entity := range message.Entities {
		for i := max(entity.Offset, 0); i < min(entity.Offset+entity.Length, len(units)); i++ {
			formats[i].apply(entity.Type, entity.URL)
		}
	}
	return preview.Card{Look: look, Body: lines(units, formats)}, nil
}

func (f *format) apply(entityType, url string) {
	switch entityType {
	case "bold":
		f.style.Bold = true
	case "italic":
		f.style.Italic = true
	case "strikethrough":
		f.style.Strike = true
	case "code":
		f.style.Code = true
	case "text_link":
		f.url = url
	case "pre":
		f.kind = richtext.Preformatted
	case "blockquote":
		f.kind = richtext.Quote
	}
}

// lines breaks the text at the line ends that no entity covers.
func lines(units []uint16, formats []format) (text richtext.Text) {
	breaks := 0
	isBreak := func(i int) bool { return units[i] == '\n' && formats[i] == format{} }
	for start, end := 0, 0; start < len(units); start = end {
		end = start + 1
		if isBreak(start) {
			breaks++
			continue
		}
		at := formats[start]
		for end < len(units) && formats[end] == at && !isBreak(end) {
			end++
		}
		if len(text) == 0 || breaks > 0 || text[len(text)-1].Kind != at.kind {
			text, breaks = append(text, richtext.Line{Kind: at.kind, Gap: breaks > 1}), 0
		}
		text[len(text)-1].Append(richtext.Span{Text: string(utf16.Decode(units[start:end])), Style: at.style, URL: at.url})
	}
	return text
}
