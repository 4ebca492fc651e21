package domain_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"notify/domain"
)

func TestPacingKeepsEveryWindowAndWastesNoTime(t *testing.T) {
	limits := []domain.RateLimit{{Limit: 5, Window: 2 * time.Second}, {Limit: 30, Window: time.Minute}}
	random := rand.New(rand.NewPCG(3, 4))
	now := time.Date(2026, time.March, 10, 9, 0, 0, 0, time.UTC)
	var endpoint domain.EndpointState
	var sent []time.Time
	full := func(at time.Time) bool {
		for _, limit := range limits {
			if len(sent) >= limit.Limit && at.Sub(sent[len(sent)-limit.Limit]) < limit.Window {
				return true
			}
		}
		return false
	}
	for range 2000 {
		now = now.Add(time.Duration(random.ExpFloat64() * float64(random.IntN(4)) * float64(time.Second)))
		if ready := endpoint.ReadyAt(limits); ready.After(now) {
			if now = ready; !full(now.Add(-time.Nanosecond)) {
				t.Fatalf("send %d waited longer than it had to", len(sent))
			}
		}
		if full(now) {
			t.Fatalf("send %d breaks a rate limit", len(sent))
		}
		endpoint.Take(limits, now)
		if sent = append(sent, now); len(endpoint.Sends) > 30 {
			t.Fatalf("%d sends are remembered", len(endpoint.Sends))
		}
	}
}

func TestAWaitIsNeverLongerThanADay(t *testing.T) {
	now := time.Date(2026, time.March, 10, 9, 0, 0, 0, time.UTC)
	for _, disposition := range []domain.Disposition{domain.Retry, domain.Throttled} {
		outcome := domain.Outcome{Disposition: disposition, Wait: 1000 * time.Hour}
		outcome.Scope = domain.ScopeMessage
		progress := new(domain.EndpointState).Record(domain.Candidate{Joined: now}, outcome, domain.RetryDelays{time.Minute}, now).Progress
		if wait := progress.NextAt.Sub(now); wait != 24*time.Hour {
			t.Errorf("%s waits %s", disposition, wait)
		}
	}
}
