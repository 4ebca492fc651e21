package shoptet_test

import (
	"net/http"
	"sync"
	"testing"
	"time"

	"notify/adapters/sandbox/shoptetsim"
	"notify/domain"
)

// whileAhead runs work with only the adapter's clock an hour ahead.
func (f *fixture) whileAhead(work func()) {
	ahead := time.Hour
	f.config.Clock = func() time.Time { return f.clock.now().Add(ahead) }
	f.restart()
	work()
	ahead = 0
}

func TestACursorSetByAClockThatWasAheadSkipsNoOrder(t *testing.T) {
	// After two hours the cursor no longer looks wrong.
	for _, c := range []struct{ pause, nextReading time.Duration }{{0, 10 * time.Second}, {time.Second, 2 * time.Hour}} {
		f := newFixture(t)
		f.follow(domain.OrderCreated)
		first := f.shop.PlaceOrder(shoptetsim.Silently).Code
		f.whileAhead(func() { f.ok(f.catchUp()) })
		f.clock.advance(c.pause)
		second := f.shop.PlaceOrder(shoptetsim.Silently).Code
		f.clock.advance(c.nextReading)
		f.ok(f.catchUp())
		equal(t, f.listedCodes(), []string{first, second})
	}
}

func TestAPauseOrALeaseFromAClockThatWasAheadHoldsNothingUp(t *testing.T) {
	f := newAddOn(t)
	code := f.shop.PlaceOrder().Code
	f.shop.Fail(shoptetsim.Failure{Status: http.StatusTooManyRequests, Times: 1})
	f.whileAhead(func() { f.wantFault(f.fetchOrder(code), domain.FaultSourceBusy) })
	f.ok(f.fetchOrder(code))

	f.connection.failWrite = f.connection.writes + 2 // the lease is stored, the token is not
	f.whileAhead(func() { equal(t, f.fetchOrder(code) != nil, true) })
	f.shop.ExpireAPITokens()
	f.ok(f.fetchOrder(code))
}

func TestWaitingForAnotherNodesTokenTakesFewLooksAndNoWrite(t *testing.T) {
	f := newAddOn(t)
	code := f.shop.PlaceOrder().Code
	f.clock.advance(time.Hour)
	asked, answer := make(chan struct{}), make(chan struct{})
	f.config.PartnerURL = f.inFrontOf(func(http.ResponseWriter, *http.Request) bool {
		close(asked)
		<-answer
		return false
	}) + "/partner"
	other := f.newNode()
	var holder sync.WaitGroup
	holder.Go(func() {
		if _, err := other.Fetch(t.Context(), f.connection, orderSignal(code)); err != nil {
			t.Error(err)
		}
	})
	<-asked
	writes, looks := f.connection.writes, 0
	for end := f.clock.now().Add(15 * time.Second); f.clock.now().Before(end); looks++ {
		f.clock.advanceTo(f.wantFault(f.fetchOrder(code), domain.FaultSourceBusy).Until)
	}
	equal(t, []int{looks, f.connection.writes}, []int{8, writes})
	close(answer)
	holder.Wait()
}
