package sources

import (
	"context"
	"encoding/json"
	"time"

	"notify/app"
	"notify/domain"
)

// disconnectLimit is how long a removed source's credentials are kept for removing its webhooks.
const disconnectLimit = 7 * domain.Day

// Sealer encrypts what a command must not hold in clear.
type Sealer interface {
	Seal(plain []byte) []byte
	Unseal(sealed []byte) ([]byte, error)
}

// Disconnecter takes back the webhooks that were registered for a source that has been removed.
type Disconnecter struct {
	Keys      Sealer
	Types     Types
	PublicURL string
}

// Follow queues that for each source with an API that a change of configuration removes, or points at another shop.
// Call it before the remaining sources' checks are queued.
func (d Disconnecter) Follow(change *app.Change, old domain.Shop, cause domain.Entry) error {
	for _, source := range old.Sources {
		if !d.Types.HasAPI(source) || d.stays(source, change.Shop.Source(source.ID)) || source.State.InstallStatus == domain.Uninstalled {
			continue
		}
		cmd := domain.DisconnectSource{Trace: cause.Trace, Via: cause.By.Via, Since: change.Now}
		if err := d.seal(&cmd, source); err != nil {
			return err
		}
		// The lane lets a check that is under way finish registering first. A source that
		// is only renamed must instead not be checked before, or it would find a stranger's webhooks.
		lane := UpkeepLane(source.ID)
		for _, successor := range change.Shop.Sources {
			if old.Source(successor.ID) == nil && d.Types.SameAccount(successor, source) {
				lane = UpkeepLane(successor.ID)
			}
		}
		change.Enqueue(domain.Task{Command: cmd, Queue: d.Types.Queue(source), Lane: lane})
	}
	return nil
}

// stays reports whether next, which may be nil, will look after the webhooks that were registered for old.
func (d Disconnecter) stays(old domain.Source, next *domain.Source) bool {
	return next != nil && next.Type == old.Type && d.Types.HasAPI(*next) && d.Types[old.Type].Describe().SameAddress(old.Settings, next.Settings)
}

func (d Disconnecter) seal(cmd *domain.DisconnectSource, source domain.Source) error {
	plain, err := json.Marshal(source)
	cmd.Sealed = d.Keys.Seal(plain)
	return err
}

// Disconnect removes the webhooks, and tries again for as long as the API may only be down.
func (d Disconnecter) Disconnect(ctx context.Context, task app.Task, cmd domain.DisconnectSource) (*app.Change, error) {
	var source domain.Source
	plain, err := d.Keys.Unseal(cmd.Sealed)
	if err == nil {
		err = json.Unmarshal(plain, &source)
	}
	if err != nil {
		return nil, err
	}
	id, session := source.ID, Detached(task.ShopID, source)
	remote, known := d.Types.Remote(source)
	if back := task.Shop.Source(id); !known || back != nil && d.Types.SameAccount(*back, source) {
		return task.Change(), nil // it was added again, and the webhooks are its own
	}
	ctx, cancel := context.WithTimeout(ctx, app.CallTimeout)
	defer cancel()
	problem, err := app.CallOnce(task, func() (*domain.SourceError, error) {
		return ProblemIn(remote.Disconnect(ctx, session, WebhookURL(d.PublicURL, task.ShopID, id)))
	})
	if err != nil {
		return nil, err
	}
	change := task.Change()
	if problem != nil && worthRetrying(problem.Fault, cmd, change.Now) {
		due := domain.Later(problem.Until, change.Now.Add(app.Backoff(QuickRetry, time.Hour, cmd.Failures)))
		cmd.Failures++
		err := d.seal(&cmd, session.Source())
		change.Next = app.Next{Command: cmd, Due: due, YieldLane: true, Failed: true}
		return change, err
	}
	change.Append(domain.Entry{Trace: cmd.Trace, By: domain.Actor{Via: cmd.Via}, Fact: domain.SourceDisconnected{Source: id, Problem: problem}}, nil)
	// Another source may stand for the same e-shop by now, and have been kept from registering or have lost its webhooks.
	for _, other := range change.Shop.Sources {
		if other.Type == source.Type {
			change.Enqueue(d.Types.CheckTask(other, change.Now))
		}
	}
	return change, nil
}

// worthRetrying believes a refusal once it has been repeated.
func worthRetrying(fault domain.Fault, cmd domain.DisconnectSource, now time.Time) bool {
	const refusals = 5
	switch fault {
	case domain.FaultUninstalled:
		return false
	case domain.FaultTokenRefused, domain.FaultMissingRight:
		return cmd.Failures < refusals
	}
	return now.Sub(cmd.Since) < disconnectLimit
}
