package process

import (
	"context"
	"slices"
	"time"

	"notify/app"
	"notify/app/rules"
	"notify/app/sources"
	"notify/domain"
)

// A summary, a list or an alarm waits for a source that is still catching up, but not for ever.
const (
	scheduleDeferral  = 5 * time.Second
	scheduleDeferrals = 120
	// doubtRecheck is how soon an alarm is considered again when orders may have gone unseen.
	doubtRecheck = 5 * time.Minute
)

// Scheduler raises the events that go by the clock.
type Scheduler struct {
	Store     app.Store
	Rules     *rules.Compiler
	Summaries Summaries
	Lists     Lists
	Announcer Announcer
}

func scheduleTask(cmd domain.RunSchedule, due time.Time) domain.Task {
	name := "schedule/" + cmd.Rule
	return domain.Task{Command: cmd, Queue: app.TimerQueue, Lane: name, Key: name, Due: due}
}

// ScheduleRules has each rule that goes by the clock see what is due, after a start or a change.
func ScheduleRules(change *app.Change, set *rules.Set) {
	for _, rule := range set.Rules {
		if rule.Scheduled() || rule.Trigger.Wait > 0 {
			change.Enqueue(scheduleTask(domain.RunSchedule{Rule: rule.ID}, change.Now))
		}
	}
}

// appointment is the latest moment at which a scheduled rule was to act, and when to look again.
type appointment struct {
	// at is zero if nothing is due.
	at       time.Time
	dedupKey string
	next     time.Time
	// quiet is set for an alarm.
	quiet Silence
}

// Run raises a rule's summary, list or alarm if one is due. It keeps no state
// of its own: the dedup key lets it run at any time and on any node.
func (s Scheduler) Run(ctx context.Context, task app.Task, cmd domain.RunSchedule) (*app.Change, error) {
	view, change := task.View, task.Change()
	rule, exists := s.Rules.For(change.Shop).Rule(cmd.Rule)
	switch {
	case exists && rule.Trigger.Wait > 0:
		return change, s.shortenWaits(ctx, task, rule)
	case !exists || !rule.Scheduled():
		return change, nil
	}
	due, err := s.appointmentOf(view, change.Shop, rule, change.Now)
	if due.at.IsZero() || err != nil {
		change.Enqueue(scheduleTask(domain.RunSchedule{Rule: rule.ID}, due.next))
		return change, err
	}
	busy, err := busySources(view, change.Shop)
	if err != nil {
		return nil, err
	}
	if waits, err := s.waitsForSources(view, change, rule, &cmd, len(busy) > 0); waits || err != nil {
		cmd.Deferrals++
		change.Enqueue(scheduleTask(cmd, change.Now.Add(scheduleDeferral)))
		return change, err
	}
	change.Enqueue(scheduleTask(domain.RunSchedule{Rule: rule.ID}, due.next))
	if rule.Trigger.Hears(domain.ListOrders) {
		made, err := s.Lists.build(view, change.Shop, rule, change.Now, busy)
		if err != nil {
			return nil, err
		}
		return change, s.Lists.announce(view, change, rule, made, due.dedupKey)
	}
	event := due.quiet.Event(due.at)
	if name := rule.Trigger.Events[0]; name.IsSummary() {
		if event, err = s.Summaries.summary(view, change.Shop, name, due.at, change.Now); err != nil {
			return nil, err
		}
	}
	// No webhook begins its trace, so its detail does.
	var from origin
	s.Announcer.logDetail(change, &from, domain.Snapshot{Entity: event.Entity}, fetched{detail: &event.Detail}, false)
	from.Trace = from.detail
	evaluated := evaluatedEvent{Event: event, dedupKey: due.dedupKey, decisions: []rules.Decision{rule.Decide(event)}}
	return change, s.Announcer.announce(view, change, from, evaluated)
}

