package sources

import (
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"notify/app"
	"notify/domain"
)

// Each test makes calls that count against the vendor's limits.
const (
	testBurst = 10
	testEvery = time.Minute
)

// Tester lets an owner try a source's credentials.
type Tester struct {
	Checker Checker
	// limiters has a *rate.Limiter for each shop that has tested.
	limiters sync.Map
}

// Test asks the API what keeps the source from working, and has it checked, which repairs what it can.
func (t *Tester) Test(ctx context.Context, shopID, sourceID string, by domain.Actor) (*domain.SourceError, error) {
	c := t.Checker
	shop, err := app.Admit(c.Store.View(ctx, shopID), by)
	if err != nil {
		return nil, err
	}
	source := shop.Source(sourceID)
	if source == nil || !c.Types.HasAPI(*source) {
		return nil, domain.Fail(domain.NotFound, "source.not_found", shopID, sourceID)
	}
	stored, _ := t.limiters.LoadOrStore(shopID, rate.NewLimiter(rate.Every(testEvery), testBurst))
	if limiter, _ := stored.(*rate.Limiter); !limiter.AllowN(c.Store.Now(), 1) {
		return nil, domain.Fail(domain.TooFrequent, "source.too_many_tests")
	}
	problem, err := c.Inspect(ctx, shop, *source)
	if err != nil {
		return nil, err
	}
	return problem, app.Update(ctx, c.Store, shopID, by, func(_ app.View, change *app.Change) error {
		change.Enqueue(c.Types.CheckTask(*source, change.Now))
		return nil
	})
}
