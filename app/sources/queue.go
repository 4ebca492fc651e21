package sources

import (
	"time"

	"notify/app"
	"notify/domain"
)

// Queue is where a source's API calls wait for their turn.
func (t Types) Queue(source domain.Source) domain.Queue {
	if remote, ok := t.Remote(source); ok {
		return domain.Queue{Name: app.SourceQueue(source.ID), Width: remote.Connections(), Pool: remote.Pool().Name}
	}
	return app.LocalQueue
}

// Pools lists the connections that shops share.
func (t Types) Pools() []domain.Pool {
	var pools []domain.Pool
	for _, source := range t {
		if remote, ok := source.(RemoteSource); ok {
			pools = append(pools, remote.Pool())
		}
	}
	return pools
}

// UpkeepLane is busy from the start of a check to the end of its catching up, also while the API makes them wait.
func UpkeepLane(sourceID string) string { return "upkeep/" + sourceID }

// CheckTask asks for a full check of a source.
func (t Types) CheckTask(source domain.Source, due time.Time) domain.Task {
	return t.checkTask(source, domain.CheckSource{Source: source.ID}, due)
}

// checkTask gives a routine check a key of its own, or a full one that is asked for would merge with it and be lost.
func (t Types) checkTask(source domain.Source, check domain.CheckSource, due time.Time) domain.Task {
	key := "connect/"
	if check.Routine {
		key = "watch/"
	}
	return domain.Task{Command: check, Queue: t.Queue(source), Lane: UpkeepLane(source.ID), Key: key + source.ID, Due: due}
}

// catchUpTask gives way to live webhooks.
func (t Types) catchUpTask(source domain.Source, due time.Time) domain.Task {
	return domain.Task{
		Command: domain.CatchUp{Source: source.ID}, Queue: t.Queue(source), Lane: UpkeepLane(source.ID),
		Key: "catch-up/" + source.ID, Due: due, Priority: domain.Bulk,
	}
}
