package words

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"golang.org/x/text/message"
)

// placeholder is an argument's number, and optionally its longest length and its style: {0}, {1:.40q}.
// The style may be a kind of id, for Labelled: {0:source}.
var placeholder = regexp.MustCompile(`\{(\d)(?::(\.\d+)?([qn]?|source|destination|rule|variable|event|key))?\}`)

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

type arguments struct {
	language *Language
	values   []string
}

// Execute fills in the arguments. They are never read for placeholders themselves.
func (p parsedText) Execute(data any) (string, error) {
	args, _ := data.(arguments)
	text := args.language.Rename(p.literals[0])
	for i, place := range p.places {
		filled := place[0]
		if number := int(place[1][0] - '0'); number < len(args.values) {
			filled = args.language.styled(args.values[number], place[2], place[3])
		}
		text += filled + args.language.Rename(p.literals[i+1])
	}
	return text, nil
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
