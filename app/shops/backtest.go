package shops

import (
	"context"
	"slices"
	"time"

	"notify/app"
	"notify/app/process"
	"notify/app/rules"
	"notify/domain"
)

const backtestSamples = 3

// Backtester tries rules that are not saved yet on a shop's past.
type Backtester struct {
	Store interface {
		app.Store
		// EntryBoundary returns the entry that is so many rows into a page, or zero if it ends sooner.
		EntryBoundary(ctx context.Context, shopID string, page app.Page, rows int) (domain.EntryID, error)
	}
	Rules     *rules.Compiler
	Validator Validator
	Previewer Previewer
	Lists     process.Lists

	turns app.Turns
}

// RuleBacktest is what one rule of a draft would have done.
type RuleBacktest struct {
	Rule string `json:"rule"`
	// Change is how the draft's rule stands to the one in force: added, changed, removed, or empty for the same.
	Change domain.Action `json:"change,omitempty"`
	// Conclusive is false if nothing could be judged. Matched is then zero, and says nothing of the rule.
	Conclusive bool `json:"conclusive"`
	// Events is how many it listened to. It Judged some and Matched some of those; others it could not evaluate, for the Gaps.
	Events      int   `json:"events"`
	Judged      int   `json:"judged"`
	Matched     int   `json:"matched"`
	Unevaluated int   `json:"unjudged"`
	Gaps        []Gap `json:"gaps,omitempty"`
	// Waiting counts events whose wait is not over yet.
	Waiting int `json:"waiting,omitempty"`
	// Messages is how many each destination would have got, which a digest makes fewer.
	Messages int `json:"messages"`
	// InForce is what the rule in force matches; Added only the draft does, and Dropped only that one.
	InForce int `json:"in_force"`
	Added   int `json:"added"`
	Dropped int `json:"dropped"`
	// Unfollowed are its events that Notify did not follow all the time, so that the log may lack some.
	Unfollowed []domain.EventName `json:"unfollowed,omitempty"`
	Samples    []BacktestSample   `json:"samples"`
}

// BacktestSample is one message that would have been sent.
type BacktestSample struct {
	Entry   domain.EntryID `json:"entry,omitempty,string"`
	At      time.Time      `json:"at"`
	Subject string         `json:"subject"`
	Title   string         `json:"title"`
}

// trial compares one rule of the draft with its namesake in force. Either may be absent.
type trial struct {
	RuleBacktest
	draft, inForce *triedRule
	digestCloses   time.Time
}

// Backtest runs a draft's rules over the logged events of a period that ends now. It sends and fetches
// nothing, and holds one page of the log at a time. progress is told the share of the period that is done.
// With only set, just those rules are tried.
func (b *Backtester) Backtest(
	ctx context.Context, draft domain.Shop, period time.Duration, progress func(share float64), only ...string,
) ([]RuleBacktest, error) {
	stored, err := b.Store.View(ctx, draft.ID).Shop()
	if err != nil {
		return nil, err
	}
	now := b.Store.Now()
	draft = stored.Reconfigured(draft, b.Validator.Types(), now)
	if problems := b.Validator.CheckRules(draft); len(problems) > 0 {
		return nil, problems
	}
	past := history{
		sources: b.Validator.Sources, view: b.Store.View(ctx, draft.ID), shop: stored, rules: b.Rules.For(stored),
		from: domain.Later(now.Add(-period), stored.State.CreatedAt), now: now,
	}
	trials := b.trials(stored, &draft, only)
	for _, t := range trials {
		for _, rule := range []*triedRule{t.draft, t.inForce} {
			if rule != nil {
				past.heard = append(past.heard, rule.Trigger.Events...)
			}
		}
	}
	for logged, err := range past.events() {
		for i := 0; i < len(trials) && err == nil; i++ {
			err = trials[i].try(past, logged)
		}
		if err != nil {
			return nil, err
		}
		progress(float64(logged.entry.At.Sub(past.from)) / float64(max(now.Sub(past.from), 1)))
	}

	results := make([]RuleBacktest, len(trials))
	for i, t := range trials {
		if err := t.trySchedules(past, draft.Zone()); err != nil {
			return nil, err
		}
		if t.draft != nil {
			t.Unfollowed = past.unfollowed(t.draft.Trigger, past.from)
			// That the clock raised nothing is known. That a source sent nothing may only mean that it was not set up to.
			t.Conclusive = t.Judged > 0 || t.Events == 0 && len(t.Unfollowed) == 0 && t.draft.Trigger.Events[0].Scheduled() && past.from.Equal(now.Add(-period))
		}
		results[i] = t.RuleBacktest
	}
	return results, nil
}

