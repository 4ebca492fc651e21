package rulebook

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"notify/adapters/rulebook/liquid"
	"notify/adapters/rulebook/locale"
	"notify/adapters/rulebook/variables"
	"notify/domain"
	"notify/domain/lazyregexp"
)

const (
	maxSourceRunes = 10_000
	maxFields      = 20
	maxTitleRunes  = 500
	maxLinkBytes   = 2000
)

// layout is a compiled message. A part that is not set is nil.
type layout struct {
	title, body, link, color *liquid.Template
	// fields is empty, but not nil, for a message that is to have none.
	fields []fieldLayout
	// label belongs to the link of a built-in message.
	label string
}

type fieldLayout struct{ name, value *liquid.Template }

// compileLayout reports problems with paths relative to the message.
func compileLayout(source domain.MessageTemplate, schema variables.Schema) (layout, domain.Problems) {
	problems := checkSize(source)
	if problems != nil {
		return layout{}, problems
	}
	part := func(path, text string) *liquid.Template {
		if isBlank(text) {
			return nil
		}
		template, mistakes := liquid.Compile(text, schema)
		for _, mistake := range mistakes {
			problems.AddError(path, mistake)
		}
		return template
	}
	compiled := layout{
		title: part("title", source.Title), body: part("body", source.Body),
		link: part("link", source.Link), color: part("color", source.Color),
	}

	if source.NoFields {
		compiled.fields = []fieldLayout{}
	}
	for i, field := range source.Fields {
		path := fmt.Sprintf("fields[%d]", i)
		if isBlank(field.Name) || isBlank(field.Value) {
			problems.Add(path, "layout.field")
		}
		compiled.fields = append(compiled.fields, fieldLayout{part(path+".name", field.Name), part(path+".value", field.Value)})
	}
	if isFixed(source.Link) && !isNone(source.Link) && webLink(source.Link) == "" {
		problems.Add("link", "layout.link")
	}
	if _, ok := parseColor(source.Color); !ok && isFixed(source.Color) && !isNone(source.Color) {
		problems.Add("color", "layout.color", source.Color, strings.Join(slices.Sorted(maps.Keys(colors)), ", "))
	}
	return compiled, problems
}

