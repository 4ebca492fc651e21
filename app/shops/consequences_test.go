package shops_test

import (
	"testing"

	"notify/adapters/sandbox/testshop"
	"notify/app"
	"notify/domain"
)

func TestAChangeSaysWhatItWouldStopOrErase(t *testing.T) {
	const (
		owners = "owners: [jana@example.com, petr@example.com]\n"
		spare  = "{id: spare, type: slack, url: 'https://hooks.slack.com/services/T/B/spare'}"
		both   = "destinations: [" + spare + ", {id: sales, type: slack, url: 'https://hooks.slack.com/services/T/B/sales'}]\n"
		rules  = `rules:
  - {id: now, events: [order.created], to: [sales]}
  - {id: later, events: [order.created], wait: 1h, to: [spare]}
  - {id: hourly, events: [order.created], digest: 1h, to: [sales, spare]}
`
	)
	s := testshop.New(t).Apply(owners + testshop.Sources + both + rules)
	s.Sell(1)
	s.Sell(2)
	token := domain.Credential{Key: "key", Kind: domain.CredentialToken, Shop: testshop.ID, Email: "petr@example.com", Name: "warehouse", ExpiresAt: domain.Never}
	testshop.Equal(t, "issuing a token", s.Try(&app.Change{ShopID: testshop.ID, Access: app.AccessChange{Issue: []app.HeldCredential{{Credential: token}}}}), nil)
	s.Advance(10 * domain.Day)

	for name, c := range map[string]struct {
		file string
		want []string
	}{
		"nothing is lost": {file: "name: Renamed\n" + owners + testshop.Sources + both + rules},
		"an owner": {"owners: [JANA@example.com]\n" + testshop.Sources + both + rules, []string{
			"“petr@example.com” will be signed out and lose access to the shop",
			"the API tokens that they made will stop working: warehouse",
		}},
		"a short retention period": {"retention: 7d\n" + owners + testshop.Sources + both + rules, []string{
			"personal data from before 2026-03-13 09:00 will be erased for good. Webhook bodies: 2, details of orders and other records: 2, message texts: 4",
		}},
		"a long one": {"retention: 30d\n" + owners + testshop.Sources + both + rules, []string{
			"nothing is older than the new retention period yet; personal data will be erased for good as it reaches that age",
		}},
		"the source": {owners + both + rules, []string{
			"nothing that happens in “billing” will be announced any more",
			"these rules will have no source left: “now”, “later”, “hourly”",
			"2 waiting reminders will not be sent",
			"the webhook address of “billing” will stop working, so delete the webhook in that system too",
		}},
		"a destination and the rules": {owners + testshop.Sources + "destinations: [" + spare + "]\n", []string{
			"these rules will no longer reach “sales”: “now”, “hourly”",
			"the digests that are being gathered will not arrive at “sales”: “hourly”",
			"2 messages that wait for their turn at “sales” will not be sent unless they are moved",
			"2 waiting reminders of the rule “later” will not be sent",
			"the rule “hourly” has gathered 2 events, and that digest will be its last",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			_, found, err := s.Configurer.PlanApply(t.Context(), s.Parse(c.file), false)

			var said []string
			for _, consequence := range testshop.Must(found, err) {
				said = append(said, consequence.Reason.String())
			}
			testshop.Equal(t, "consequences", said, c.want)
			testshop.Equal(t, "versions saved", s.Task().Shop.State.Version, 1)
		})
	}
}
