// Package card reads a Slack payload back into what its reader sees, for the console's preview and the sandbox's inbox.
package card

import (
	_ "embed" // for the card's files
	"encoding/json"
	"fmt"
	"strings"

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

var entities = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&")

// node is a block or any element inside one. Block Kit gives "text" and "style" two shapes each.
type node struct {
	Type      string
	Text      json.RawMessage
	Style     json.RawMessage
	URL       string
	User      string `json:"user_id"`
	UserGroup string `json:"usergroup_id"`
	Indent    int
	Offset    int
	Elements  []node
	Fields    []node
}

// Read reads the body of a request to an incoming webhook.
func Read(body []byte) (preview.Card, error) {
	var message struct {
		Text   string
		Blocks []node
	}
	if err := json.Unmarshal(body, &message); err != nil {
		return preview.Card{}, fmt.Errorf("read the Slack message: %w", err)
	}
	card := preview.Card{Look: look}
	if len(message.Blocks) == 0 {
		card.Body = richtext.Text{richtext.PlainLine(entities.Replace(message.Text))}
	}
	for _, block := range message.Blocks {
		start := len(card.Body)
		switch block.Type {
		case "header":
			card.Title = block.words()
		case "context":
			for _, element := range block.Elements {
				card.Footer = strings.TrimSpace(card.Footer + " " + element.words())
			}
		case "section":
			for _, part := range append([]node{block}, block.Fields...) {
				if words := part.words(); words != "" {
					card.Body = append(card.Body, richtext.PlainLine(words))
				}
			}
		case "rich_text":
			for _, element := range block.Elements {
				card.Body = append(card.Body, element.lines()...)
			}
		}
		if start < len(card.Body) {
			card.Body[start].Gap = true
		}
	}
	return card, nil
}

func (n node) words() string {
	var words string
	if json.Unmarshal(n.Text, &words) == nil {
		return words
	}
	var inner node
	if json.Unmarshal(n.Text, &inner) == nil {
		return inner.words()
	}
	return ""
}

func (n node) lines() richtext.Text {
	switch n.Type {
	case "rich_text_list":
		items := make(richtext.Text, len(n.Elements))
		for i, item := range n.Elements {
			items[i] = item.line(richtext.Item)
			items[i].Depth = min(max(n.Indent, 0), 8)
			if string(n.Style) == `"ordered"` {
				items[i].Number = n.Offset + i + 1
			}
		}
		return items
	case "rich_text_quote":
		return richtext.Text{n.line(richtext.Quote)}
	case "rich_text_preformatted":
		return richtext.Text{n.line(richtext.Preformatted)}
	default:
		return richtext.Text{n.line(richtext.Plain)}
	}
}

func (n node) line(kind richtext.Kind) richtext.Line {
	line := richtext.Line{Kind: kind}
	for _, element := range n.Elements {
		span := richtext.Span{Text: element.words(), URL: element.URL}
		_ = json.Unmarshal(element.Style, &span.Style) // most elements have none
		if id := element.User + element.UserGroup; id != "" {
			span.Text, span.Bold = "@"+id, true
		} else if span.Text == "" {
			span.Text = span.URL
		}
		line.Append(span)
	}
	return line
}
