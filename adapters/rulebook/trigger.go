package rulebook

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"notify/domain"
)

// The limits of a rule's timing.
const (
	maxWait    = 30 * domain.Day
	maxDigest  = 7 * domain.Day
	minSilence = time.Hour
	maxSilence = 30 * domain.Day

	defaultAt domain.ClockTime = 8 * 60

	maxEvents = 200
)

// checkEvents returns the events with "*" written out and repeats dropped.
func checkEvents(named []domain.EventName, problems *domain.Problems) []domain.EventName {
	if len(named) == 0 {
		problems.Add("events", "trigger.no_event")
	}
	if len(named) > maxEvents {
		problems.Add("events", "trigger.max_events", maxEvents)
		return nil
	}
	var events []domain.EventName
	for i, name := range named {
		meant := []domain.EventName{name}
		switch sourceType, topic, native := name.Native(); {
		case name == domain.EveryEvent:
			meant = domain.Catalogue()
		case native && (sourceType == "" || topic == ""):
			problems.Add(fmt.Sprintf("events[%d]", i), "trigger.native_event")
		case !native && !name.InCatalogue() && !name.Scheduled():
			known := append(domain.Catalogue(), domain.ClockEvents()...)
			problems.Add(fmt.Sprintf("events[%d]", i), "trigger.unknown_event", name, domain.Choices(name, known))
		}
		for _, event := range meant {
			if !slices.Contains(events, event) {
				events = append(events, event)
			}
		}
	}
	return events
}

// checkTiming builds the trigger. Paths says where a key's value was typed, if not at the key.
func checkTiming(rule domain.Rule, events []domain.EventName, paths map[string]string, problems *domain.Problems) domain.Trigger {
	trigger := domain.Trigger{Events: events, Wait: rule.Wait, Digest: rule.Digest, Silence: rule.Silence}
	trigger.Urgent = rule.Urgent != nil && *rule.Urgent
	path := func(key string) string { return cmp.Or(paths[key], key) }

	scheduled := slices.IndexFunc(events, domain.EventName.Scheduled)
	if scheduled >= 0 && len(events) > 1 {
		problems.Add(path("events"), "trigger.own_rule", events[scheduled])
	}

	switch final := slices.IndexFunc(events, cannotWait); {
	case rule.Wait == 0:
	case final >= 0:
		problems.Add(path("wait"), "trigger.no_wait", events[final])
	case rule.Wait < 0 || rule.Wait > maxWait:
		problems.Add(path("wait"), "trigger.max_wait", int(maxWait/domain.Day))
	}

	switch {
	case rule.Digest == 0:
	case scheduled >= 0:
		problems.Add(path("digest"), "trigger.no_digest", events[scheduled])
	case rule.Digest < 0 || rule.Digest > maxDigest:
		problems.Add(path("digest"), "trigger.max_digest", int(maxDigest/domain.Day))
	}

	if trigger.Timed() {
		trigger.At, trigger.Days = *cmp.Or(rule.At, new(defaultAt)), checkDays(rule.Days, trigger, problems)
	}
	if !trigger.Timed() && rule.At != nil {
		problems.Add(path("at"), "trigger.timed_alone", "at")
	}
	if !trigger.Timed() && rule.Days != 0 {
		problems.Add("days", "trigger.timed_alone", "days")
	}

	switch watches := trigger.Hears(domain.NoOrders); {
	case !watches && rule.Silence != 0:
		problems.Add(path("silence"), "trigger.silence_alone", domain.NoOrders)
	case watches && (rule.Silence < minSilence || rule.Silence > maxSilence):
		problems.Add(path("silence"), "trigger.silence",
			domain.FormatDuration(minSilence), int(maxSilence/domain.Day))
	}
	return trigger
}

func cannotWait(event domain.EventName) bool {
	return event.Kind() == "" || event.Scheduled() || event == domain.OrderDeleted
}

// checkDays gives a weekly summary its one day. Two would report the days between them twice.
func checkDays(days domain.Weekdays, trigger domain.Trigger, problems *domain.Problems) domain.Weekdays {
	if !trigger.Hears(domain.WeeklySummary) {
		return days
	}
	if len(days.Days()) > 1 {
		problems.Add("days", "trigger.one_day")
	}
	return cmp.Or(days, 1<<time.Monday)
}
