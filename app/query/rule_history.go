package query

import (
	"context"

	"notify/app"
	"notify/app/rules"
	"notify/domain"
)

// PastRule is one version of a rule.
type PastRule struct {
	Entry domain.Entry
	domain.RuleChanged
	// Was is nil for a removal.
	Was *domain.Rule
}

// RuleHistory lists a rule's versions, newest first, also after its removal.
func (l Log) RuleHistory(ctx context.Context, shopID, ruleID string, page app.Page) (Listing[PastRule], error) {
	view := l.Store.View(ctx, shopID)
	found, err := view.Entries(rules.Versions(ruleID, page))
	history := Listing[PastRule]{Items: make([]PastRule, len(found)), Next: nextAfter(found, page, entryPosition, 0)}
	for i := 0; i < len(found) && err == nil; i++ {
		history.Items[i], err = pastRule(view, found[i])
	}
	return history, err
}

func pastRule(view app.View, entry domain.Entry) (PastRule, error) {
	fact, _ := entry.Fact.(domain.RuleChanged)
	payload, err := view.Payload(entry.ID)
	if domain.CodeOf(err) == domain.NotFound {
		err = nil
	}
	return PastRule{Entry: entry, RuleChanged: fact, Was: payload.Rule}, err
}
