package app

import (
	"errors"
	"fmt"
	"iter"
	"time"

	"notify/domain"
)

// gathersReminders reports whether a rule has a wait, or had one in the given version.
func (h *Hub) gathersReminders(view View, shop *domain.Shop, version domain.RuleVersion) (bool, error) {
	if rule, _ := h.ruleSet(shop).rule(version.Rule); rule.trigger.Wait > 0 {
		return true, nil
	}
	rule, err := h.ruleAsItWas(view, shop, version)
	return rule.trigger.Wait > 0, err
}

// digestBounds returns the first member and the closing entry of the window that a delivery is for.
func digestBounds(view View, queued domain.Entry) (first, closed domain.EntryID, err error) {
	fact, _ := queued.Fact.(domain.DeliveryQueued)
	rule := fact.Rule().Rule
	for entry, err := range entries(view, EntryFilter{Trace: queued.Trace, Types: typesOf(domain.DigestGathered{}, domain.DigestClosed{})}) {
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

// digestMembers yields what a rule gathered between two entries.
func digestMembers(view View, rule string, after, before domain.EntryID) iter.Seq2[domain.Entry, error] {
	// Max callers want only the next one.
	const pageSize = 16
	return func(yield func(domain.Entry, error) bool) {
		filter := EntryFilter{Page: Page{After: after, Before: before, Limit: pageSize}, Types: typesOf(domain.DigestGathered{})}
		for entry, err := range entries(view, filter) {
			if member, _ := entry.Fact.(domain.DigestGathered); (err != nil || member.Rule == rule) && !yield(entry, err) {
				return
			}
		}
	}
}

// nextReminder returns the job for the digest's next member that is a reminder, if there is one.
func nextReminder(view View, rule string, check domain.Recheck) (domain.ReminderJob, bool, error) {
	for entry, err := range digestMembers(view, rule, check.Member, check.Closed) {
		if err != nil {
			return domain.ReminderJob{}, false, err
		}
		member, _ := entry.Fact.(domain.DigestGathered)
		look, err := latestLook(view, entry.Subject, member.Raised, rule, member.Raised)
		if err != nil {
			return domain.ReminderJob{}, false, err
		}
		if look.Raised != 0 {
			check.Member, check.Version = entry.ID, look.Verdict.Version
			return reminderOf(view, member.Raised, rule, check)
		}
	}
	return domain.ReminderJob{}, false, nil
}

// rewriteDigest writes a digest again, of those members that still hold.
func (h *Hub) rewriteDigest(view View, shop *domain.Shop, job domain.ReminderJob) (rewritten, error) {
	queued, err := entryByID(view, job.Recheck.Send.Queued)
	if err != nil {
		return rewritten{}, err
	}
	first, last, err := digestBounds(view, queued)
	if err != nil {
		return rewritten{}, err
	}
	closed, err := entryByID(view, last)
	if err != nil {
		return rewritten{}, err
	}
	var window domain.DigestWindow
	var opened time.Time
	var lines []domain.DigestLine
	var buyers []string
	for entry, err := range digestMembers(view, job.Rule, first-1, last) {
		if err != nil {
			return rewritten{}, err
		}
		if entry.ID == first {
			opened = entry.At
		}
		written, err := h.rewriteMember(view, shop, job, entry)
		if err != nil {
			return rewritten{}, err
		}
		if !written.holds {
			continue
		}
		member, _ := entry.Fact.(domain.DigestGathered)
		member.Amount = written.amount
		if window.Gather(entry, member); len(window.Lines) == window.Count && written.message.Title != "" {
			lines, buyers = append(lines, digestLine(written.message)), append(buyers, written.buyers...)
		}
	}
	if window.Count == 0 {
		return rewritten{}, nil
	}
	digest := window.Digest(opened, closed.At)
	digest.Lines = lines
	rule, err := h.ruleAsItWas(view, shop, domain.RuleVersion{Rule: job.Rule, Version: job.Recheck.Version})
	if err != nil {
		return rewritten{}, err
	}
	return rewritten{holds: true, message: rule.compiled.RenderDigest(digest), buyers: buyers}, nil
}

// rewriteMember leaves a member as it is if it was gathered while its rule had no wait.
func (h *Hub) rewriteMember(view View, shop *domain.Shop, job domain.ReminderJob, entry domain.Entry) (rewritten, error) {
	member, _ := entry.Fact.(domain.DigestGathered)
	look, err := latestLook(view, entry.Subject, member.Raised, job.Rule, member.Raised)
	if err != nil {
		return rewritten{}, err
	}
	if look.Raised != 0 {
		return h.writeReminder(view, shop, look)
	}
	written := rewritten{holds: true, amount: member.Amount}
	payload, err := view.Payload(entry.ID)
	if errors.Is(err, domain.ErrErased) {
		return written, nil
	}
	if err != nil {
		return rewritten{}, err
	}
	written.message, written.buyers = domain.Message{Title: payload.Line.Title, Link: domain.Link{URL: payload.Line.URL}}, payload.Buyers
	return written, nil
}
