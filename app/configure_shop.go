package app

import (
	"context"
	"errors"
	"slices"
	"strings"

	"notify/domain"
)

// Configured is the result of a change of configuration.
type Configured struct {
	Shop     domain.Shop
	Changes  []domain.Change
	Warnings domain.Problems
	// toAsk are the recipients whom the shop lists for the first time, and who have to confirm.
	toAsk []string
}

// Edit returns the configuration that is wanted, given a clone of the current
// one, whose id is empty if the shop does not exist. It may be called again.
type Edit func(current domain.Shop) (domain.Shop, error)

// errOvertaken means that someone else's change came between reading and saving.
var errOvertaken = domain.Errorf(domain.Conflict, "the shop is being changed by someone else; try again")

// Apply makes a shop match a file. Undoing what was changed elsewhere takes overwrite.
func (h *Hub) Apply(ctx context.Context, file domain.Shop, by domain.Actor, overwrite bool) (Configured, error) {
	var left domain.LeftOut
	return h.configure(ctx, file.ID, by, func(current domain.Shop) (wanted domain.Shop, err error) {
		wanted, left = h.withLeftOut(current, file)
		var undone []string
		for _, change := range current.ChangesTo(current.Reconfigured(wanted, h.now())) {
			if slices.Contains(current.State.Edited, change.Target()) {
				undone = append(undone, change.Target())
			}
		}
		if len(undone) > 0 && !overwrite {
			return wanted, domain.Errorf(domain.Conflict,
				"this would undo edits made in the console or API to: %s. Start from `notify export %s`, or pass --overwrite",
				strings.Join(undone, ", "), wanted.ID)
		}
		return wanted, nil
	}, func(shop *domain.Shop) error {
		shop.State.LeaveOut(left)
		return nil
	})
}

// Configure changes a shop, all or nothing. Mistakes come back as domain.Problems.
func (h *Hub) Configure(ctx context.Context, shopID string, by domain.Actor, edit Edit) (Configured, error) {
	return h.configure(ctx, shopID, by, edit, func(*domain.Shop) error { return nil })
}

// configure also lets amend set the state that goes with the change.
func (h *Hub) configure(ctx context.Context, shopID string, by domain.Actor, edit Edit, amend func(*domain.Shop) error) (Configured, error) {
	const tries = 5
	for range tries {
		result, err := h.tryConfigure(ctx, shopID, by, edit, amend)
		if !errors.Is(err, errOvertaken) {
			return result, err
		}
	}
	return Configured{}, errOvertaken
}

// tryConfigure checks outside the transaction, because compiling rules can take a while.
func (h *Hub) tryConfigure(ctx context.Context, shopID string, by domain.Actor, edit Edit, amend func(*domain.Shop) error) (Configured, error) {
	seen, err := shopOrNone(h.store.View(ctx, shopID))
	if err != nil {
		return Configured{}, err
	}
	wanted, err := edit(seen.Clone())
	if err != nil {
		return Configured{}, err
	}
	wanted.ID = shopID
	draft := seen.Reconfigured(wanted, h.now())
	if err := amend(&draft); err != nil {
		return Configured{}, err
	}
	problems, warnings := h.CheckChange(seen, draft)
	if len(problems) > 0 {
		return Configured{}, problems
	}
	book := h.compile(&draft)

	result := Configured{Warnings: warnings}
	err = h.writeAdmitted(ctx, shopID, func(tx Tx) error {
		old, err := shopOrNone(tx)
		if err != nil {
			return err
		}
		if old.State.Version != seen.State.Version {
			return errOvertaken
		}
		next := old.Reconfigured(wanted, tx.Now())
		if err := amend(&next); err != nil {
			return err
		}
		result.Changes = old.ChangesTo(next)
		if result.toAsk, err = h.settleConsents(tx, old, &next, by); err != nil {
			return err
		}
		result.Shop, err = h.saveConfiguration(tx, old, next, result.Changes, book, by)
		return err
	})
	if err != nil {
		return Configured{}, err
	}
	h.ruleSet(&result.Shop) // or routing would compile it, with every other write waiting
	return result, nil
}

func shopOrNone(view View) (domain.Shop, error) {
	shop, err := view.Shop()
	if domain.CodeOf(err) == domain.NotFound {
		return domain.Shop{}, nil
	}
	if err != nil {
		return domain.Shop{}, err
	}
	return *shop, nil
}

