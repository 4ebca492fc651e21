package shoptet

import (
	"context"
	"slices"
	"time"

	"notify/app/sources"
)

// topicsState is what Connect last left registered. It tells a registration that has vanished from one that is newly needed.
type topicsState struct {
	Names []string `json:"names,omitempty"`
	// Seen is when, to within seenWithin.
	Seen time.Time `json:"seen,omitzero"`
}

// seenWithin spares a write for each of many checks in a row.
const seenWithin = time.Hour

func (t topicsState) among(topics []string) []string {
	return slices.DeleteFunc(slices.Clone(topics), func(topic string) bool { return !slices.Contains(t.Names, topic) })
}

// forgetTopics drops those that are about to be removed, or all.
func (s *session) forgetTopics(ctx context.Context, unneeded []registration, all bool) error {
	var kept []string
	if !all {
		kept = without(s.memory.Topics.Names, unneeded)
	}
	if len(kept) == len(s.memory.Topics.Names) {
		return nil
	}
	return s.remember(ctx, func(m *memory) { m.Topics.Names = kept })
}

func (s *session) rememberTopics(ctx context.Context, plan sources.Plan, refused refusals) error {
	wanted, _ := planTopics(plan.Events)
	names := slices.DeleteFunc(slices.Sorted(slices.Values(wanted)), func(topic string) bool {
		_, failed := refused[topic]
		return failed
	})
	known, now := s.memory.Topics, s.now()
	if slices.Equal(names, known.Names) && (len(names) == 0 || now.Sub(known.Seen).Abs() < seenWithin) {
		return nil
	}
	return s.remember(ctx, func(m *memory) { m.Topics = topicsState{Names: names, Seen: now} })
}
