package shopfile

import (
	"fmt"

	"notify/domain"
)

// Days are days of the week as they were typed. One item may name several, as "sat, sun" and "mon-fri" do.
type Days []string

// toDomain reads the days, and records under path each item that it cannot.
func (d Days) toDomain(problems *domain.Problems, path string) (set domain.Weekdays) {
	for i, text := range d {
		set |= parsed(problems, fmt.Sprintf("%s[%d]", path, i), text, domain.ParseWeekdays)
	}
	return set
}
