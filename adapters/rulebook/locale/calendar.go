package locale

import (
	"strings"
	"time"

	"github.com/osteele/tuesday"

	"notify/domain"
	"notify/domain/lazyregexp"
)

// Date writes the day: "10. 3. 2026".
func (s *Style) Date(moment time.Time) string { return moment.Format(s.Text("calendar.date")) }

// Time writes the time of day: "14:32".
func (s *Style) Time(moment time.Time) string { return moment.Format("15:04") }

// DateTime writes both.
func (s *Style) DateTime(moment time.Time) string { return s.Date(moment) + " " + s.Time(moment) }

const maxFormatBytes = 100

var (
	directive = lazyregexp.New(`%\^?.`)
	// wideField would have strftime pad one field to as much as a megabyte.
	wideField = lazyregexp.New(`%[-_^#0]*[1-9]\d\d`)

	errFormat = domain.Because("locale.bad_date_format")
)

// Strftime writes a moment in a format such as "%-d. %B", with the language's names of days and months.
func (s *Style) Strftime(moment time.Time, format string) (string, error) {
	if len(format) > maxFormatBytes || wideField.MatchString(format) {
		return "", errFormat
	}
	format = directive.ReplaceAllStringFunc(format, func(found string) string {
		plain := strings.Replace(found, "%^", "%", 1)
		var name string
		switch plain {
		case "%A":
			name = strings.Fields(s.Text("calendar.weekdays"))[moment.Weekday()]
		case "%a":
			name = strings.Fields(s.Text("calendar.weekdays_short"))[moment.Weekday()]
		case "%B":
			name = strings.Fields(s.Text("calendar.months"))[moment.Month()-1]
		case "%b":
			name = strings.Fields(s.Text("calendar.months_short"))[moment.Month()-1]
		default:
			return found
		}
		if plain != found {
			return strings.ToUpper(name)
		}
		return name
	})
	text, err := tuesday.Strftime(format, moment)
	if err != nil {
		return "", errFormat
	}
	return text, nil
}
