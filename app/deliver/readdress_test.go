package deliver_test

import (
	"fmt"
	"testing"

	"notify/adapters/sandbox/testshop"
	"notify/domain"
)

func TestAMessageFollowsOnlyAFewNewAddressesWithoutUsingAnAttempt(t *testing.T) {
	f := newFixture(t, 1)
	for turn := range 4 {
		url := domain.Secret(fmt.Sprint("https://hooks.slack.com/services/T/B/", turn))
		change := f.send(0, domain.Outcome{
			Disposition: domain.Retry, Fault: domain.FaultServerError, Scope: domain.ScopeMessage, Moved: &domain.Settings{"url": {Text: url}},
		})
		f.commit(change)
		f.queued[0], _ = change.Next.Command.(domain.SendMessage)
		testshop.Equal(t, "whether the address is stored", f.Task().Shop.Destination("sales").Settings.Secret("url") == url, turn < 3)
	}
	testshop.Equal(t, "status", f.delivery(0).Status, domain.Retrying)
	testshop.Equal(t, "attempts", f.delivery(0).Attempts, 1)
}
