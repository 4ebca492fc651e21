package inbox

import (
	"time"

	"golang.org/x/time/rate"
)

// admit counts a request against its webhook's limit, or says how long it came too early.
func (in *Inbox) admit(s service, name string) (wait time.Duration) {
	if in.config.NoRateLimits || s.limit == nil {
		return 0
	}
	now := in.config.Clock()
	in.change(func() {
		wait = s.limit(name, now)
		if wait > 0 {
			in.counts.RateLimited++
		}
	})
	return wait
}

func slackLimit() func(string, time.Time) time.Duration {
	const perSecond, burst = 1, 5
	limiters := map[string]*rate.Limiter{}
	return func(name string, now time.Time) time.Duration {
		if limiters[name] == nil {
			limiters[name] = rate.NewLimiter(perSecond, burst)
		}
		if limiters[name].AllowN(now, 1) {
			return 0
		}
		return time.Second
	}
}

func discordLimit() func(string, time.Time) time.Duration {
	return windowLimit(window{5, 2 * time.Second}, window{30, time.Minute})
}
