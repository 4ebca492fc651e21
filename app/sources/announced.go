package sources

import (
	"time"

	"notify/domain"
)

// AnnouncedBefore reports whether all that a signal states came another way first, as with a mass
// event's single twin. Whatever has happened to the entity since has a webhook of its own.
func (i Identifier) AnnouncedBefore(signal domain.Signal, arrived time.Time) (bool, error) {
	holder, occurrences := Identity{Key: i.Key(signal.Entity.ID)}, signal.Occurrences(nil)
	if len(occurrences) == 0 {
		return false, nil
	}
	// A number may have passed to another entity, unless it was looked up after this webhook came.
	lookedSince := false
	if signal.Entity.Kind == domain.KindOrder {
		var err error
		if holder, err = i.Holder(signal.Entity.ID); holder.Known.State == nil || err != nil {
			return false, err
		}
		state := holder.Known.State
		if signal.OnChange && (state.Paid.StatedBy == "" || signal.At.After(state.Paid.SetAt)) {
			return false, nil // it may tell of another payment, or help to tell the next from this one
		}
		occurrences = domain.OrderNews{Signal: signal, Known: state}.Findings().Occurrences
		lookedSince = state.SeenAt.After(arrived) && signal.States(domain.OrderCreated)
	}
	for _, occurrence := range occurrences {
		first, found, err := i.Announced(occurrence, holder.Key)
		if !found || !lookedSince && signal.At.After(first.Occurred) || first.Imported && signal.OnChange {
			return false, err
		}
	}
	return true, nil
}
