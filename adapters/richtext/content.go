package richtext

import (
	"cmp"
	"slices"
	"strings"

	"notify/domain"
	"notify/domain/lazyregexp"
	"notify/templates/words"
)

const maxMentions = 20

var mentionID = lazyregexp.New(`^[A-Za-z0-9]{1,32}$`)

// Content is a message made ready for formatting: parsed, free of control
// characters, and with blank parts left out.
type Content struct {
	// Title and Footer are one line each.
	Title, Footer string
	Body          Text
	// Fields have a value, and may lack a name.
	Fields []domain.Field
	// Link is zero, or has a safe URL and a label.
	Link     domain.Link
	Color    int
	Language domain.Language

	listing listing
}

// Prepare readies a message. It fails if there is nothing to say.
func Prepare(message domain.Message) (Content, error) {
	content := Content{
		Title:    oneLine(message.Title),
		Footer:   oneLine(message.Footer),
		Body:     Parse(message.Body),
		Color:    message.Color & 0xFFFFFF,
		Language: message.Language,
	}
	if message.Listing != nil {
		content.list(*message.Listing)
	}
	for _, field := range message.Fields {
		if value := trim(clean(field.Value)); value != "" {
			content.Fields = append(content.Fields, domain.Field{Name: oneLine(field.Name), Value: value})
		}
	}
	if address := SafeURL(message.Link.URL); strings.HasPrefix(address, "http") {
		label := cmp.Or(oneLine(message.Link.Label), words.In(message.Language).Text("phrase.open"))
		content.Link = domain.Link{URL: address, Label: Abridge(label, maxName, Units)}
	}
	if content.Title == "" && len(content.Body) == 0 && len(content.Fields) == 0 && content.Link.URL == "" {
		return Content{}, domain.Fail(domain.Invalid, "preview.empty_message")
	}
	return content, nil
}

// Mentions returns the message's well-formed mentions for one type of destination, each once.
func Mentions(message domain.Message, channel string) []domain.Mention {
	var mentions []domain.Mention
	for _, mention := range message.Mentions {
		if mention.Channel == channel && len(mentions) < maxMentions && mentionID.MatchString(mention.ID) && !slices.Contains(mentions, mention) {
			mentions = append(mentions, mention)
		}
	}
	return mentions
}

// FieldLines returns the fields as lines, each value after its name in bold.
func (c Content) FieldLines() Text {
	lines := make(Text, len(c.Fields))
	for i, field := range c.Fields {
		if field.Name != "" {
			lines[i].Append(Span{Text: strings.TrimSuffix(field.Name, ":") + ":", Style: Style{Bold: true}})
			lines[i].Append(Span{Text: " "})
		}
		lines[i].Append(Span{Text: field.Value})
	}
	return lines
}

// LinkLine returns the message's link as a line of its own, or nothing.
func (c Content) LinkLine() Text {
	if c.Link.URL == "" {
		return nil
	}
	return Text{{Gap: true, Spans: []Span{{Text: c.Link.Label, URL: c.Link.URL}}}}
}

// Paragraphs joins the parts that are not empty with blank lines.
func Paragraphs(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}
