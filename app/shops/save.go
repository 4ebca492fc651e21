package shops

import (
	"slices"

	"notify/app"
	"notify/app/rules"
	"notify/app/sources"
	"notify/domain"
)

// save checks the next configuration, and makes a change that began on the old one save it.
func (c Configurer) save(view app.View, change *app.Change, next domain.Shop, by domain.Actor) (result Configured, err error) {
	old := *change.Shop
	problems, warnings := c.Validator.CheckChange(old, next)
	if len(problems) > 0 {
		return result, problems
	}
	changes, set := old.ChangesTo(next), c.Validator.Rules.Compile(&next)
	next.State.Edited = editedParts(old.State.Edited, changes, by)
	for i := range next.Sources {
		c.Validator.Sources.NoteUpgrade(&next.Sources[i], old.Source(next.Sources[i].ID), change.Now)
		c.Validator.Sources.Follow(&next.Sources[i], set.Needs[next.Sources[i].ID], change.Now)
	}
	change.ShopID, change.Shop, change.SaveShop = next.ID, &next, true

	cause := domain.Entry{By: by}
	if len(changes) > 0 {
		next.State.Version++
		fact := domain.ShopChanged{Version: next.State.Version, Changes: changes}
		cause.Trace = change.Append(domain.Entry{By: by, Fact: fact}, c.valuesPayload(old, next, changes))
	}
	if err := logRuleVersions(view, change, changes, cause); err != nil {
		return result, err
	}
	logInstallations(change, old, cause)
	effective := slices.DeleteFunc(slices.Clone(changes), domain.Change.IsRename)
	for _, changed := range effective {
		wakeChanged(change, old, changed, by)
	}
	if err := c.Disconnecter.Follow(change, old, cause); err != nil {
		return result, err
	}
	// Saving with no change at all is how an owner has a source checked again.
	if onlyRenames := len(changes) > 0 && len(effective) == 0; !onlyRenames {
		c.Upkeep.schedule(change, set)
	}
	added, err := c.Members.Update(view, change, old, by)
	if err == nil {
		err = sources.EndInstallations(view, change, old, cause)
	}
	return Configured{Shop: next, Changes: changes, Warnings: warnings, added: added}, err
}

// valuesPayload is nil for a new shop, which has no old values, and if only rules have changed.
func (c Configurer) valuesPayload(old, next domain.Shop, changes []domain.Change) *domain.Payload {
	values, types := map[string][]domain.ValueChange{}, c.Validator.Types()
	for _, changed := range changes {
		if changed.Part != domain.PartRule {
			values[changed.Target()] = old.ValuesChanged(next, changed, types)
		}
	}
	if old.ID == "" || len(values) == 0 {
		return nil
	}
	return &domain.Payload{Values: values}
}

// editedParts names what a file would undo: the parts that were changed by other means since one was last applied.
func editedParts(edited []string, changes []domain.Change, by domain.Actor) []string {
	if by.IsOperator() {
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

// logRuleVersions numbers the changed rules. A rule that returns continues where it left off.
func logRuleVersions(view app.View, change *app.Change, changes []domain.Change, cause domain.Entry) error {
	for _, changed := range changes {
		if changed.Part != domain.PartRule {
			continue
		}
		latest, err := view.Entries(rules.Versions(changed.ID, app.Page{Limit: 1}))
		if err != nil {
			return err
		}
		fact := domain.RuleChanged{RuleVersion: domain.RuleVersion{Rule: changed.ID, Version: 1}, Action: changed.Action}
		for _, entry := range latest {
			previous, _ := entry.Fact.(domain.RuleChanged)
			fact.Version = previous.Version + 1
		}
		var payload *domain.Payload
		if rule := change.Shop.Rule(changed.ID); rule != nil {
			rule.State.Version, payload = fact.Version, &domain.Payload{Rule: rule}
		}
		cause.Subject, cause.Fact = domain.RuleSubject(changed.ID), fact
		change.Append(cause, payload)
	}
	return nil
}

// logInstallations logs each install status that the change has set anew.
func logInstallations(change *app.Change, old domain.Shop, cause domain.Entry) {
	for _, source := range change.Shop.Sources {
		before, state := old.Source(source.ID), source.State
		if state.InstallStatus != "" && (before == nil || !before.State.InstallStatusSince.Equal(state.InstallStatusSince)) {
			cause.Fact = domain.InstallStatusChanged{Source: source.ID, InstallStatus: state.InstallStatus}
			change.Append(cause, nil)
			change.Wake(app.SourceQueue(source.ID))
		}
	}
}

// wakeChanged has waiting work look again at whatever the change may have fixed.
func wakeChanged(change *app.Change, old domain.Shop, changed domain.Change, by domain.Actor) {
	switch changed.Part {
	case domain.PartSource:
		change.Wake(app.SourceQueue(changed.ID))
	case domain.PartDestination:
		before, after := old.Destination(changed.ID), change.Shop.Destination(changed.ID)
		if before != nil && after != nil && before.State.Paused != "" && after.State.Paused == "" {
			change.Append(domain.Entry{By: by, Fact: domain.DestinationResumed{Destination: changed.ID}}, nil)
		}
		change.Wake(app.DestinationQueue(changed.ID))
	case domain.PartShop:
		if slices.Contains(changed.Fields, "timezone") {
			for _, destination := range change.Shop.Destinations {
				if destination.HasQuietTimes() {
					change.Wake(app.DestinationQueue(destination.ID))
				}
			}
		}
	}
}
