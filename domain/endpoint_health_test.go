package domain_test

import (
	"testing"
	"time"

	"notify/domain"
)

func TestAMessageThatFailsAloneUsesNoAttemptsWhileAnOutageLasts(t *testing.T) {
	now := time.Date(2026, time.March, 10, 9, 0, 0, 0, time.UTC)
	failure := domain.Outcome{Disposition: domain.Retry, Fault: domain.FaultServerError, Status: 500}
	var endpoint domain.EndpointState
	tries := map[string]domain.Tries{}
	for i, step := range []struct {
		id       string
		outcome  domain.Outcome
		status   domain.DeliveryStatus
		attempts int
	}{
		{"bad", failure, domain.Retrying, 0},
		{"good", domain.Outcome{Disposition: domain.Accepted}, domain.Delivered, 0},
		{"bad", failure, domain.Retrying, 1},
		{"second", failure, domain.Retrying, 0},
		{"third", failure, domain.Held, 0},
		{"bad", failure, domain.Held, 1},
		{"bad", failure, domain.Held, 1},
		{"second", domain.Outcome{Disposition: domain.Accepted}, domain.Delivered, 0},
		{"bad", failure, domain.Retrying, 2},
		{"bad", failure, domain.DeadLetter, 2},
	} {
		message := domain.Candidate{ID: step.id, Joined: now, Tries: tries[step.id]}
		ruling := endpoint.Record(message, step.outcome, domain.RetryDelays{time.Minute, time.Minute}, now)
		if tries[step.id] = ruling.Tries; ruling.Progress.Status != step.status || ruling.Tries.Attempts != step.attempts {
			t.Fatalf("step %d: %+v", i, ruling)
		}
	}
}

func TestADestinationThatTimedOutIsGivenLongerForADay(t *testing.T) {
	var endpoint domain.EndpointState
	now := time.Date(2026, time.March, 10, 9, 0, 0, 0, time.UTC)
	message, delays := domain.Candidate{ID: "1", Joined: now}, domain.RetryDelays{time.Minute}
	if endpoint.Ask(message, nil, now).Slow {
		t.Error("it is slow before any attempt")
	}
	endpoint.Record(message, domain.Outcome{Disposition: domain.Retry, Fault: domain.FaultTimeout}, delays, now)
	endpoint.Record(message, domain.Outcome{Disposition: domain.Accepted}, delays, now.Add(time.Minute))
	if !endpoint.Ask(domain.Candidate{ID: "2"}, nil, now.Add(time.Hour)).Slow {
		t.Error("the next message does not get longer")
	}
	if endpoint.Ask(domain.Candidate{ID: "3"}, nil, now.Add(domain.Day)).Slow {
		t.Error("it is still slow after a day")
	}
}
