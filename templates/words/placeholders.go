package words

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"golang.org/x/text/message"

	"notify/domain/lazyregexp"
)

// placeholder is an argument's number, and optionally its longest length and its style: {0}, {1:.40q}.
// The style may be a kind of id, for Labelled: {0:source}.
var placeholder = lazyregexp.New(`\{(\d)(?::(\.\d+)?([qn]?|source|destination|rule|variable|event|key))?\}`)

// placeholders is go-i18n's parser of our texts. Its default, text/template,
// would trip over the many texts that are Liquid or quote it.
type placeholders struct{}

func (placeholders) Cacheable() bool { return true }

func (placeholders) Parse(text, _, _ string) (template.ParsedTemplate, error) {
	return parsedText{placeholder.Split(text, -1), placeholder.FindAllStringSubmatch(text, -1)}, nil
}

// parsedText has a literal before, between and after its places.
type parsedText struct {
	literals []string
	places   [][]string
}

// Execute only tells choose which text go-i18n has picked.
func (p parsedText) Execute(chosen any) (string, error) {
	if chosen, ok := chosen.(*parsedText); ok {
		*chosen = p
	}
	return "", nil
}

// choose picks an entry's text in the language, for a count that may be nil. It is
// filled in afterwards, since a label may need the catalogue and so must not run under its lock.
func (l *Language) choose(id string, count any) (chosen parsedText, err error) {
	catalogue.RLock()
	defer catalogue.RUnlock()
	_, err = l.localizer.Localize(&i18n.LocalizeConfig{MessageID: id, PluralCount: count, TemplateData: &chosen, TemplateParser: placeholders{}})
	return chosen, err
}

// fill puts the arguments in. They are never read for placeholders themselves.
func (l *Language) fill(p parsedText, values []string) (text string) {
	for i, literal := range p.literals {
		text += l.Rename(literal)
		if i == len(p.places) {
			break
		}
		place := p.places[i]
		filled := place[0]
		if number := int(place[1][0] - '0'); number < len(values) {
			filled = l.styled(values[number], place[2], place[3])
		}
		text += filled
	}
	return text
}

func (l *Language) styled(value, length, style string) string {
	if length != "" {
		value = fmt.Sprintf("%"+length+"s", value)
	}
	switch style {
	case "q":
		return strconv.Quote(value)
	case "n":
		if number, err := strconv.Atoi(value); err == nil {
			return message.NewPrinter(l.tag).Sprint(number)
		}
	case "":
	default:
		return l.labels(style, value)
	}
	return value
}

// cutLike has translations cut each argument at the length that the English gives.
func cutLike(english string, translations ...*string) {
	for _, place := range placeholder.FindAllStringSubmatch(english, -1) {
		if place[2] == "" {
			continue
		}
		for _, text := range translations {
			*text = strings.ReplaceAll(*text, "{"+place[1]+"}", "{"+place[1]+":"+place[2]+"}")
		}
	}
}
