package domain

import (
	"slices"
	"time"
)

// StatisticsPeriod is the shortest time that is counted apart. Midnight in every time zone begins a period.
const StatisticsPeriod = 15 * time.Minute

// Measure is something that the statistics count.
type Measure string

// The measures that every shop has.
const (
	MeasureRepeats     Measure = "repeats"
	MeasureEvents      Measure = "events"
	MeasureDelivered   Measure = "delivered"
	MeasureDeadLetters Measure = "dead_letters"
)

// MeasureWebhooks counts one source's webhooks.
func MeasureWebhooks(source string) Measure { return Measure("webhooks/" + source) }

// MeasureRefused counts one source's refused requests.
func MeasureRefused(source string) Measure { return Measure("refused/" + source) }

// LatencyBounds are the upper ends of the classes of time from webhook to message. The last class is open.
func LatencyBounds() []time.Duration {
	return []time.Duration{
		100 * time.Millisecond, 250 * time.Millisecond, 500 * time.Millisecond, time.Second, 2 * time.Second,
		5 * time.Second, 15 * time.Second, time.Minute, 5 * time.Minute, time.Hour,
	}
}

// MeasureLatency counts the messages in the class of time that took falls into.
func MeasureLatency(took time.Duration) Measure {
	bounds := LatencyBounds()
	class, _ := slices.BinarySearch(bounds, took)
	return Measure("within/" + bounds[min(class, len(bounds)-1)].String())
}

// Tally is a count of one measure in the period that starts at Period.
type Tally struct {
	Period  time.Time
	Measure Measure
	Count   int
}

// Tallies returns what an entry adds to the statistics.
func (e Entry) Tallies() []Tally {
	var tallies []Tally
	add := func(measure Measure, count int) {
		tallies = append(tallies, Tally{Period: e.At.Truncate(StatisticsPeriod), Measure: measure, Count: count})
	}
	switch fact := e.Fact.(type) {
	case WebhookReceived:
		add(MeasureWebhooks(fact.Source), 1)
		if fact.RepeatOf != 0 {
			add(MeasureRepeats, 1)
		}
	case WebhooksRefused:
		add(MeasureRefused(fact.Source), fact.Count)
	case EventRaised:
		add(MeasureEvents, 1)
	case DeliveryAttempted:
		switch fact.Status {
		case Delivered:
			add(MeasureDelivered, 1)
		case DeadLetter:
			add(MeasureDeadLetters, 1)
		}
		if fact.TookMillis != nil {
			add(MeasureLatency(time.Duration(*fact.TookMillis)*time.Millisecond), 1)
		}
	}
	return tallies
}

// DayCounts is what happened on one day of the shop's calendar.
type DayCounts struct {
	Day                            time.Time
	Events, Delivered, DeadLetters int
}

// Statistics sums up some days.
type Statistics struct {
	Days                                    []DayCounts
	Events, Delivered, DeadLetters, Repeats int
	// latencies counts messages by the classes of LatencyBounds.
	latencies []int
}

// Summed adds tallies up by day, from the given midnight in the shop's zone.
func Summed(tallies []Tally, from time.Time, days int) Statistics {
	bounds := LatencyBounds()
	s := Statistics{Days: make([]DayCounts, days), latencies: make([]int, len(bounds))}
	classes := make(map[Measure]int, len(bounds))
	for class, bound := range bounds {
		classes[MeasureLatency(bound)] = class
	}
	for i := range s.Days {
		s.Days[i].Day = ClockTime(0).On(AddDays(from, i))
	}
	for _, tally := range tallies {
		i, exact := slices.BinarySearchFunc(s.Days, tally.Period, func(day DayCounts, at time.Time) int { return day.Day.Compare(at) })
		if !exact {
			i = max(i-1, 0)
		}
		switch day := &s.Days[i]; tally.Measure {
		case MeasureEvents:
			day.Events, s.Events = day.Events+tally.Count, s.Events+tally.Count
		case MeasureDelivered:
			day.Delivered, s.Delivered = day.Delivered+tally.Count, s.Delivered+tally.Count
		case MeasureDeadLetters:
			day.DeadLetters, s.DeadLetters = day.DeadLetters+tally.Count, s.DeadLetters+tally.Count
		case MeasureRepeats:
			s.Repeats += tally.Count
		}
		if class, timed := classes[tally.Measure]; timed {
			s.latencies[class] += tally.Count
		}
	}
	return s
}

// Within returns the time from webhook to message that a percentage of the messages kept to,
// as the bound of their class. It is zero if none was timed.
func (s Statistics) Within(percent int) time.Duration {
	total, seen := 0, 0
	for _, count := range s.latencies {
		total += count
	}
	for class, count := range s.latencies {
		seen += count
		if seen > 0 && seen*100 >= total*percent {
			return LatencyBounds()[class]
		}
	}
	return 0
}
