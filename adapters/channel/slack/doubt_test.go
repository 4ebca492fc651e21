package slack

import (
	"testing"

	"notify/adapters/outbound"
	"notify/domain"
)

func TestAProxysPageIsNeitherSuccessNorRefusal(t *testing.T) {
	for _, status := range []int{200, 400, 403, 404} {
		if outcome := classify("", outbound.Reply{Status: status, Body: []byte("\n<!DOCTYPE html>")}); outcome.Disposition != domain.Retry {
			t.Errorf("outcome = %+v", outcome)
		}
	}
}
