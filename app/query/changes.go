package query

import (
	"context"

	"notify/app"
	"notify/app/rules"
	"notify/domain"
)

// detailedRules is how many rules of one entry are shown with their values, since each costs several reads.
const detailedRules = 20

// Act is something that somebody did to a shop's configuration or access.
type Act struct {
	domain.Entry
	// Changes are those of a new configuration.
	Changes []ShownChange
}

// ShownChange is a change with its values. It has none if they were erased or never stored.
type ShownChange struct {
	domain.Change
	Values []domain.ValueChange `json:"values,omitempty"`
}

// ListChanges reads one page of who changed what. What people did to messages is left to those messages' traces.
func (l Log) ListChanges(ctx context.Context, shopID string, page app.Page) (Listing[Act], error) {
	view := l.Store.View(ctx, shopID)
	found, err := view.Entries(app.EntryFilter{Page: page, Changes: true})
	acts := Listing[Act]{Items: make([]Act, len(found)), Next: nextAfter(found, page, entryPosition, 0)}
	for i := 0; i < len(found) && err == nil; i++ {
		acts.Items[i].Entry = found[i]
		if fact, configured := found[i].Fact.(domain.ShopChanged); configured {
			acts.Items[i].Changes, err = shownChanges(view, found[i].ID, fact.Changes)
		}
	}
	return acts, err
}

func shownChanges(view app.View, entry domain.EntryID, changes []domain.Change) (shown []ShownChange, err error) {
	payload, err := view.Payload(entry)
	if err != nil && domain.CodeOf(err) != domain.NotFound {
		return nil, err
	}
	ruleCount := 0
	for _, change := range changes {
		values := payload.Values[change.Target()]
		if change.Part == domain.PartRule && ruleCount < detailedRules {
			ruleCount++
			if values, err = ruleValues(view, entry, change); err != nil {
				return nil, err
			}
		}
		shown = append(shown, ShownChange{Change: change, Values: values})
	}
	return shown, nil
}

// ruleValues compares the rule's versions on either side of the entry.
func ruleValues(view app.View, entry domain.EntryID, change domain.Change) ([]domain.ValueChange, error) {
	before, after := rules.Versions(change.ID, app.Page{Before: entry, Limit: 1}), rules.Versions(change.ID, app.Page{After: entry, Limit: 1})
	after.Newest = false
	var versions [2]PastRule
	for i, filter := range []app.EntryFilter{before, after} {
		found, err := view.Entries(filter)
		if err == nil && len(found) > 0 {
			versions[i], err = pastRule(view, found[0])
		}
		if err != nil {
			return nil, err
		}
	}
	old, next := versions[0].Was, versions[1].Was
	if change.Action == domain.Changed && (old == nil || next == nil) {
		return nil, nil
	}
	return domain.RuleValuesChanged(old, next), nil
}
