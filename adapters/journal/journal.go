// Package journal repeats the log's entries in the operator's structured log, each with its id.
package journal

import (
	"context"
	"log/slog"
	"sync/atomic"

	"notify/domain"
)

const room = 1024

// Journal writes in the background, so that a slow terminal or pipe never holds up a commit.
type Journal struct {
	log     *slog.Logger
	commits chan []domain.Entry
	dropped atomic.Int64
	stopped chan struct{}
}

// Start begins to write.
func Start(log *slog.Logger) *Journal {
	j := &Journal{log: log, commits: make(chan []domain.Entry, room), stopped: make(chan struct{})}
	go func() {
		defer close(j.stopped)
		for entries := range j.commits {
			for _, entry := range entries {
				j.write(entry)
			}
			if dropped := j.dropped.Swap(0); dropped > 0 {
				log.Warn("this output fell behind; `notify log` has what it left out", "entries", dropped)
			}
		}
	}()
	return j
}

// Record takes the entries of one commit.
func (j *Journal) Record(entries []domain.Entry) {
	select {
	case j.commits <- entries:
	default:
		j.dropped.Add(int64(len(entries)))
	}
}

// Stop writes what is left. Nothing may be recorded afterwards.
func (j *Journal) Stop() {
	close(j.commits)
	<-j.stopped
}

func (j *Journal) write(entry domain.Entry) {
	ctx, level := context.Background(), levelOf(entry.Fact)
	if j.log.Enabled(ctx, level) {
		j.log.LogAttrs(ctx, level, entry.Fact.Describe(), slog.String("type", string(entry.Fact.Type())),
			slog.String("shop", entry.Shop), slog.Int64("entry", int64(entry.ID)), slog.Int64("trace", int64(entry.TraceID())))
	}
}

// levelOf gives one line for each message and each change, and a warning for whatever someone should look at.
func levelOf(fact domain.Fact) slog.Level {
	switch fact := fact.(type) {
	case domain.WebhookUnreadable, domain.WebhooksRefused, domain.DetailMissing, domain.DestinationPaused, domain.DeliveryInterrupted:
		return slog.LevelWarn
	case domain.SourceChecked:
		if fact.Problem != nil {
			return slog.LevelWarn
		}
		return slog.LevelInfo
	case domain.SourceDisconnected:
		if fact.Problem != nil {
			return slog.LevelWarn
		}
		return slog.LevelInfo
	case domain.DeliveryAttempted:
		if fact.Status == domain.DeadLetter {
			return slog.LevelWarn
		}
		return slog.LevelInfo
	case domain.WebhookRecovered, domain.DetailDelayed, domain.DestinationResumed, domain.ShopChanged, domain.InstallStatusChanged, domain.DataErased:
		return slog.LevelInfo
	}
	return slog.LevelDebug
}
