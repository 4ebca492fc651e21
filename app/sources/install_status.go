package sources

import (
	"bytes"
	"slices"
	"time"

	"notify/app"
	"notify/domain"
)

// refusalLimit is for how long an add-on's access must be refused before it counts as uninstalled.
const refusalLimit = 30 * domain.Day

// SetStatus suspends, resumes or uninstalls a source, unless a later change is known, and reports whether that is news.
// webhook is the entry that announced it, or zero if it was inferred from the API's answers.
func (t Types) SetStatus(view app.View, change *app.Change, sourceID string, status domain.InstallStatus, at time.Time, webhook domain.EntryID) (bool, error) {
	source := change.Shop.Source(sourceID)
	if source == nil || source.State.InstallStatus == domain.Uninstalled {
		return false, nil
	}
	if at.Before(source.State.InstallStatusSince) && !source.State.InstallStatusIsInFuture(change.Now) {
		return false, nil
	}
	source = change.EditShop().Source(sourceID)
	changed := source.State.InstallStatus != status
	// The time moves even without a change, so that a late suspension cannot undo the approval that followed it.
	source.State.InstallStatus, source.State.InstallStatusSince = status, domain.SourceTime(at)
	source.State.Announced = webhook != 0 || source.State.Announced && !changed
	if changed {
		change.Log(webhook, domain.InstallStatusChanged{Source: sourceID, InstallStatus: status})
	}
	if changed && status != domain.Suspended {
		change.Wake(app.SourceQueue(sourceID))
	}
	if status == domain.Active && webhook != 0 && (changed || source.State.AccessRefused()) {
		change.Enqueue(t.CheckTask(*source, change.Now))
	}
	if status == domain.Uninstalled {
		source.State = domain.SourceState{InstallStatus: status, InstallStatusSince: source.State.InstallStatusSince}
		FollowDepartures(change)
		return true, dismissAdministrators(view, change, sourceID, true, domain.Entry{By: addon, Trace: webhook})
	}
	return changed, nil
}

// RefusesInstallation reports whether a fault is about the add-on's install status, and not about what was asked for.
func RefusesInstallation(fault domain.Fault) bool {
	return fault == domain.FaultSuspended || fault == domain.FaultUninstalled || fault == domain.FaultAccessRefused
}

// InferStatus draws the conclusion from how the API answered a source as it was then: with a fault, or with
// none. It reports whether the source's tasks have to wait, in which case a check will wake them.
func (t Types) InferStatus(view app.View, change *app.Change, tried domain.Source, fault domain.Fault) (wait bool, err error) {
	source := change.Shop.Source(tried.ID)
	if !t.sameInstallation(source, tried) {
		return source != nil && source.State.Bar() != "", nil
	}
	barred := fault == domain.FaultSuspended || fault == domain.FaultAccessRefused
	if barred && source.State.Bar() == "" {
		change.Enqueue(t.CheckTask(*source, change.Now.Add(QuickRetry)))
	}
	if refused := fault == domain.FaultAccessRefused; refused != source.State.AccessRefused() {
		setAccessRefused(change, source.ID, refused)
	}
	status := domain.Active
	switch fault {
	case domain.FaultAccessRefused:
		return true, nil
	case domain.FaultSuspended:
		status = domain.Suspended
	case domain.FaultUninstalled:
		status = domain.Uninstalled
	}
	if source.State.InstallStatus != status {
		// It is dated no later than what was known, so that any webhook still on its way counts.
		_, err = t.SetStatus(view, change, tried.ID, status, source.State.InstallStatusSince, 0)
	}
	return barred, err
}

// sameInstallation reports whether what the API answered earlier still counts.
// An answer from before a reinstallation, a webhook or a check says nothing about now.
func (t Types) sameInstallation(source *domain.Source, tried domain.Source) bool {
	if source == nil {
		return false
	}
	now, then := source.State, tried.State
	return t.SameAccount(*source, tried) && now.InstallStatus == then.InstallStatus &&
		now.InstallStatusSince.Equal(then.InstallStatusSince) && now.RefusedSince.Equal(then.RefusedSince)
}

// setAccessRefused keeps the credentials, but shuts the add-on's administrators out for as long as they are refused.
func setAccessRefused(change *app.Change, sourceID string, refused bool) {
	state := &change.EditShop().Source(sourceID).State
	state.RefusedSince, state.Problem = time.Time{}, nil
	if refused {
		state.RefusedSince, state.Problem = change.Now, &domain.SourceError{Fault: domain.FaultAccessRefused}
	} else {
		change.Wake(app.SourceQueue(sourceID))
	}
	change.Log(0, domain.SourceChecked{Source: sourceID, Problem: state.Problem})
}

// giveUpInstallation drops credentials that have been refused for refusalLimit.
func (t Types) giveUpInstallation(view app.View, change *app.Change, tried domain.Source) (err error) {
	if source := change.Shop.Source(tried.ID); t.sameInstallation(source, tried) && change.Now.Sub(source.State.RefusedSince) >= refusalLimit {
		_, err = t.SetStatus(view, change, tried.ID, domain.Uninstalled, source.State.InstallStatusSince, 0)
	}
	return err
}

// dismissAdministrators ends the links, sessions and tokens that came through an installation, so that the next revives none.
// A stored token that names no issuer ends too if the source is known to be installed.
func dismissAdministrators(view app.View, change *app.Change, sourceID string, installed bool, cause domain.Entry) error {
	for _, kind := range []domain.CredentialKind{domain.CredentialLink, domain.CredentialSession, domain.CredentialToken} {
		credentials, err := view.Credentials(kind)
		if err != nil {
			return err
		}
		for _, credential := range credentials {
			if credential.CameThrough(*change.Shop, sourceID) && (installed || credential.Issuer != "") {
				change.EndCredential(credential, cause)
			}
		}
	}
	return nil
}

// EndInstallations dismisses the administrators of each installation that a change of configuration ends.
// It goes by the credentials and not by the install status, which a private token resets.
func EndInstallations(view app.View, change *app.Change, old domain.Shop, cause domain.Entry) error {
	if old.ID == "" {
		return nil
	}
	for _, source := range slices.Concat(old.Sources, change.Shop.Sources) {
		if sameAdministrators(old.Source(source.ID), change.Shop.Source(source.ID)) {
			continue
		}
		if err := dismissAdministrators(view, change, source.ID, source.State.InstallStatus != "", cause); err != nil {
			return err
		}
	}
	return nil
}

// sameAdministrators is false if a source goes or comes, gets the next installation's credentials because the uninstallation
// went unheard, or is no longer refused only because it has other credentials. What comes may find what an earlier version left.
func sameAdministrators(before, after *domain.Source) bool {
	return before != nil && after != nil && before.Type == after.Type && bytes.Equal(before.State.Memory, after.State.Memory) &&
		before.State.AccessRefused() == after.State.AccessRefused()
}
