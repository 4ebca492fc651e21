package process

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"notify/app"
	"notify/app/deliver"
	"notify/app/rules"
	"notify/domain"
)

// digestReader reads a closed window from the log. Its message, its file and its page all come from here, so they agree.
type digestReader struct {
	view          app.View
	shop          *domain.Shop
	rules         *rules.Compiler
	keys          app.Hasher
	first, closed domain.Entry
	// rule is as it was when the window closed, which decides who reads the digest.
	rule rules.Rule
	// reminders says that members may have been looked at again since they were gathered.
	reminders bool
}

func newDigestReader(view app.View, shop *domain.Shop, compiler *rules.Compiler, keys app.Hasher, first, closed domain.EntryID) (digestReader, error) {
	d := digestReader{view: view, shop: shop, rules: compiler, keys: keys}
	var firstErr, closedErr error
	d.first, firstErr = app.EntryByID(view, first)
	d.closed, closedErr = app.EntryByID(view, closed)
	opening := d.opening()
	versions, err := view.Entries(rules.Versions(opening.Rule, app.Page{Before: closed, Limit: 1}))
	if err = cmp.Or(firstErr, closedErr, err); err != nil {
		return d, err
	}
	version := domain.RuleVersion{Rule: opening.Rule}
	for _, entry := range versions {
		if changed, _ := entry.Fact.(domain.RuleChanged); changed.Action != domain.Removed {
			version = changed.RuleVersion
		}
	}
	if d.rule, err = compiler.AsItWas(view, shop, version); err != nil {
		return d, err
	}
	d.reminders, err = gathersReminders(view, compiler, shop, domain.RuleVersion{Rule: opening.Rule, Version: opening.Version})
	d.reminders = d.reminders || d.rule.Trigger.Wait > 0
	return d, err
}

// deliveredDigest reads the window that a delivery is for.
func deliveredDigest(view app.View, shop *domain.Shop, compiler *rules.Compiler, keys app.Hasher, queued domain.Entry) (digestReader, error) {
	first, closed, err := digestBounds(view, queued)
	if err != nil {
		return digestReader{}, err
	}
	return newDigestReader(view, shop, compiler, keys, first, closed)
}

func (d digestReader) opening() domain.DigestGathered {
	opening, _ := d.first.Fact.(domain.DigestGathered)
	return opening
}

// digestMember is a member as the digest's readers may see it.
type digestMember struct {
	domain.DigestGathered
	entry  domain.Entry
	result domain.Result
	// line is nil if it was erased.
	line   *domain.DigestLine
	buyers []string
}

// readDigest is a digest of the members that hold.
type readDigest struct {
	domain.Digest
	rows   []domain.DigestRow
	buyers []string
	// withheld are the members of which it is not known what the readers may see.
	withheld []digestMember
}

// read gives rows for so many members, and counts them all.
func (d digestReader) read(rows int) (read readDigest, err error) {
	var window domain.DigestWindow
	var lines []domain.DigestLine
	repick := map[int]bool{}
	for entry, err := range digestMembers(d.view, d.opening().Rule, app.Page{After: d.first.ID - 1, Before: d.closed.ID}) {
		if err != nil {
			return read, err
		}
		member := digestMember{entry: entry, result: domain.Matched}
		member.DigestGathered, _ = entry.Fact.(domain.DigestGathered)
		if _, known := repick[member.Version]; !known {
			if repick[member.Version], err = d.picksOtherItems(member.Version); err != nil {
				return read, err
			}
		}
		shown := window.Count < rows
		if shown || repick[member.Version] {
			err = d.readLine(&member)
		}
		if err = cmp.Or(err, d.update(&member, repick[member.Version])); err != nil {
			return read, err
		}
		if member.result == domain.Withheld {
			read.withheld = append(read.withheld, member)
		}
		if !member.result.Sends() {
			continue
		}
		window.Gather(entry, member.DigestGathered)
		row := domain.DigestRow{Subject: entry.Subject, At: entry.At, Amount: member.Amount}
		if member.line != nil && shown {
			row.DigestLine, lines, read.buyers = *member.line, append(lines, *member.line), append(read.buyers, member.buyers...)
		}
		if shown {
			read.rows = append(read.rows, row)
		}
	}
	read.Digest = window.Digest(d.first.At, d.closed.At)
	read.Lines, read.buyers = lines, slices.Compact(slices.Sorted(slices.Values(read.buyers)))
	return read, nil
}

