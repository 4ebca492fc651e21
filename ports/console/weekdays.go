package console

import (
	"strings"
	"time"

	"notify/domain"
)

// daysText abbreviates days of the week in the visitor's language.
func (tr *translator) daysText(days domain.Weekdays) string {
	return strings.Join(mapped(days.Days(), tr.dayText), ", ")
}

func (tr *translator) dayText(day time.Weekday) string {
	return strings.Fields(tr.t("calendar.weekdays_short"))[day]
}

// Days describes a checkbox for each day of the week, for the template "days".
func (f *form) Days(name, labelKey string) control {
	field := f.Field("days", name, labelKey)
	field.Options = mapped(domain.EveryDay.Days(), func(day time.Weekday) option {
		value := domain.WeekdayName(day)
		return option{Value: value, Label: f.request.dayText(day), Selected: f.Checked(name, value)}
	})
	return field
}
