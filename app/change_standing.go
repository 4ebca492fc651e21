package app

import (
	"time"

	"notify/domain"
)

// refusalLimit is for how long an add-on's access must be refused before it counts as uninstalled.
const refusalLimit = 30 * domain.Day

// changeInstallStatus suspends, resumes or uninstalls a source, unless a later change is known.
// webhook is the entry that announced it, or zero if it was inferred.
func (h *Hub) changeInstallStatus(tx Tx, sourceID string, installStatus domain.InstallStatus, at time.Time, webhook domain.EntryID) (bool, error) {
	stored, err := tx.Shop()
	if err != nil {
		return false, err
	}
	shop := stored.Clone()
	source := shop.Source(sourceID)
	if source == nil || source.State.InstallStatus == domain.Uninstalled {
		return false, nil
	}
	if at.Before(source.State.InstallStatusSince) && !source.State.InstallStatusIsInFuture(tx.Now()) {
		return false, nil
	}
	changed := source.State.InstallStatus != installStatus
	// The time moves even without a change, so that a late suspension cannot undo the approval that followed it.
	source.State.InstallStatus, source.State.InstallStatusSince = installStatus, domain.SourceTime(at)
	source.State.Announced = webhook != 0 || source.State.Announced && !changed
	if installStatus == domain.Uninstalled {
		source.State = domain.SourceState{InstallStatus: installStatus, InstallStatusSince: source.State.InstallStatusSince}
	}
	tx.SaveShop(shop)
	if changed {
		tx.Append(domain.Entry{Trace: webhook, Fact: domain.InstallStatusChanged{Source: sourceID, InstallStatus: installStatus}}, nil)
	}
	if changed && installStatus != domain.Suspended {
		tx.Wake(sourceQueueName(sourceID))
	}
	if installStatus == domain.Active && webhook != 0 && (changed || source.State.AccessRefused()) {
		tx.Enqueue(h.connectTask(*source, domain.SourceJob{Source: sourceID}, tx.Now()))
	}
	if installStatus == domain.Uninstalled {
		return true, dismissAdministrators(tx, shop, sourceID, domain.Entry{By: addon, Trace: webhook})
	}
	return changed, nil
}

// learnInstallStatus draws the conclusion from how the API answered a source as it was then: with a fault, or with
// none. It reports whether the source's tasks have to wait, in which case a check will wake them.
func (h *Hub) learnInstallStatus(tx Tx, tried domain.Source, fault domain.Fault) (wait bool, err error) {
	source, unchanged, err := sourceSince(tx, tried)
	if source == nil || !unchanged {
		return source != nil && source.State.Bar() != "", err
	}
	barred := fault == domain.FaultSuspended || fault == domain.FaultAccessRefused
	if barred && source.State.Bar() == "" {
		tx.Enqueue(h.connectTask(*source, domain.SourceJob{Source: source.ID}, tx.Now().Add(quickRetry)))
	}
	if refused := fault == domain.FaultAccessRefused; refused != source.State.AccessRefused() {
		if err := setAccessRefused(tx, source.ID, refused); err != nil {
			return false, err
		}
	}
	installStatus := domain.Active
	switch fault {
	case domain.FaultAccessRefused:
		return true, nil
	case domain.FaultSuspended:
		installStatus = domain.Suspended
	case domain.FaultUninstalled:
		installStatus = domain.Uninstalled
	}
	if source.State.InstallStatus != installStatus {
		// It is dated no later than what was known, so that any webhook still on its way counts.
		_, err = h.changeInstallStatus(tx, tried.ID, installStatus, source.State.InstallStatusSince, 0)
	}
	return barred, err
}

// sourceSince returns a source as it is now, and whether what the API told it earlier still
// counts. An answer from before a reinstallation, a webhook or a check says nothing about now.
func sourceSince(view View, tried domain.Source) (source *domain.Source, unchanged bool, err error) {
	shop, err := view.Shop()
	if err != nil || shop.Source(tried.ID) == nil {
		return nil, false, err
	}
	source = shop.Source(tried.ID)
	now, then := source.State, tried.State
	return source, source.SameAccount(tried) && now.InstallStatus == then.InstallStatus &&
		now.InstallStatusSince.Equal(then.InstallStatusSince) && now.RefusedSince.Equal(then.RefusedSince), nil
}

// setAccessRefused keeps the credentials, but shuts the add-on's administrators out for as long as they are refused.
func setAccessRefused(tx Tx, sourceID string, refused bool) error {
	return updateShop(tx, func(shop *domain.Shop) error {
		state := &shop.Source(sourceID).State
		state.RefusedSince, state.Problem = time.Time{}, nil
		if refused {
			state.RefusedSince, state.Problem = tx.Now(), &domain.SourceError{Fault: domain.FaultAccessRefused}
		} else {
			tx.Wake(sourceQueueName(sourceID))
		}
		tx.Append(domain.Entry{Fact: domain.SourceChecked{Source: sourceID, Problem: state.Problem}}, nil)
		return nil
	})
}

// giveUpInstallation drops credentials that have been refused for refusalLimit.
func (h *Hub) giveUpInstallation(tx Tx, tried domain.Source) error {
	source, unchanged, err := sourceSince(tx, tried)
	if unchanged && tx.Now().Sub(source.State.RefusedSince) >= refusalLimit {
		_, err = h.changeInstallStatus(tx, tried.ID, domain.Uninstalled, source.State.InstallStatusSince, 0)
	}
	return err
}