// picksOtherItems reports whether what a version of the rule gathered may have goods that are not for the digest's readers.
func (d digestReader) picksOtherItems(version int) (bool, error) {
	now := d.rule
	if version == now.Version().Version || !d.rules.Rulebook.Narrows(now.Rule) {
		return false, nil
	}
	then, err := rules.Stored(d.view, domain.RuleVersion{Rule: now.ID, Version: version})
	return version == 0 || then == nil || then.Items != now.Items || then.Template != now.Template || !maps.Equal(then.Params, now.Params), err
}

func (d digestReader) readLine(member *digestMember) error {
	payload, err := d.view.Payload(member.entry.ID)
	if errors.Is(err, domain.ErrErased) {
		return nil
	}
	member.line, member.buyers = payload.Line, payload.Buyers
	return err
}

// update writes a member again if it is a reminder that has been looked at since, or if its items have to be picked again.
func (d digestReader) update(member *digestMember, repick bool) error {
	if !d.reminders && !repick {
		return nil
	}
	seen, err := latestLookEntry(d.view, member.entry.Subject, member.Raised, member.Rule, member.Raised)
	if err != nil || seen.ID < member.entry.ID && !repick {
		return err
	}
	look, waited := seen.Fact.(domain.EventEvaluated)
	if waited {
		member.result = look.Verdict.Result
	} else {
		seen, err = app.EntryByID(d.view, member.Raised)
		raised, _ := seen.Fact.(domain.EventRaised)
		look.EventRef = raised.EventRef
	}
	if err != nil || !member.result.Sends() {
		return err
	}
	event, err := app.LoggedEvent(d.view, look.EventRef)
	if err != nil {
		return err
	}
	rule := d.rule
	switch erased := event.Missing == domain.FaultErased; {
	case repick && (erased && member.line == nil || event.Name.Kind() != domain.KindOrder):
		member.result = domain.NotMatched
	case repick:
		member.result = rule.Evaluate(event).Result
	case erased:
		return nil
	default:
		rule, err = d.rules.AsItWas(d.view, d.shop, look.Verdict.RuleVersion)
	}
	if err != nil || !member.result.Sends() {
		return err
	}
	if waited {
		rule.Compiled = rule.Compiled.After(seen.At.Sub(event.At))
	}
	event, _ = rule.Compiled.Narrow(event)
	message, _ := rule.Compiled.Render(event, member.result)
	member.line = new(d.rule.Compiled.DigestLine(message))
	member.buyers = append(member.buyers, app.BuyerTags(d.keys, d.shop.ID, event.Source, event.Detail.Buyer)...)
	// An order that is in the digest twice is totalled once, by a zero the second time.
	if member.Amount == nil || !member.Amount.IsZero() {
		member.Amount = digestAmount(event)
	}
	return nil
}

// rewritten is the digest's message, which does not hold if no member does.
func (d digestReader) rewritten(read readDigest) deliver.Rewritten {
	return deliver.Rewritten{Holds: read.Count > 0, Message: d.rule.Compiled.RenderDigest(read.Digest), Buyers: read.buyers}
}

// reportWithheld logs a skipped message for each member that destinations do not get, by which the owner is told.
func (d digestReader) reportWithheld(outbox deliver.Outbox, change *app.Change, read readDigest, to ...string) error {
	for _, member := range read.withheld {
		var drafts []deliver.Draft
		for _, id := range to {
			drafts = append(drafts, deliver.Draft{DeliverySpec: domain.DeliverySpec{
				Destination: id, Rules: []domain.RuleVersion{d.rule.Version()}, Event: member.Event, Raised: member.Raised, OncePerEvent: true,
			}})
		}
		if err := outbox.Withhold(d.view, change, deliver.Cause{Trace: member.entry.TraceID(), Subject: member.entry.Subject}, drafts); err != nil {
			return err
		}
	}
	return nil
}
