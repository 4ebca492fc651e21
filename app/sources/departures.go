package sources

import (
	"cmp"
	"time"

	"notify/app"
	"notify/domain"
)

// FollowDepartures starts the wait after which an uninstalled source's data is erased, and calls it off for one that is back.
// A source that was uninstalled before Notify kept this time waits from now.
func FollowDepartures(change *app.Change) {
	for _, source := range change.Shop.Sources {
		departure, departed := change.Shop.State.Departures[source.ID]
		switch uninstalled := source.State.InstallStatus == domain.Uninstalled; {
		case uninstalled && !departed:
			left := domain.Instance{Type: source.Type, Name: cmp.Or(source.State.Instance, change.Shop.State.FirstInstances[source.ID].Name)}
			change.EditShop().State.SetDeparture(source.ID, domain.Departure{Instance: left, Due: change.Now.Add(domain.KeptAfterUninstall)})
		case departed && departure.IsOver(&source):
			change.EditShop().State.SetDeparture(source.ID, domain.Departure{})
		}
	}
	for id, departure := range change.Shop.State.Departures {
		if !departure.Done {
			change.Enqueue(DepartureTask(domain.Erase{Source: id}, departure.Due))
		}
	}
}

// DepartureTask erases what came through an uninstalled source. It looks at the shop first, so a reinstallation need not find it.
func DepartureTask(cmd domain.Erase, due time.Time) domain.Task {
	cmd.Scope = domain.EraseUninstalled
	name := "uninstalled/" + cmd.Source
	return domain.Task{Command: cmd, Queue: app.TimerQueue, Lane: name, Key: name, Due: due, Fixed: true}
}
