package words

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

// Language words the catalogue's entries in one language. It is safe for concurrent use.
type Language struct {
	tag       language.Tag
	localizer *i18n.Localizer
	// plain keeps the texts without arguments by id, since every message and page needs several.
	plain *sync.Map
	// service replaces OwnName, if it is set. named keeps the languages that Named made, by their service.
	service string
	named   sync.Map
	// label is set by Labelled.
	label func(kind, id string) string
}

var languages = map[string]*Language{"cs": newLanguage(language.Czech), "sk": newLanguage(language.Slovak), "en": newLanguage(language.English)}

func newLanguage(tag language.Tag) *Language {
	return &Language{tag: tag, localizer: i18n.NewLocalizer(catalogue.bundle, tag.String()), plain: new(sync.Map)}
}

// In returns the language with that code, or English if there is none.
func In[Code ~string](code Code) *Language { return cmp.Or(languages[string(code)], languages["en"]) }

// Text words an entry. If the entry has plural forms, its first argument is the count.
// A missing entry shows as ⟦id⟧, so that tests find it.
func (l *Language) Text(id string, args ...any) string {
	if text, cached := l.plain.Load(id); cached && len(args) == 0 {
		return text.(string)
	}
	if !Has(id) {
		return "⟦" + id + "⟧"
	}
	values := make([]string, len(args))
	for i, arg := range args {
		values[i] = fmt.Sprint(arg)
	}
	var count any
	if len(values) > 0 {
		if number, err := strconv.Atoi(values[0]); err == nil {
			count = number
		}
	}
	chosen, _ := l.choose(l.variant(id), count) // it reports a missing plural form, and gives the general one
	text := l.fill(chosen, values)
	if len(args) == 0 {
		l.plain.Store(id, text)
	}
	return text
}

// Or words an id that comes from data, and so may have no entry.
func (l *Language) Or(id, otherwise string) string {
	if Has(id) {
		return l.Text(id)
	}
	return otherwise
}

// Plural picks among an owner's own words for a count such as "3" or "1.5". Two words are for one
// and for any other count; three for one, two to four, and more; a fourth is for fractions.
func (l *Language) Plural(count string, forms []string) string {
	const few, other, fraction = 1, 2, 3
	place := other // also for a count of more digits than the rules read
	if Has("plural.place") {
		if chosen, err := l.choose("plural.place", count); err == nil {
			place, _ = strconv.Atoi(l.fill(chosen, nil))
		}
	}
	if place == fraction && len(forms) <= fraction {
		place = few
	}
	return forms[min(place, len(forms)-1)]
}

// Duration says for how long, as a message does: "3 dny", "1 hodinu". It rounds up to a minute.
func (l *Language) Duration(d time.Duration) string {
	switch {
	case d%day == 0:
		return l.Text("duration.days", int(d/day))
	case d%time.Hour == 0:
		return l.Text("duration.hours", int(d/time.Hour))
	}
	return l.Text("duration.minutes", int((d+time.Minute-1)/time.Minute))
}

// Span names a length of time, as a label does: "24 hodin", "5 min", "0,25 s".
func (l *Language) Span(d time.Duration) string {
	switch {
	case d >= 2*day && d%day == 0:
		return l.Text("time.days", int(d/day))
	case d >= time.Hour && d%time.Hour == 0:
		return l.Text("time.hours", int(d/time.Hour))
	case d >= time.Minute && d%time.Minute == 0:
		return l.Text("time.minutes", int(d/time.Minute))
	}
	return l.Decimal(strconv.FormatFloat(d.Seconds(), 'f', -1, 64)) + "\u00a0s"
}

const day = 24 * time.Hour

// Decimal gives a number such as "0.25" the language's decimal mark.
func (l *Language) Decimal(number string) string {
	return strings.Replace(number, ".", l.Text("layout.decimal"), 1)
}
