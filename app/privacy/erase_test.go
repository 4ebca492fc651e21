package privacy_test

import (
	"context"
	"testing"
	"time"

	"notify/adapters/sandbox/testshop"
	"notify/adapters/sandbox/vendors"
	"notify/adapters/source/remote"
	"notify/adapters/source/woocommerce"
	"notify/app"
	"notify/app/privacy"
	"notify/app/process"
	"notify/domain"
)

func newEraser(s *testshop.Shop) privacy.Eraser {
	return privacy.Eraser{Store: s, Sources: s.Sources, Rules: s.Rules, Needs: process.Needs{Sources: s.Sources, Rules: s.Rules}}
}

// unerased lists the types of the entries that still have a payload.
func unerased(t *testing.T, s *testshop.Shop) (types []domain.EntryType) {
	for entry, err := range app.Entries(s.View(t.Context(), testshop.ID), app.EntryFilter{}) {
		if len(testshop.Must(s.Unerased(t.Context(), []domain.EntryID{testshop.Must(entry, err).ID}))) > 0 {
			types = append(types, entry.Fact.Type())
		}
	}
	return types
}

func TestErasingABuyerFindsTheirWebhookEvenBeforeItIsRouted(t *testing.T) {
	s := testshop.New(t)
	s.Sources[woocommerce.Type] = woocommerce.New(remote.Config{})
	s.Apply("sources: [{id: billing, type: woocommerce, secret: " + testshop.Secret + "}]")
	s.Receive(vendors.WooCommerce{}.Sale(1, testshop.Secret, s.Now()))

	buyers := privacy.Buyers{Eraser: newEraser(s)}
	for email, want := range map[string]int{"eva@example.com": 0, "Jana@example.com": 1} {
		_, erased, err := buyers.Erase(t.Context(), privacy.Request{Shop: testshop.ID, Email: email})
		testshop.Equal(t, email, testshop.Must(erased, err), want)
	}
	testshop.Equal(t, "left", unerased(t, s), nil)
}

func TestRetentionSparesTheRulesAndAMessageThatIsStillToBeSent(t *testing.T) {
	s := testshop.New(t).Apply(testshop.File + "retention: 30d")
	s.Sell(1)
	s.Advance(31 * domain.Day)

	change := testshop.Must(newEraser(s).Erase(t.Context(), s.Task(), testshop.Pending[domain.Erase](s)[0]))

	testshop.Equal(t, "left", unerased(t, s), []domain.EntryType{"rule.changed", "delivery.queued"})
	testshop.Equal(t, "the next sweep", change.Tasks[0].Due, s.Now().Add(time.Hour))
}

func TestErasingAShopTakesAnOrderThatComesBeforeItsLastStep(t *testing.T) {
	s := testshop.New(t).Apply(testshop.File)
	s.Sell(1)
	s.Meanwhile = func() { s.Sell(2) }

	erased := testshop.Must(newEraser(s).EraseShop(t.Context(), testshop.ID, domain.Actor{}))

	testshop.Equal(t, "the rule, and each order's webhook, detail and message", erased, 7)
	testshop.Equal(t, "left", unerased(t, s), nil)
	testshop.Equal(t, "messages given up", len(testshop.Facts[domain.DeliverySkipped](s)), 2)
	testshop.Equal(t, "tasks", testshop.Pending[domain.SendMessage](s), nil)
}

func TestErasingAShopEndsThoughAWebhookComesBeforeEveryStep(t *testing.T) {
	const flood = 50
	s, received := testshop.New(t).Apply(testshop.File), int64(0)
	var receive func()
	receive = func() {
		if received++; received < flood && s.CachedShop(testshop.ID) != nil {
			s.Receive(vendors.Agovena{}.Sale(received, testshop.Secret, s.Now()))
			s.Meanwhile = receive
		}
	}
	s.Meanwhile = receive

	testshop.Must(newEraser(s).EraseShop(t.Context(), testshop.ID, domain.Actor{}))

	testshop.Equal(t, "left", unerased(t, s), nil)
	testshop.Equal(t, "it ended before the flood did", received < flood, true)
}

func TestErasingAShopSparesANamesakeThatIsMadeBeforeTheLastSweep(t *testing.T) {
	s := testshop.New(t).Apply(testshop.File)
	sweeps := &sweeping{Shop: s, before: func() {
		if s.CachedShop(testshop.ID) == nil {
			s.Apply(testshop.File).Sell(1)
		}
	}}
	eraser := newEraser(s)
	eraser.Store = sweeps

	testshop.Must(eraser.EraseShop(t.Context(), testshop.ID, domain.Actor{}))

	testshop.Equal(t, "left", unerased(t, s), []domain.EntryType{"rule.changed", "webhook.received", "detail.read", "delivery.queued"})
	testshop.Equal(t, "messages given up", testshop.Facts[domain.DeliverySkipped](s), nil)
}

// sweeping lets a test act after each of an erasure's commits, before the next sweep reads the log.
type sweeping struct {
	*testshop.Shop
	before func()
}

func (s *sweeping) Commit(ctx context.Context, change *app.Change) (app.Committed, error) {
	defer s.before()
	return s.Shop.Commit(ctx, change)
}

func TestADigestOfAnErasedShopDoesNotSwallowItsNamesakesEvents(t *testing.T) {
	file := testshop.Sources + testshop.Destinations + "rules: [{id: hourly, events: [order.created], digest: 1h, to: [sales]}]"
	s := testshop.New(t).Apply(file)
	s.Meanwhile = func() { s.Sell(1) }
	testshop.Must(newEraser(s).EraseShop(t.Context(), testshop.ID, domain.Actor{}))

	s.Apply(file).Sell(2)

	testshop.Equal(t, "members", testshop.Must(s.Task().View.Digest("hourly")).Count, 1)
	testshop.Equal(t, "timers", len(testshop.Pending[domain.CloseDigest](s)), 1)
}
