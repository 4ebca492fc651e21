package domain

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"notify/domain/lazyregexp"
	"notify/templates/words"
)

// Weekdays is a set of days of the week. The zero value is none. In JSON it is a list such as ["sat","sun"].
type Weekdays uint8

// The sets that have a name.
const (
	EveryDay Weekdays = 1<<7 - 1
	Weekend  Weekdays = 1<<time.Saturday | 1<<time.Sunday
	Workdays          = EveryDay &^ Weekend
)

// Has reports whether the day is in the set.
func (w Weekdays) Has(day time.Weekday) bool { return w&(1<<day) != 0 }

// Days lists the set from Monday on.
func (w Weekdays) Days() (days []time.Weekday) {
	for i := range time.Weekday(7) {
		if day := (time.Monday + i) % 7; w.Has(day) {
			days = append(days, day)
		}
	}
	return days
}

// Names lists the set as a shop file spells it.
func (w Weekdays) Names() (names []string) {
	for _, day := range w.Days() {
		names = append(names, WeekdayName(day))
	}
	return names
}

// WeekdayName spells a day as a shop file does: "mon".
func WeekdayName(day time.Weekday) string { return strings.ToLower(day.String()[:3]) }

// MarshalJSON implements json.Marshaler.
func (w Weekdays) MarshalJSON() ([]byte, error) { return json.Marshal(w.Names()) }

// UnmarshalJSON implements json.Unmarshaler.
func (w *Weekdays) UnmarshalJSON(data []byte) (err error) {
	var names []string
	if err = json.Unmarshal(data, &names); err == nil {
		*w, err = ParseWeekdays(strings.Join(names, ","))
	}
	return err
}

var (
	dayRange     = lazyregexp.New(`\s*[-–—]\s*|\s+(to|až|az)\s+`)
	daySeparator = lazyregexp.New(`\s(and|a)\s|[\s\p{Zs},;]`)
	dayGroups    = map[string]Weekdays{
		"weekend": Weekend, "weekends": Weekend, "vikend": Weekend, "vikendy": Weekend, "weekdays": Workdays, "workdays": Workdays,
	}
)

// ParseWeekdays reads days as people type them in any of the languages: "sat", "Saturday, Sunday", "po–pá" or "weekend".
// Numbers are refused, since weeks are counted from Sunday as well as from Monday.
func ParseWeekdays(text string) (Weekdays, error) {
	var set Weekdays
	for _, part := range daySeparator.Split(dayRange.ReplaceAllString(strings.ToLower(norm.NFC.String(text)), "-"), -1) {
		if group, named := dayGroups[Fold(part)]; named || part == "" {
			set |= group
			continue
		}
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		day, knownFirst := parseWeekday(from)
		last, knownLast := parseWeekday(to)
		if !knownFirst || !knownLast {
			return 0, Because("value.not_weekday", part)
		}
		for ; day != last; day = (day + 1) % 7 {
			set |= 1 << day
		}
		set |= 1 << last
	}
	return set, nil
}

// parseWeekday takes a day's usual abbreviation, or any beginning of its name that fits no other day.
func parseWeekday(word string) (time.Weekday, bool) {
	word = strings.Replace(strings.TrimSuffix(word, "."), "days", "day", 1)
	var fitting Weekdays
	for _, language := range Languages() {
		catalogue := words.In(string(language))
		// Accents count here: "st" is Wednesday, and the Slovak "št" Thursday.
		if day := slices.Index(strings.Fields(strings.ToLower(catalogue.Text("calendar.weekdays_short"))), word); day >= 0 {
			return time.Weekday(day), true
		}
		for day, name := range strings.Fields(Fold(catalogue.Text("calendar.weekdays"))) {
			if strings.HasPrefix(name, Fold(word)) {
				fitting |= 1 << day
			}
		}
	}
	if days := fitting.Days(); len(days) == 1 && len(Fold(word)) > 1 {
		return days[0], true
	}
	return 0, false
}
