package app

import (
	"time"

	"notify/domain"
)

// changeStanding suspends, resumes or uninstalls a source, unless a later change is known.
// webhook is the entry that announced it, or zero if it was inferred.
func (h *Hub) changeStanding(tx Tx, sourceID string, standing domain.Standing, at time.Time, webhook domain.EntryID) (bool, error) {
	stored, err := tx.Shop()
	if err != nil {
		return false, err
	}
	shop := stored.Clone()
	source := shop.Source(sourceID)
	if source == nil || at.Before(source.State.StandingSince) || source.State.Standing == domain.Uninstalled {
		return false, nil
	}
	changed := source.State.Standing != standing
	// The time moves even without a change, so that a late suspension cannot undo the approval that followed it.
	source.State.Standing, source.State.StandingSince = standing, domain.SourceTime(at)
	source.State.Announced = webhook != 0 || source.State.Announced && !changed
	if standing == domain.Uninstalled {
		source.State = domain.SourceState{Standing: standing, StandingSince: source.State.StandingSince}
	}
	tx.SaveShop(shop)
	if changed {
		tx.Append(domain.Entry{Trace: webhook, Fact: domain.SourceStanding{Source: sourceID, Standing: standing}}, nil)
	}
	if changed && standing != domain.Suspended {
		tx.Wake(sourceGateName(sourceID))
	}
	if standing == domain.Uninstalled {
		return true, dismissAdministrators(tx, shop, sourceID, domain.Entry{By: addon, Trace: webhook})
	}
	return changed, nil
}

// learnStanding draws the conclusion from how the API answered a source as it was then:
// with a fault, or with none. It reports whether the source is suspended now.
func (h *Hub) learnStanding(tx Tx, tried domain.Source, fault domain.Fault) (bool, error) {
	standing := domain.Active
	switch fault {
	case domain.FaultSuspended:
		standing = domain.Suspended
	case domain.FaultUninstalled:
		standing = domain.Uninstalled
	}
	shop, err := tx.Shop()
	if err != nil {
		return false, err
	}
	source := shop.Source(tried.ID)
	if source == nil {
		return false, nil
	}
	// An answer from before a reinstallation or a webhook says nothing about now.
	if source.State.Standing != tried.State.Standing || !source.State.StandingSince.Equal(tried.State.StandingSince) {
		return source.State.Standing == domain.Suspended, nil
	}
	if source.State.Standing != standing {
		// It is dated no later than what was known, so that any webhook still on its way counts.
		_, err = h.changeStanding(tx, tried.ID, standing, source.State.StandingSince, 0)
	}
	return standing == domain.Suspended, err
}
