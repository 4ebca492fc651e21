package shoptet

import (
	"context"
	"maps"
	"slices"
)

// forgetTopics drops those that are about to be removed, or all.
func (s *session) forgetTopics(ctx context.Context, wanted []string, all bool) error {
	if all {
		wanted = nil
	}
	kept, changed := s.memory.Topics.Among(wanted)
	if !changed {
		return nil
	}
	return s.remember(ctx, func(m *memory) { m.Topics = kept })
}

func (s *session) rememberTopics(ctx context.Context, wanted []string, refused refusals) error {
	next, changed := s.memory.Topics.Noting(wanted, slices.Collect(maps.Keys(refused)), s.now())
	if !changed {
		return nil
	}
	return s.remember(ctx, func(m *memory) { m.Topics = next })
}