func (b *Backtester) trials(stored, draft *domain.Shop, only []string) []*trial {
	drafts, inForce := b.Rules.Compile(draft), b.Rules.For(stored)
	actions := map[string]domain.Action{}
	for _, change := range stored.ChangesTo(*draft) {
		if change.Part == domain.PartRule {
			actions[change.ID] = change.Action
		}
	}
	var trials []*trial
	for _, rule := range slices.Concat(draft.Rules, stored.Rules) {
		if len(only) > 0 && !slices.Contains(only, rule.ID) || slices.ContainsFunc(trials, func(t *trial) bool { return t.Rule == rule.ID }) {
			continue
		}
		t := &trial{RuleBacktest: RuleBacktest{Rule: rule.ID, Change: actions[rule.ID], Samples: []BacktestSample{}}}
		if compiled, enabled := drafts.Rule(rule.ID); enabled {
			t.draft = newTriedRule(compiled)
		}
		if compiled, enabled := inForce.Rule(rule.ID); enabled {
			t.inForce = newTriedRule(compiled)
		}
		trials = append(trials, t)
	}
	return trials
}

func (t *trial) try(past history, logged pastEvent) error {
	judge := func(rule *triedRule) (outcome, error) {
		switch {
		case rule == nil || !rule.Trigger.Hears(logged.Name):
			return outcome{}, nil
		case rule.Trigger.Wait > 0:
			return past.judgeAfterWait(rule, logged)
		}
		return past.judge(rule, logged.Event), nil
	}
	made, err := judge(t.draft)
	before := made
	if err == nil && t.Change != "" {
		before, err = judge(t.inForce)
	}
	t.count(logged.entry.ID, logged.entry.At, made)
	t.compare(made.result, before.result)
	return err
}

func (t *trial) count(entry domain.EntryID, at time.Time, made outcome) {
	event, result := made.event, made.result
	if result != "" {
		t.Events++
	}
	switch result {
	case domain.Unevaluated:
		t.addGap(made.gap)
	case domain.Waiting:
		t.Waiting++
	case domain.NotMatched:
		t.Judged++
	case domain.Matched:
		t.Judged++
		t.Matched++
		if digest := t.draft.Trigger.Digest; digest == 0 || !at.Before(t.digestCloses) {
			t.Messages++
			t.digestCloses = at.Add(digest)
		}
		if len(t.Samples) < backtestSamples {
			message, _ := t.draft.Compiled.Render(event, result)
			t.Samples = append(t.Samples, BacktestSample{Entry: entry, At: event.At, Subject: event.Subject(), Title: message.Title})
		}
	}
}

// compare counts no difference where either result is not known.
func (t *trial) compare(draft, inForce domain.Result) {
	silent := func(result domain.Result) bool { return result == "" || result == domain.NotMatched }
	switch {
	case draft == domain.Matched && silent(inForce):
		t.Added++
	case inForce == domain.Matched && silent(draft):
		t.Dropped++
	}
	if inForce == domain.Matched {
		t.InForce++
	}
}

// trySchedules works out the summaries and alarms that the clock would have raised. Those
// of two versions of a rule come at different times, so only their numbers are compared.
func (t *trial) trySchedules(past history, zone *time.Location) error {
	matchedBefore, inForce := t.Matched, 0
	for _, rule := range []*triedRule{t.draft, t.inForce} {
		if rule == nil || !rule.Trigger.Events[0].Scheduled() {
			continue
		}
		for event, err := range past.scheduled(rule.Rule, zone) {
			if err != nil {
				return err
			}
			if made := past.judgeScheduled(rule, event); rule == t.draft {
				t.count(0, event.At, made)
			} else if made.result == domain.Matched {
				inForce++
			}
		}
	}
	matched := t.Matched - matchedBefore
	t.InForce += inForce
	t.Added += max(matched-inForce, 0)
	t.Dropped += max(inForce-matched, 0)
	return nil
}
