package domain

import "time"

// Month is a calendar month in UTC, by which usage is counted.
type Month struct{ start time.Time }

const monthLayout = "2006-01"

// MonthOf returns the month that a time lies in.
func MonthOf(at time.Time) Month {
	year, month, _ := at.UTC().Date()
	return Month{time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)}
}

// ParseMonth reads a month such as 2027-01.
func ParseMonth(text string) (Month, error) {
	start, err := time.Parse(monthLayout, text)
	if err != nil {
		return Month{}, Errorf(Invalid, "%.40q is no month; write one as 2027-01", text)
	}
	return Month{start}, nil
}

// Start is the month's first moment.
func (m Month) Start() time.Time { return m.start }

// Add returns a later month, or an earlier one.
func (m Month) Add(months int) Month { return Month{m.start.AddDate(0, months, 0)} }

func (m Month) String() string { return m.start.Format(monthLayout) }

// UnknownChannel has the messages of a destination that was removed before the log recorded channels.
const UnknownChannel = "unknown"

// Usage is what a shop has used in a month.
type Usage struct {
	Events int
	// Channels counts the messages that were delivered, by the type of their destination. Notices and tests are not among them.
	Channels map[string]int
}

// Messages is the sum over all channels.
func (u Usage) Messages() (sum int) {
	for _, count := range u.Channels {
		sum += count
	}
	return sum
}
