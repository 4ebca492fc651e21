package locale

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/osteele/tuesday"

	"notify/adapters/rulebook/value"
	"notify/domain"
)

// calendar is a language's words for time.
type calendar struct {
	dateLayout string
	// names holds, for each strftime directive, weekdays from Sunday or months as they stand in a date.
	names                map[string][]string
	days, hours, minutes []string
}

var (
	czechCalendar = calendar{
		dateLayout: "2.\u00a01.\u00a02006",
		names: map[string][]string{
			"%A": strings.Fields("neděle pondělí úterý středa čtvrtek pátek sobota"),
			"%a": strings.Fields("ne po út st čt pá so"),
			"%B": strings.Fields("ledna února března dubna května června července srpna září října listopadu prosince"),
			"%b": strings.Fields("led úno bře dub kvě čvn čvc srp zář říj lis pro"),
		},
		days:    []string{"den", "dny", "dní"},
		hours:   []string{"hodinu", "hodiny", "hodin"},
		minutes: []string{"minutu", "minuty", "minut"},
	}
	slovakCalendar = calendar{
		dateLayout: "2.\u00a01.\u00a02006",
		names: map[string][]string{
			"%A": strings.Fields("nedeľa pondelok utorok streda štvrtok piatok sobota"),
			"%a": strings.Fields("ne po ut st št pi so"),
			"%B": strings.Fields("januára februára marca apríla mája júna júla augusta septembra októbra novembra decembra"),
			"%b": strings.Fields("jan feb mar apr máj jún júl aug sep okt nov dec"),
		},
		days:    []string{"deň", "dni", "dní"},
		hours:   []string{"hodinu", "hodiny", "hodín"},
		minutes: []string{"minútu", "minúty", "minút"},
	}
	englishCalendar = calendar{
		dateLayout: "2\u00a0Jan\u00a02006",
		days:       []string{"day", "days"},
		hours:      []string{"hour", "hours"},
		minutes:    []string{"minute", "minutes"},
	}
)

// Date writes the day: "10. 3. 2026".
func (s *Style) Date(moment time.Time) string { return moment.Format(s.dateLayout) }

// Time writes the time of day: "14:32".
func (s *Style) Time(moment time.Time) string { return moment.Format("15:04") }

// DateTime writes both.
func (s *Style) DateTime(moment time.Time) string { return s.Date(moment) + " " + s.Time(moment) }

const maxFormatBytes = 100

var (
	directive = regexp.MustCompile(`%\^?.`)
	// wideField would have strftime pad one field to as much as a megabyte.
	wideField = regexp.MustCompile(`%[-_^#0]*[1-9]\d\d`)

	errFormat = errors.New("the date format is too long or pads a field too much")
)

// Strftime writes a moment in a format such as "%-d. %B", with the language's names of days and months.
func (s *Style) Strftime(moment time.Time, format string) (string, error) {
	if len(format) > maxFormatBytes || wideField.MatchString(format) {
		return "", errFormat
	}
	format = directive.ReplaceAllStringFunc(format, func(found string) string {
		plain := strings.Replace(found, "%^", "%", 1)
		names, place := s.names[plain], int(moment.Month())-1
		if plain == "%A" || plain == "%a" {
			place = int(moment.Weekday())
		}
		switch {
		case names == nil:
			return found
		case plain != found:
			return strings.ToUpper(names[place])
		default:
			return names[place]
		}
	})
	text, err := tuesday.Strftime(format, moment)
	if err != nil {
		return "", errFormat
	}
	return text, nil
}

// Duration says for how long, in the largest unit that measures it whole: "3 dny", "1 hodinu".
func (s *Style) Duration(duration time.Duration) string {
	unit, words := time.Minute, s.minutes
	switch {
	case duration%domain.Day == 0:
		unit, words = domain.Day, s.days
	case duration%time.Hour == 0:
		unit, words = time.Hour, s.hours
	}
	count := int((duration + unit - 1) / unit)
	return strconv.Itoa(count) + "\u00a0" + s.Plural(value.Int(count), words)
}
