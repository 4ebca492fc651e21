package process

import (
	"fmt"
	"iter"

	"notify/app"
	"notify/app/deliver"
	"notify/app/rules"
	"notify/domain"
)

// recheckDigest passes the recheck on to the digest's next reminder or, after the last, writes the digest again.
func (r Reminders) recheckDigest(view app.View, change *app.Change, cmd domain.EvaluateReminder) (*app.Change, error) {
	next, found, err := nextReminder(view, cmd.Rule, *cmd.Recheck)
	if err != nil {
		return nil, err
	}
	if found {
		change.Enqueue(recheckTask(r.Sources, change.Shop, next))
		return change, nil
	}
	written, err := r.rewriteDigest(view, change, cmd.Recheck.Send)
	if err != nil {
		return nil, err
	}
	return change, r.Announcer.Outbox.Return(view, change, *cmd.Recheck, written)
}

// gathersReminders reports whether a rule has a wait, or had one in the given version.
func gathersReminders(view app.View, compiler *rules.Compiler, shop *domain.Shop, version domain.RuleVersion) (bool, error) {
	if rule, _ := compiler.For(shop).Rule(version.Rule); rule.Trigger.Wait > 0 {
		return true, nil
	}
	rule, err := compiler.AsItWas(view, shop, version)
	return rule.Trigger.Wait > 0, err
}

// digestBounds returns the first member and the closing entry of the window that a delivery is for.
func digestBounds(view app.View, queued domain.Entry) (first, closed domain.EntryID, err error) {
	fact, _ := queued.Fact.(domain.DeliveryQueued)
	rule := fact.Rule().Rule
	for entry, err := range app.Entries(view, app.EntryFilter{Trace: queued.Trace, Types: domain.TypesOf(domain.DigestGathered{}, domain.DigestClosed{})}) {
		if err != nil {
			return 0, 0, err
		}
		// One webhook may open several windows. A delivery names its own by the first member's event.
		if member, ok := entry.Fact.(domain.DigestGathered); ok && member.Rule == rule && member.Raised == fact.Raised {
			first = entry.ID
		}
		if end, ok := entry.Fact.(domain.DigestClosed); ok && end.Rule == rule && first != 0 {
			return first, entry.ID, nil
		}
	}
	return 0, 0, fmt.Errorf("the log lacks the digest of delivery %s", fact.ID)
}

// digestMembers yields what a rule gathered in a stretch of the log.
func digestMembers(view app.View, rule string, page app.Page) iter.Seq2[domain.Entry, error] {
	return func(yield func(domain.Entry, error) bool) {
		filter := app.EntryFilter{Page: page, Types: domain.TypesOf(domain.DigestGathered{})}
		for entry, err := range app.Entries(view, filter) {
			if member, _ := entry.Fact.(domain.DigestGathered); (err != nil || member.Rule == rule) && !yield(entry, err) {
				return
			}
		}
	}
}

// nextReminder returns the command for the digest's next member that is a reminder, if there is one.
func nextReminder(view app.View, rule string, check domain.Recheck) (domain.EvaluateReminder, bool, error) {
	const pageSize = 16 // as a rule the first will do
	for entry, err := range digestMembers(view, rule, app.Page{After: check.Member, Before: check.Closed, Limit: pageSize}) {
		if err != nil {
			return domain.EvaluateReminder{}, false, err
		}
		member, _ := entry.Fact.(domain.DigestGathered)
		look, err := latestLook(view, entry.Subject, member.Raised, rule, member.Raised)
		if err != nil {
			return domain.EvaluateReminder{}, false, err
		}
		if look.Raised != 0 {
			check.Member, check.Version = entry.ID, look.Verdict.Version
			return reminderOf(view, member.Raised, rule, check)
		}
	}
	return domain.EvaluateReminder{}, false, nil
}

// rewriteDigest writes a digest again, of those members that still hold.
func (r Reminders) rewriteDigest(view app.View, change *app.Change, send domain.SendMessage) (deliver.Rewritten, error) {
	queued, err := app.EntryByID(view, send.Queued)
	if err != nil {
		return deliver.Rewritten{}, err
	}
	reader, err := deliveredDigest(view, change.Shop, r.Rules, r.Announcer.Keys, queued)
	if err != nil {
		return deliver.Rewritten{}, err
	}
	reader.reminders = true
	read, err := reader.read(domain.MaxShown)
	if err != nil {
		return deliver.Rewritten{}, err
	}
	return reader.rewritten(read), reader.reportWithheld(r.Announcer.Outbox, change, read, send.Destination)
}