func checkSize(source domain.MessageTemplate) (problems domain.Problems) {
	if len(source.Fields) > maxFields {
		problems.Add("fields", "layout.max_fields", maxFields, len(source.Fields))
	}
	size := utf8.RuneCountInString(source.Title + source.Body + source.Link + source.Color)
	for _, field := range source.Fields {
		size += utf8.RuneCountInString(field.Name + field.Value)
	}
	if size > maxSourceRunes {
		problems.Add("", "layout.max_length", maxSourceRunes)
	}
	return problems
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func isNone(text string) bool { return strings.EqualFold(strings.TrimSpace(text), domain.NoPart) }

// isFixed reports whether a part is set and has no Liquid, so that it can be checked as it stands.
func isFixed(text string) bool {
	return !isBlank(text) && !strings.Contains(text, "{{") && !strings.Contains(text, "{%")
}

// over fills the parts that are not set from another layout.
func (l layout) over(base layout) layout {
	if l.link == nil || base.link != nil && l.link.Source() == base.link.Source() {
		l.link, l.label = base.link, base.label
	}
	l.title, l.body, l.color = cmp.Or(l.title, base.title), cmp.Or(l.body, base.body), cmp.Or(l.color, base.color)
	if l.fields == nil {
		l.fields = base.fields
	}
	return l
}

// source is the reverse of compileLayout.
func (l layout) source() domain.MessageTemplate {
	text := func(template *liquid.Template) string {
		if template == nil {
			return ""
		}
		return template.Source()
	}
	message := domain.MessageTemplate{Title: text(l.title), Body: text(l.body), Link: text(l.link), Color: text(l.color)}
	message.NoFields = l.fields != nil && len(l.fields) == 0
	for _, field := range l.fields {
		message.Fields = append(message.Fields, domain.Field{Name: text(field.name), Value: text(field.value)})
	}
	return message
}

// render writes all parts on one budget. Its error names the part and holds none of the shop's data.
func (l layout) render(scope *variables.Scope) (domain.Message, error) {
	run := liquid.NewRun(scope)
	var failure error
	part := func(name string, write func(*liquid.Template) (string, error), template *liquid.Template) string {
		if failure != nil {
			return ""
		}
		text, err := write(template)
		if err != nil {
			failure = domain.Because("layout.in_part", name, err)
			return ""
		}
		return text
	}

	if l.body != nil && isNone(l.body.Source()) { // as a link, it is left out like all that is no address
		l.body = nil
	}
	message := domain.Message{Title: oneLine(part("title", run.Text, l.title)), Body: tidyBody(part("body", run.Markdown, l.body))}
	for _, field := range l.fields {
		value := strings.TrimSpace(strings.ReplaceAll(part("fields", run.Text, field.value), "\r", ""))
		if value == "" {
			continue
		}
		if name := oneLine(part("fields", run.Text, field.name)); name != "" {
			message.Fields = append(message.Fields, domain.Field{Name: name, Value: strings.ToValidUTF8(value, "\uFFFD")})
		}
	}
	if address := webLink(part("link", run.Text, l.link)); address != "" {
		message.Link = domain.Link{URL: address, Label: l.label}
	}
	message.Color, _ = parseColor(part("color", run.Text, l.color))
	return message, failure
}

// oneLine makes single spaces of all breaks and runs of space, but keeps the no-break spaces of amounts.
func oneLine(text string) string {
	words := strings.FieldsFunc(strings.TrimSpace(text), func(r rune) bool {
		return r == ' ' || unicode.IsControl(r) || r == '\u2028' || r == '\u2029'
	})
	line := strings.ToValidUTF8(strings.TrimSpace(strings.Join(words, " ")), "\uFFFD")
	if len(line) > maxTitleRunes {
		if runes := []rune(line); len(runes) > maxTitleRunes {
			return string(runes[:maxTitleRunes-1]) + "…"
		}
	}
	return line
}

var blankLines = lazyregexp.New(`\n{3,}`)

// tidyBody drops the blank lines that tags and empty values leave behind. The first
// line keeps its indentation, or the next items of an indented list would be inside the first.
func tidyBody(body string) string {
	body = strings.TrimRightFunc(body, unicode.IsSpace)
	space := body[:len(body)-len(strings.TrimLeftFunc(body, unicode.IsSpace))]
	if body = body[strings.LastIndexByte(space, '\n')+1:]; !strings.Contains(body, "\n") {
		return strings.TrimSpace(body)
	}
	if strings.Contains(body, "\n\n\n") {
		return blankLines.ReplaceAllLiteralString(body, "\n\n")
	}
	return body
}

// webLink returns an http or https address, or nothing.
func webLink(text string) string {
	text = strings.ReplaceAll(strings.TrimSpace(text), " ", "%20")
	if text == "" || len(text) > maxLinkBytes {
		return ""
	}
	address, err := url.Parse(text)
	if err != nil || address.Hostname() == "" || address.Scheme != "https" && address.Scheme != "http" {
		return ""
	}
	return address.String()
}

var colors = map[string]int{
	"green": 0x2EB67D, "blue": 0x3B82F6, "purple": 0x8B5CF6, "yellow": 0xEAB308, "orange": 0xF97316, "red": 0xDC2626, "grey": 0x6B7280,
}

// parseColor reads a name, "#RRGGBB" or "#RGB", with or without the sign.
func parseColor(text string) (int, bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	if named, ok := colors[text]; ok {
		return named, true
	}
	digits := strings.TrimPrefix(text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	color, err := strconv.ParseUint(digits, 16, 24)
	if err != nil || len(digits) != 6 {
		return 0, false
	}
	return int(color), true
}

// stamp adds the time, the language and a footer with the shop's name.
func stamp(message domain.Message, scope *variables.Scope) domain.Message {
	shop := scope.Locale
	message.At, message.Language = scope.Event.At, shop.Language
	message.Footer = oneLine(cmp.Or(shop.ShopName, shop.ShopID))
	if !message.At.IsZero() {
		message.Footer = strings.TrimPrefix(message.Footer+" · "+locale.For(shop.Language).DateTime(message.At.In(shop.Zone)), " · ")
	}
	return message
}
