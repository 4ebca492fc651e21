package health_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"notify/adapters/sandbox/testshop"
	"notify/app"
	"notify/domain"
)

// trade is how many orders an hour a shop gets at a time.
type trade func(at time.Time) float64

func daytime(perDay float64) trade {
	return func(at time.Time) float64 {
		if at.Hour() < 7 || at.Hour() >= 23 {
			return 0
		}
		return perDay / 16
	}
}

func onWeekdays(usual trade) trade {
	return func(at time.Time) float64 {
		if at.Weekday() == time.Saturday || at.Weekday() == time.Sunday {
			return 0
		}
		return usual(at)
	}
}

func closed(time.Time) float64 { return 0 }

// live lets some days pass, and returns after how long the source was first found quiet, or zero.
func live(t *testing.T, s *testshop.Shop, random *rand.Rand, days int, rate trade) time.Duration {
	t.Helper()
	for passed := time.Duration(0); passed < time.Duration(days)*domain.Day; passed += domain.StatisticsPeriod {
		if random.ExpFloat64() < rate(s.Now())*domain.StatisticsPeriod.Hours() {
			change := &app.Change{ShopID: testshop.ID}
			change.Log(0, domain.WebhookReceived{Arrival: domain.Arrival{Source: "billing"}})
			testshop.Equal(t, "storing a webhook", s.Try(change), nil)
		}
		if s.Advance(domain.StatisticsPeriod); passed%(2*time.Hour) != 0 {
			continue
		}
		for _, concern := range testshop.Must(s.Monitor.Concerns(t.Context(), s.Task().Shop)) {
			testshop.Equal(t, "the concern", concern.Kind, domain.ConcernQuiet)
			return passed
		}
	}
	return 0
}

func TestASilenceIsJudgedByTheSourcesOwnHistory(t *testing.T) {
	for name, shop := range map[string]struct {
		trade  trade
		within time.Duration
	}{
		"150 orders a day":        {daytime(150), 6 * time.Hour},
		"30 on weekdays only":     {onWeekdays(daytime(30)), domain.Day + 6*time.Hour},
		"3 on weekdays only":      {onWeekdays(daytime(3)), 10 * domain.Day},
		"one every second day":    {daytime(0.5), 0},
		"one that has never sent": {closed, 0},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, random := testshop.New(t).Apply(testshop.File), rand.New(rand.NewPCG(1, 2))
			testshop.Equal(t, "a false alarm after", live(t, s, random, 35, shop.trade), 0)
			if found := live(t, s, random, 12, closed); found > shop.within || found == 0 && shop.within > 0 {
				t.Fatalf("the silence was found after %s, not within %s", found, shop.within)
			}
			testshop.Equal(t, "an alarm once it sends again", live(t, s, random, 1, func(time.Time) float64 { return 1000 }), 0)
		})
	}
}
