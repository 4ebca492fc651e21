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
		problems.Add("events", "a rule needs at least one event, such as order.created, or a template")
	}
	if len(named) > maxEvents {
		problems.Add("events", "a rule has at most %d events", maxEvents)
		return nil
	}
	var events []domain.EventName
	for i, name := range named {
		meant := []domain.EventName{name}
		switch sourceType, topic, native := name.Native(); {
		case name == domain.EveryEvent:
			meant = domain.Catalogue()
		case native && (sourceType == "" || topic == ""):
			problems.Add(fmt.Sprintf("events[%d]", i), "write a source's own event as its type and topic, like shoptet/brand:create")
		case !native && !name.InCatalogue() && !name.Scheduled():
			known := append(domain.Catalogue(), domain.DailySummary, domain.NoOrders)
			problems.Add(fmt.Sprintf("events[%d]", i), "unknown event %.60q%s", name, domain.Choices(name, known))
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
	refuse := func(key, format string, args ...any) { problems.Add(cmp.Or(paths[key], key), format, args...) }

	scheduled := slices.IndexFunc(events, domain.EventName.Scheduled)
	if scheduled >= 0 && len(events) > 1 {
		refuse("events", "%s comes by the clock, so it needs a rule of its own", events[scheduled])
	}

	switch final := slices.IndexFunc(events, cannotWait); {
	case rule.Wait == 0:
	case final >= 0:
		refuse("wait", "after %s there is nothing to look at again; remove the wait or that event", events[final])
	case rule.Wait < 0 || rule.Wait > maxWait:
		refuse("wait", "a wait is a positive time of at most %d days", maxWait/domain.Day)
	}

	switch {
	case rule.Digest == 0:
	case scheduled >= 0:
		refuse("digest", "%s is one message already; remove the digest", events[scheduled])
	case rule.Digest < 0 || rule.Digest > maxDigest:
		refuse("digest", "a digest gathers for a positive time of at most %d days", maxDigest/domain.Day)
	}

	switch daily := trigger.Hears(domain.DailySummary); {
	case daily && rule.At == nil:
		trigger.At = defaultAt
	case daily:
		trigger.At = *rule.At
	case rule.At != nil:
		refuse("at", "`at` goes only with the event %s", domain.DailySummary)
	}

	switch watches := trigger.Hears(domain.NoOrders); {
	case !watches && rule.Silence != 0:
		refuse("silence", "`silence` goes only with the event %s", domain.NoOrders)
	case watches && (rule.Silence < minSilence || rule.Silence > maxSilence):
		refuse("silence", "say how long without an order is too long, from %s to %d days, like `silence: 6h`",
			domain.FormatDuration(minSilence), maxSilence/domain.Day)
	}
	return trigger
}

func cannotWait(event domain.EventName) bool {
	return event.Kind() == "" || event.Scheduled() || event == domain.OrderDeleted
}
