package shops

import (
	"fmt"
	"slices"

	"notify/domain"
)

// unusedSettings warns of the parts of a rule that none of its destinations would heed.
func (v Validator) unusedSettings(shop *domain.Shop, rule domain.Rule) (warnings domain.Problems) {
	var types []string
	forPeople := false
	for _, id := range rule.To {
		if destination := shop.Destination(id); destination != nil {
			types = append(types, destination.Type)
			forPeople = forPeople || !v.Channels.IsMachine(shop, id)
		}
	}
	if len(types) == 0 {
		return nil
	}
	if !forPeople && !rule.Message.IsEmpty() {
		warnings.Add("message", "edit.message_unused", rule.ID)
	}
	if forPeople && rule.Message.Title == domain.NoPart {
		warnings.Add("message.title", "layout.title_needed", rule.ID)
	}
	if !forPeople && rule.Digest > 0 {
		warnings.Add("digest", "edit.digest_unused", rule.ID)
	}
	for i, mention := range rule.Mentions {
		if !slices.Contains(types, mention.Channel) {
			warnings.Add(fmt.Sprintf("mentions[%d]", i), "edit.mention_unused", rule.ID, mention.ID, domain.Because("type."+mention.Channel))
		}
	}
	return warnings
}
