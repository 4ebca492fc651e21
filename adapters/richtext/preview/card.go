// Package preview shows a formatted message as its reader would see it. A channel reads
// its own payload back into a Card, so the preview shows what is sent and not what was meant.
package preview

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html/template"
	"strings"
	"sync"

	"notify/adapters/richtext"
	"notify/app/deliver"
	"notify/domain"
	look "notify/templates/preview"
)

// Look draws a Card.
type Look func() *template.Template

// NewLook takes a card's markup, which may use the templates of templates/preview. It is parsed when it is first drawn, and a mistake panics.
func NewLook(markup string) Look {
	return sync.OnceValue(func() *template.Template {
		return template.Must(template.Must(template.New("").Parse(look.Cards)).Parse(strings.TrimSpace(markup)))
	})
}

// Data is the look of a request that a program reads.
var Data = NewLook(`<div class="pv-card pv-data">{{with .Lead}}<div class="pv-lead">{{.HTML}}</div>{{end}}{{.Body.HTML}}</div>`)

// Card is a message as it is shown.
type Card struct {
	Look Look
	// Lead goes above the message: whom it pings, or whom it is from and to.
	Lead     richtext.Text
	Title    string
	TitleURL string
	Body     richtext.Text
	Fields   []Field
	// Button is a mail's link.
	Button richtext.Text
	Footer string
	Color  int
}

// Field is a named value on a card.
type Field struct {
	Name  string
	Value richtext.Text
}

// Text returns the card for a terminal.
func (c Card) Text() string {
	fields := make([]string, len(c.Fields))
	for i, field := range c.Fields {
		fields[i] = field.Value.String()
		if field.Name != "" {
			fields[i] = field.Name + ": " + fields[i]
		}
	}
	body := c.Body.String()
	address := c.TitleURL
	if strings.Contains(body, address) {
		address = ""
	}
	return richtext.Paragraphs(c.Lead.String(), c.Title, body, strings.Join(fields, "\n"), address, c.Button.String(), c.Footer)
}

// HTML returns the card as a fragment for the stylesheet in templates/preview.
func (c Card) HTML() (template.HTML, error) {
	var out strings.Builder
	if err := c.Look().Execute(&out, c); err != nil {
		return "", fmt.Errorf("draw the preview: %w", err)
	}
	return template.HTML(out.String()), nil
}

// Preview puts the card beside what is sent.
func (c Card) Preview(wire string) (deliver.Preview, error) {
	fragment, err := c.HTML()
	return deliver.Preview{Wire: wire, Text: c.Text(), HTML: string(fragment)}, err
}

// OfMessage previews the payload that a chat's format makes of a message.
func OfMessage[Payload any](message domain.Message, format func(domain.Message) (Payload, error), read func(body []byte) (Card, error)) (deliver.Preview, error) {
	payload, err := format(message)
	if err != nil {
		return deliver.Preview{}, err
	}
	return OfPayload(payload, read)
}

// OfPayload previews a JSON payload, which read turns into a card.
func OfPayload(payload any, read func(body []byte) (Card, error)) (deliver.Preview, error) {
	var wire bytes.Buffer
	encoder := json.NewEncoder(&wire)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(payload); err != nil {
		return deliver.Preview{}, fmt.Errorf("encode the message: %w", err)
	}
	card, err := read(wire.Bytes())
	if err != nil {
		return deliver.Preview{}, err
	}
	return card.Preview(strings.TrimSpace(wire.String()))
}

// ReadData shows a JSON body as it is, indented.
func ReadData(body []byte) (Card, error) {
	var indented bytes.Buffer
	if err := json.Indent(&indented, bytes.TrimSpace(body), "", "  "); err != nil {
		return Card{}, fmt.Errorf("read the body: %w", err)
	}
	line := richtext.PlainLine(indented.String())
	line.Kind = richtext.Preformatted
	return Card{Look: Data, Body: richtext.Text{line}}, nil
}
