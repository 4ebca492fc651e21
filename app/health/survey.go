package health

import (
	"context"
	"slices"
	"sync"
	"time"

	"notify/domain"
)

// lastingKinds begin and end only with an entry that is watched, so a check's finding of one holds until the next is asked for.
// Any other kind can end by time, or by an order that goes its usual way.
var lastingKinds = []domain.ConcernKind{
	domain.ConcernSuspended, domain.ConcernNoRules, domain.ConcernBrokenRule, domain.ConcernNoSource, domain.ConcernSourceOff, domain.ConcernSource,
	domain.ConcernUnreadable, domain.ConcernDestinationOff, domain.ConcernPaused, domain.ConcernUnconfirmed, domain.ConcernUnsubscribed,
	domain.ConcernDeadLetters, domain.ConcernSkipped,
}

// Survey gives the same kinds as Concerns, for many shops at once. It takes a shop's latest check
// where that must still hold, and works the others out. Several goroutines may share it.
type Survey struct {
	monitor Monitor
	now     time.Time
	checked map[string][]domain.ConcernKind
	// down has, by its pool's name, whether a server that shops share has an outage.
	down sync.Map
}

// Survey begins one, which is good for the moment.
func (m Monitor) Survey(ctx context.Context) (*Survey, error) {
	now := m.Store.Now()
	checked, err := m.Store.CurrentChecks(ctx, checkQueue.Name)
	if err != nil {
		return nil, err
	}
	// Work that has waited for long is a concern that no entry announces.
	waiting, err := m.Store.ShopsWaitingSince(ctx, time.Time{}, now.Add(-patience))
	for _, id := range waiting {
		delete(checked, id)
	}
	return &Survey{monitor: m, now: now, checked: checked}, err
}

// Kinds returns those of a shop's concerns, sorted. It is told how many messages the shop has used this month.
func (s *Survey) Kinds(ctx context.Context, shop *domain.Shop, used int) ([]domain.ConcernKind, error) {
	nearQuota := shop.State.Quota > 0 && used >= domain.QuotaWarningAt(shop.State.Quota)
	if kinds, checked := s.checked[shop.ID]; checked && !nearQuota && s.stillHolds(ctx, shop, kinds) {
		return kinds, nil
	}
	concerns, err := s.monitor.Concerns(ctx, shop)
	return KindsOf(concerns), err
}

// stillHolds is false wherever a concern may have come or gone without asking for a check.
func (s *Survey) stillHolds(ctx context.Context, shop *domain.Shop, kinds []domain.ConcernKind) bool {
	passing := func(kind domain.ConcernKind) bool { return !slices.Contains(lastingKinds, kind) }
	twoSecrets := func(source domain.Source) bool { return s.now.Before(source.State.Retired.Until) }
	serverDown := func(to domain.Destination) bool { return s.sharedServerDown(ctx, to) }
	return !slices.ContainsFunc(kinds, passing) && !slices.ContainsFunc(shop.Sources, twoSecrets) && !slices.ContainsFunc(shop.Destinations, serverDown)
}

// sharedServerDown is also true if that cannot be read, and leaves the failure for the shop's assessment to meet.
func (s *Survey) sharedServerDown(ctx context.Context, to domain.Destination) bool {
	traits := s.monitor.Channels.Traits(to)
	if traits.Pool.Name == "" {
		return false
	}
	down, known := s.down.Load(traits.Pool.Name)
	if !known {
		shared, err := s.monitor.Endpoints.Health(ctx, traits)
		down = err != nil || shared.Outage.Active(s.now)
		s.down.Store(traits.Pool.Name, down)
	}
	return down == true
}

// KindsOf returns the kinds of some concerns, sorted and each once.
func KindsOf(concerns []domain.Concern) (kinds []domain.ConcernKind) {
	for _, concern := range concerns {
		kinds = append(kinds, concern.Kind)
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}
