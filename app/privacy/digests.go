package privacy

import (
	"strings"

	"notify/app"
	"notify/domain"
)

// digestFinder finds the messages that a digest's line went into. They are logged under its first member, whoever's that is.
type digestFinder struct {
	view    app.View
	windows map[windowKey]window
}

type windowKey struct {
	trace domain.EntryID
	rule  string
}

// window is the latest that was read under its key. One webhook can open several for a rule.
type window struct {
	closed   domain.EntryID
	messages []domain.Entry
}

// messagesWith gives none while the line's window is open.
func (f *digestFinder) messagesWith(line domain.Entry) ([]domain.Entry, error) {
	member, _ := line.Fact.(domain.DigestGathered)
	key := windowKey{member.Window, member.Rule}
	if known, read := f.windows[key]; read && (known.closed == 0 || line.ID < known.closed) {
		return known.messages, nil
	}
	var found window
	deliveries := map[domain.EntryID]bool{}
	types := domain.TypesOf(domain.DigestClosed{}, domain.DeliveryQueued{}, domain.DeliveryReleased{}, domain.DeliveriesPlanned{})
	for entry, err := range app.Entries(f.view, app.EntryFilter{Trace: member.Window, Types: types}) {
		if err != nil {
			return nil, err
		}
		written := false
		switch fact := entry.Fact.(type) {
		case domain.DigestClosed:
			if fact.Rule == member.Rule && entry.ID > line.ID && found.closed == 0 {
				found.closed = entry.ID
			}
		case domain.DeliveryQueued:
			deliveries[entry.ID] = fact.IsDigest() && fact.Rule().Rule == member.Rule
			written = deliveries[entry.ID] && fact.Hold != domain.HoldDigest
		case domain.DeliveryReleased:
			written = deliveries[fact.Queued]
		case domain.DeliveriesPlanned:
			written = fact.Thread == "digest/"+member.Rule
		}
		if written && found.closed != 0 {
			found.messages = append(found.messages, entry)
		}
	}
	if f.windows == nil {
		f.windows = map[windowKey]window{}
	}
	f.windows[key] = found
	return found.messages, nil
}

// isDigestPlan counts the parts of the thread, as DeliverySpec.IsDigest does. It is true of a list's plan too.
func isDigestPlan(plan domain.DeliveriesPlanned) bool { return strings.Count(plan.Thread, "/") == 1 }
