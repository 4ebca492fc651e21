package process

import (
	"time"

	"notify/app"
	"notify/app/rules"
	"notify/domain"
)

// timedAppointment finds the latest moment of a summary's or a list's schedule, unless the rule had another schedule then.
func (s Scheduler) timedAppointment(view app.View, shop *domain.Shop, rule rules.Rule, now time.Time) (appointment, error) {
	schedule := rule.Trigger.Schedule()
	due, latest := appointment{next: schedule.Next(now)}, schedule.Latest(now)
	if latest.Before(trusted(rule.State.Since, now, shop)) {
		return due, nil
	}
	if held, err := s.hadSchedule(view, shop, rule, latest, now); !held || err != nil {
		return due, err
	}
	key, err := timedKey(view, rule, latest)
	due.at, due.dedupKey = latest, key
	return due, err
}

// hadSchedule reports whether the rule was set to act at a past moment. Moving it to a time that has passed must send nothing.
func (s Scheduler) hadSchedule(view app.View, shop *domain.Shop, rule rules.Rule, moment, now time.Time) (bool, error) {
	for entry, err := range app.Entries(view, rules.Versions(rule.ID, app.Page{})) {
		if err != nil {
			return false, err
		}
		// An entry from the future was stamped by a wrong clock.
		if entry.At.After(moment) && !entry.At.After(now) {
			continue
		}
		changed, _ := entry.Fact.(domain.RuleChanged)
		then, err := s.Rules.AsItWas(view, shop, changed.RuleVersion)
		return then.Trigger.Hears(rule.Trigger.Events[0]) && then.Trigger.Schedule().Latest(moment).Equal(moment), err
	}
	return true, nil
}

// timedKey names a report by its day. If that day's went out at an earlier time, the rule has been moved, and the new time counts too.
func timedKey(view app.View, rule rules.Rule, moment time.Time) (string, error) {
	key := string(rule.Trigger.Events[0]) + "/" + rule.ID + "/" + moment.Format(time.DateOnly)
	if rule.Trigger.Hears(domain.DailySummary) {
		key = "summary/" + rule.ID + "/" + domain.SummarisedDay(moment).Format(time.DateOnly)
	}
	first, err := view.FirstEntry(key)
	if first == 0 || err != nil {
		return key, err
	}
	entry, err := app.EntryByID(view, first)
	if raised, _ := entry.Fact.(domain.EventRaised); raised.Occurred.Before(moment) {
		key += "/" + moment.UTC().Format(time.RFC3339)
	}
	return key, err
}