func (h *Hub) saveConfiguration(tx Tx, old, next domain.Shop, changes []domain.Change, book *ruleSet, by domain.Actor) (domain.Shop, error) {
	if len(changes) > 0 {
		next.State.Version++
	}
	next.State.Edited = editedParts(old.State.Edited, changes, by)
	for i := range next.Sources {
		h.follow(&next.Sources[i], book, tx.Now())
	}
	ruleEntries, err := versionRules(tx, next, changes)
	if err != nil {
		return next, err
	}
	tx.SaveShop(next)
	if err := h.settleOwners(tx, old, next, by); err != nil {
		return next, err
	}

	var trace domain.EntryID
	if len(changes) > 0 {
		trace = tx.Append(domain.Entry{By: by, Fact: domain.ShopChanged{Version: next.State.Version, Changes: changes}}, nil)
	}
	for _, fact := range ruleEntries {
		var payload *domain.Payload
		if rule := next.Rule(fact.Rule); rule != nil {
			payload = &domain.Payload{Rule: rule}
		}
		tx.Append(domain.Entry{By: by, Trace: trace, Subject: domain.RuleSubject(fact.Rule), Fact: fact}, payload)
	}
	for _, source := range next.Sources {
		if before := old.Source(source.ID); source.State.InstallStatus != "" && (before == nil || !before.State.InstallStatusSince.Equal(source.State.InstallStatusSince)) {
			tx.Append(domain.Entry{By: by, Trace: trace, Fact: domain.InstallStatusChanged{Source: source.ID, InstallStatus: source.State.InstallStatus}}, nil)
			tx.Wake(sourceQueueName(source.ID))
		}
	}
	for _, change := range changes {
		wakeChanged(tx, old, next, change, by)
	}
	h.scheduleUpkeep(tx, &next, book)
	return next, settleInstallations(tx, old, next, domain.Entry{By: by, Trace: trace})
}

func editedParts(edited []string, changes []domain.Change, by domain.Actor) []string {
	if by.Via == domain.ViaCommandLine {
		return nil
	}
	// What Notify itself fills in is no edit that a file could undo.
	if by == (domain.Actor{}) {
		return edited
	}
	edited = slices.Clone(edited)
	for _, change := range changes {
		edited = append(edited, change.Target())
	}
	slices.Sort(edited)
	return slices.Compact(edited)
}

// versionRules numbers the changed rules in next. A rule that returns continues where it left off.
func versionRules(view View, next domain.Shop, changes []domain.Change) ([]domain.RuleChanged, error) {
	var facts []domain.RuleChanged
	for _, change := range changes {
		if change.Part != domain.PartRule {
			continue
		}
		latest, err := view.Entries(EntryFilter{
			Page: Page{Newest: true, Limit: 1}, Types: typesOf(domain.RuleChanged{}), Subject: domain.RuleSubject(change.ID),
		})
		if err != nil {
			return nil, err
		}
		version := 1
		for _, entry := range latest {
			if previous, ok := entry.Fact.(domain.RuleChanged); ok {
				version = previous.Version + 1
			}
		}
		if rule := next.Rule(change.ID); rule != nil {
			rule.State.Version = version
		}
		facts = append(facts, domain.RuleChanged{RuleVersion: domain.RuleVersion{Rule: change.ID, Version: version}, Action: change.Action})
	}
	return facts, nil
}

// wakeChanged has waiting work look again at whatever the change may have fixed.
func wakeChanged(tx Tx, old, next domain.Shop, change domain.Change, by domain.Actor) {
	switch change.Part {
	case domain.PartSource:
		tx.Wake(sourceQueueName(change.ID))
	case domain.PartDestination:
		before, after := old.Destination(change.ID), next.Destination(change.ID)
		if before != nil && after != nil && before.State.Paused != "" && after.State.Paused == "" {
			tx.Append(domain.Entry{By: by, Fact: domain.DestinationResumed{Destination: change.ID}}, nil)
		}
		tx.Wake(destinationQueueName(change.ID))
	case domain.PartShop:
		if slices.Contains(change.Fields, "timezone") {
			for _, destination := range next.Destinations {
				if destination.QuietHours != (domain.QuietHours{}) {
					tx.Wake(destinationQueueName(destination.ID))
				}
			}
		}
	}
}

// updateShop changes a shop's state, not its configuration.
func updateShop(tx Tx, change func(shop *domain.Shop) error) error {
	stored, err := tx.Shop()
	if err != nil {
		return err
	}
	shop := stored.Clone()
	if err := change(&shop); err != nil {
		return err
	}
	tx.SaveShop(shop)
	return nil
}