func (s Scheduler) appointmentOf(view app.View, shop *domain.Shop, rule rules.Rule, now time.Time) (due appointment, err error) {
	now = now.In(shop.Zone())
	if rule.Trigger.Timed() {
		due, err = s.timedAppointment(view, shop, rule, now)
	} else {
		due, err = s.alarmOf(view, shop, rule, now)
	}
	if due.at.IsZero() || err != nil {
		return due, err
	}
	first, err := view.FirstEntry(due.dedupKey)
	// Without a source that works, "no orders" would be a guess.
	if first != 0 || !slices.ContainsFunc(shop.Sources, domain.Source.Live) {
		due.at = time.Time{}
	}
	return due, err
}

func (s Scheduler) alarmOf(view app.View, shop *domain.Shop, rule rules.Rule, now time.Time) (appointment, error) {
	quiet, err := s.Summaries.silence(view, shop, rule, now)
	due := appointment{quiet: quiet, next: quiet.Since.Add(rule.Trigger.Silence)}
	if err != nil || now.Before(due.next) {
		return due, err
	}
	if unheard, err := s.Summaries.unheardSources(view, shop); len(unheard) > 0 || err != nil {
		due.next = now.Add(doubtRecheck)
		return due, err
	}
	// One alarm for each silence. The next cannot be due sooner than this.
	due.at, due.next = now, now.Add(rule.Trigger.Silence)
	due.dedupKey = "silence/" + rule.ID + "/" + domain.Later(quiet.LastOrder, rule.State.Since).UTC().Format(time.RFC3339)
	return due, nil
}

// waitsForSources reports whether the rule should look again in a moment. A list first has its
// sources catch up, and then fetches the orders that it still lacks.
func (s Scheduler) waitsForSources(view app.View, change *app.Change, rule rules.Rule, cmd *domain.RunSchedule, busy bool) (bool, error) {
	lists := rule.Trigger.Hears(domain.ListOrders)
	switch {
	case cmd.Deferrals >= scheduleDeferrals:
		return false, nil
	case lists && cmd.Deferrals == 0 && s.Lists.askSources(change), busy:
		return true, nil
	case !lists || cmd.Requested:
		return false, nil
	}
	cmd.Requested = true
	return s.Lists.askForOrders(view, change, rule.ID)
}

func busySources(view app.View, shop *domain.Shop) (ids []string, err error) {
	for _, source := range shop.Sources {
		busy, err := view.QueueBusy(app.SourceQueue(source.ID))
		if !busy && err == nil {
			busy, err = view.LaneBusy(sources.UpkeepLane(source.ID))
		}
		if err != nil {
			return nil, err
		}
		if busy {
			ids = append(ids, source.ID)
		}
	}
	return ids, nil
}

// shortenWaits brings forward the reminders that were set when a rule's wait was longer.
// One that was set when it was shorter puts itself off when it comes.
func (s Scheduler) shortenWaits(ctx context.Context, task app.Task, rule rules.Rule) error {
	const chunk = 200
	pending, err := task.View.PendingTasks()
	if err != nil {
		return err
	}
	var late []app.Hasten
	for _, timer := range pending {
		cmd, ok := timer.Command.(domain.EvaluateReminder)
		if !ok || cmd.Rule != rule.ID || cmd.Recheck != nil || !timer.Joined.After(task.Now()) {
			continue
		}
		wait, err := waitOf(task.View, cmd)
		if err != nil {
			return err
		}
		if wait > rule.Trigger.Wait {
			cmd.Wait = rule.Trigger.Wait
			late = append(late, app.Hasten{Timer: timer, Command: cmd, Due: timer.Joined.Add(cmd.Wait - wait)})
		}
	}
	for timers := range slices.Chunk(late, chunk) {
		if _, err := s.Store.Commit(ctx, &app.Change{ShopID: task.ShopID, Hasten: timers}); err != nil {
			return err
		}
	}
	return nil
}
