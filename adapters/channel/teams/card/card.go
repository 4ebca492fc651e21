// Package card is the payload that Teams takes, and reads it back into what its reader sees, for the console's preview and the sandbox's inbox.
package card

import (
	_ "embed" // for the card's files
	"encoding/json"
	"fmt"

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

// Read reads the body of a request to a workflow.
func Read(body []byte) (preview.Card, error) {
	var message Message
	if err := json.Unmarshal(body, &message); err != nil {
		return preview.Card{}, fmt.Errorf("read the Teams message: %w", err)
	}
	card := preview.Card{Look: look}
	for _, attached := range message.Attachments {
		for _, element := range attached.Content.Body {
			switch line := readLine(element); {
			case len(element.Inlines) > 0 && element.Inlines[0].Size == Medium:
				card.Title = line.Words()
			case len(element.Inlines) > 0 && element.Inlines[0].Size == Small:
				card.Footer = line.Words()
			default:
				card.Body = append(card.Body, line)
			}
		}
		for _, action := range attached.Content.Actions {
			card.Button = append(card.Button, richtext.Line{Spans: []richtext.Span{{Text: action.Title, URL: action.URL}}})
		}
	}
	return card, nil
}

func readLine(element Element) richtext.Line {
	line := richtext.Line{Gap: element.Spacing != None}
	for _, item := range element.Items {
		line.Kind, line.Spans = richtext.Quote, append(line.Spans, readLine(item).Spans...)
	}
	for _, run := range element.Inlines {
		span := richtext.Span{Text: run.Text, Style: richtext.Style{Bold: run.Weight == Bolder, Italic: run.Italic, Strike: run.Strike, Code: run.Font == Monospace}}
		if run.Select != nil {
			span.URL = run.Select.URL
		}
		line.Append(span)
	}
	return line
}
