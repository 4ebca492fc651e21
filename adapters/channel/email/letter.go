package email

import (
	"cmp"
	_ "embed" // for the card's files
	"fmt"
	"html/template"
	netmail "net/mail"
	"slices"
	"strings"

	"github.com/wneessen/go-mail"

	"notify/adapters/richtext"
	"notify/adapters/richtext/preview"
	"notify/domain"
	layouts "notify/templates/email"
)

// Mail has no practical limits of its own. These keep the HTML under the 102 kB at which Gmail folds it away.
const (
	maxSubject   = 200
	maxTitle     = 500
	maxTeaser    = 140
	maxField     = 5000
	maxFields    = 12000
	maxBodyBytes = 50000
)

var layout = template.Must(template.New("").Parse(layouts.Layout))

var unsubscribeLabels = map[domain.Language]string{
	domain.Czech:   "Odhlásit odběr",
	domain.Slovak:  "Odhlásiť odber",
	domain.English: "Unsubscribe",
}

// letter is a formatted email. The HTML part, the plain part and the preview are all drawn from it.
type letter struct {
	richtext.Content
	Subject string
	// Teaser is what a list of mail shows after the subject.
	Teaser      string
	Unsubscribe domain.Link
	Brand       domain.Brand
}

func format(msg domain.OutboundMessage, brand domain.Brand) (letter, error) {
	content, err := richtext.Prepare(msg.Message)
	if err != nil {
		return letter{}, err
	}
	content.Language = cmp.Or(content.Language, domain.English)
	content.Title = richtext.Abridge(content.Title, maxTitle, richtext.Units)
	content.Footer = richtext.Abridge(content.Footer, maxTitle, richtext.Units)
	content.Fields = content.FitFields(maxField, maxFields, func(text string) int { return len(richtext.PlainLine(text).HTML()) })
	content.Body = content.FitBody(maxBodyBytes, func(body richtext.Text) bool { return len(body.HTML()) <= maxBodyBytes })

	l := letter{Content: content, Teaser: opening(content.FieldLines(), maxTeaser), Brand: brand}
	subject := cmp.Or(content.Title, opening(content.Body, maxSubject), l.Teaser, content.Link.Label)
	if msg.Conversation != nil {
		// Gmail threads only mails with the same subject, so the list of mail shows the news after it.
		l.Teaser = richtext.Abridge(subject, maxTeaser, richtext.Units)
		subject = cmp.Or(strings.Join(strings.Fields(msg.Conversation.Title), " "), subject)
	}
	// A mail client would decode what looks like an encoded word, so the look is broken invisibly.
	l.Subject = richtext.Abridge(strings.ReplaceAll(subject, "=?", "=\u200b?"), maxSubject, richtext.Units)
	if address := richtext.SafeURL(msg.UnsubscribeURL); address != "" {
		l.Unsubscribe = domain.Link{URL: address, Label: cmp.Or(unsubscribeLabels[content.Language], unsubscribeLabels[domain.English])}
	}
	return l, nil
}

// opening returns the first lines of a text as one.
func opening(text richtext.Text, limit int) string {
	var lines []string
	for _, line := range text[:min(len(text), 3)] {
		lines = append(lines, strings.ReplaceAll(line.Words(), "\n", " "))
	}
	return richtext.Abridge(strings.Join(lines, " · "), limit, richtext.Units)
}

// Rows returns the fields for the layout.
func (l letter) Rows() []preview.Field {
	rows := make([]preview.Field, len(l.Fields))
	for i, field := range l.Fields {
		rows[i] = preview.Field{Name: field.Name, Value: richtext.Text{richtext.PlainLine(field.Value)}}
	}
	return rows
}

func (l letter) text() string {
	written := func(link domain.Link) string {
		if link.URL == "" {
			return ""
		}
		return link.Label + ": " + link.URL
	}
	signature := []string{l.Brand.Name, l.Support().Label}
	for _, link := range l.Brand.Legal(l.Language) {
		signature = append(signature, written(link))
	}
	signature = slices.DeleteFunc(signature, func(line string) bool { return line == "" })
	return richtext.Paragraphs(l.Title, l.Body.String(), l.FieldLines().String(), written(l.Link), l.Footer, written(l.Unsubscribe),
		strings.Join(signature, "\n"))
}

// Support is empty if the operator has no such address.
func (l letter) Support() domain.Link {
	if l.Brand.SupportEmail == "" {
		return domain.Link{}
	}
	return domain.Link{URL: l.Brand.SupportURL(), Label: l.Brand.Words(l.Language).Text("brand.support") + ": " + l.Brand.SupportEmail}
}

// OperatorLinks are those at the foot of the HTML part.
func (l letter) OperatorLinks() []domain.Link {
	links := append([]domain.Link{l.Support()}, l.Brand.Legal(l.Language)...)
	return slices.DeleteFunc(links, func(link domain.Link) bool { return link.URL == "" })
}

var (
	//go:embed card.html
	cardMarkup string
	//go:embed card.css
	cardCSS  string
	cardLook = preview.NewLook(cardMarkup)
)

func (l letter) card(from netmail.Address, recipients string) preview.Card {
	subject := richtext.Line{Spans: []richtext.Span{{Text: l.Subject, Style: richtext.Style{Bold: true}}}}
	route := strings.TrimSuffix(cmp.Or(from.Name, from.Address, l.Brand.ServiceName())+" → "+recipients, " → ")
	footer := l.Footer
	if l.Unsubscribe.URL != "" {
		footer = strings.TrimPrefix(footer+" · "+l.Unsubscribe.Label, " · ")
	}
	return preview.Card{
		Look: cardLook, Lead: richtext.Text{subject, richtext.PlainLine(route)},
		Title: l.Title, Body: l.Body, Fields: l.Rows(), Button: l.LinkLine(), Footer: footer, Color: l.Color,
	}
}

func (l letter) message(from netmail.Address, msg domain.OutboundMessage) (*mail.Msg, error) {
	message := mail.NewMsg(mail.WithNoDefaultUserAgent())
	message.FromMailAddress(&from)
	if err := message.To(msg.Recipient); err != nil {
		return nil, fmt.Errorf("address the mail: %w", err)
	}
	message.Subject(l.Subject)
	host := from.Address[strings.LastIndex(from.Address, "@"):]
	message.SetMessageIDWithValue(msg.DeliveryID + host)
	if msg.Conversation != nil {
		thread(message, *msg.Conversation, host)
	}
	message.SetGenHeader("Auto-Submitted", "auto-generated")
	message.SetGenHeader(mail.HeaderXAutoResponseSuppress, "All")
	if l.Unsubscribe.URL != "" {
		message.SetListUnsubscribe(l.Unsubscribe.URL)
		message.SetGenHeader(mail.HeaderListUnsubscribePost, "List-Unsubscribe=One-Click")
	}
	message.SetBodyString(mail.TypeTextPlain, l.text())
	if err := message.AddAlternativeHTMLTemplate(layout, l); err != nil {
		return nil, fmt.Errorf("lay out the mail: %w", err)
	}
	if msg.Attachment != nil {
		if err := attach(message, *msg.Attachment); err != nil {
			return nil, fmt.Errorf("attach the list: %w", err)
		}
	}
	return message, nil
}
