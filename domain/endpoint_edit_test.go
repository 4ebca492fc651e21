package domain_test

import (
	"testing"
	"time"

	"notify/domain"
)

func TestEditsLeaveHalfOfARateLimitToNewMessages(t *testing.T) {
	limits, now := []domain.RateLimit{{Limit: 20, Window: time.Minute}}, time.Date(2026, time.March, 10, 9, 0, 0, 0, time.UTC)
	var state domain.EndpointState
	edits, messages := 0, 0
	for range 30 {
		if state.AskEdit(limits, now).IsZero() {
			edits++
		}
	}
	for range 30 {
		if state.Ask(domain.Candidate{ID: "new"}, limits, now).Progress.Status == domain.InProgress {
			messages++
		}
	}
	if edits != 10 || messages != 10 {
		t.Errorf("%d edits and %d messages went, want 10 of each", edits, messages)
	}
}

func TestAThrottledEditBlocksNewMessagesOnlyIfTheVendorMeansEveryRequest(t *testing.T) {
	now := time.Date(2026, time.March, 10, 9, 0, 0, 0, time.UTC)
	for scope, want := range map[domain.Scope]bool{domain.ScopeUnknown: false, domain.ScopeService: true} {
		var state domain.EndpointState
		state.RecordEdit(domain.Outcome{Disposition: domain.Throttled, Wait: time.Minute, Scope: scope}, now)
		if blocked := state.ReadyAt(nil).After(now); blocked != want {
			t.Errorf("scope %d: blocked is %t", scope, blocked)
		}
	}
}
