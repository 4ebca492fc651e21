package privacy

import (
	"context"
	"strings"

	"notify/app"
	"notify/domain"
)

// coverage returns the payloads that an erasure takes on meeting an entry.
type coverage func(domain.Entry) ([]domain.EntryID, error)

// sweep has a change erase what is covered in the next stretch of the log, and returns the command for the rest.
func (e Eraser) sweep(ctx context.Context, view app.View, change *app.Change, cmd domain.Erase, covered coverage) (rest domain.Erase, more bool, err error) {
	found, err := view.Entries(app.EntryFilter{Page: app.Page{After: cmd.After, Limit: eraseChunk}})
	if err != nil {
		return cmd, false, err
	}
	var doomed []domain.EntryID
	for _, entry := range found {
		taken, err := covered(entry)
		if err != nil {
			return cmd, false, err
		}
		doomed, cmd.After = append(doomed, taken...), entry.ID
	}
	change.Erase, err = e.Store.Unerased(ctx, doomed)
	return cmd, len(found) == eraseChunk, err
}

func everything(entry domain.Entry) ([]domain.EntryID, error) { return []domain.EntryID{entry.ID}, nil }

func allButConfiguration(entry domain.Entry) ([]domain.EntryID, error) {
	if isConfiguration(entry) {
		return nil, nil
	}
	return everything(entry)
}

func isConfiguration(entry domain.Entry) bool {
	switch entry.Fact.(type) {
	case domain.RuleChanged, domain.ShopChanged:
		return true
	}
	return false
}

// ofSource covers what came from one source up to a request. What came after it is still to be announced.
func ofSource(view app.View, sourceID string, request domain.EntryID) coverage {
	digests := digestFinder{view: view}
	return func(entry domain.Entry) (taken []domain.EntryID, err error) {
		if entry.TraceID() > request {
			return nil, nil
		}
		source, err := sourceOf(view, entry)
		if source != sourceID || err != nil {
			return nil, err
		}
		if _, gathered := entry.Fact.(domain.DigestGathered); gathered {
			messages, err := digests.messagesWith(entry)
			for _, message := range messages {
				taken = append(taken, message.ID)
			}
			return append(taken, entry.ID), err
		}
		return everything(entry)
	}
}

// sourceOf is empty for an entry whose payload is not of one source, as a digest's is not.
func sourceOf(view app.View, entry domain.Entry) (string, error) {
	ofThread := func(thread string) string {
		source, _, _ := strings.Cut(thread, "/")
		return source
	}
	switch fact := entry.Fact.(type) {
	case domain.DeliveryQueued:
		if !fact.IsDigest() {
			return ofThread(fact.Thread), nil
		}
	case domain.DeliveriesPlanned:
		if !isDigestPlan(fact) {
			return ofThread(fact.Thread), nil
		}
	case domain.DeliveryReleased:
		queued, err := app.EntryByID(view, fact.Queued)
		if err != nil {
			return "", err
		}
		return sourceOf(view, queued)
	case domain.DigestGathered:
		member, err := app.EntryByID(view, fact.Raised)
		raised, _ := member.Fact.(domain.EventRaised)
		return raised.Source, err
	}
	return entry.Arrival().Source + entry.Snapshot().Source, nil
}
