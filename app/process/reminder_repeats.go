package process

import (
	"maps"
	"slices"

	"notify/app"
	"notify/app/rules"
	"notify/domain"
)

// superseded says why another of the rule's waits stands for this one, if one does. As a rule that is the last.
// Of a parcel's updates in one status it is the first, or a carrier that keeps repeating itself would put the reminder off for ever.
func superseded(view app.View, cmd domain.EvaluateReminder, rule rules.Rule) (why domain.Reason, err error) {
	var own string
	if rule.Trigger.WaitsInStatus {
		if own, err = parcelStatus(view, cmd.Event); err != nil {
			return why, err
		}
	}
	later, err := otherWaits(view, cmd, app.Page{After: cmd.Raised})
	if err != nil || own == "" && len(later) == 0 {
		return why, err
	}
	if own == "" {
		return whyRepeated, nil
	}
	for _, event := range later {
		if status, err := parcelStatus(view, event); status != own || err != nil {
			return whyRepeated, err
		}
	}
	earlier, err := otherWaits(view, cmd, app.Page{Before: cmd.Raised})
	if len(earlier) == 0 || err != nil {
		return why, err
	}
	status, err := parcelStatus(view, earlier[len(earlier)-1])
	if status == own {
		why = whySameStatus
	}
	return why, err
}

// parcelStatus is empty if it is not known.
func parcelStatus(view app.View, event domain.EventRef) (string, error) {
	detail, err := app.StoredDetail(view, event.Detail)
	if detail == nil || detail.Shipment == nil {
		return "", err
	}
	return detail.Shipment.Status, nil
}

// otherWaits returns the same events of the same entity that began a wait of the same rule in a stretch of the log, oldest first.
func otherWaits(view app.View, cmd domain.EvaluateReminder, page app.Page) ([]domain.EventRef, error) {
	// An event without its detail is logged under the entity's id, and an order can get another number.
	subjects := []string{cmd.Subject, cmd.Event.Entity.ID}
	known, err := app.OrderOf(view, cmd.Event)
	if err != nil {
		return nil, err
	}
	if known.State != nil {
		subjects = append(subjects, known.State.Number)
	}
	slices.Sort(subjects)
	found := map[domain.EntryID]domain.EventRef{}
	for _, subject := range slices.Compact(subjects) {
		if subject == "" {
			continue
		}
		for entry, err := range app.Entries(view, app.EntryFilter{Page: page, Subject: subject, Types: domain.TypesOf(domain.EventRaised{})}) {
			if err != nil {
				return nil, err
			}
			raised, _ := entry.Fact.(domain.EventRaised)
			_, waits := waitingVerdict(entry, cmd.Rule)
			same := raised.Source == cmd.Event.Source && raised.Entity.Identity() == cmd.Event.Entity.Identity()
			if waits && same && raised.Event == cmd.Event.Event {
				found[entry.ID] = raised.EventRef
			}
		}
	}
	var events []domain.EventRef
	for _, id := range slices.Sorted(maps.Keys(found)) {
		events = append(events, found[id])
	}
	return events, nil
}
