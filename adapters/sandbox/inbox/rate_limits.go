package inbox

import (
	"slices"
	"time"

	"golang.org/x/time/rate"
)

// The vendors' rate limits for one webhook.
const (
	slackPerSecond = 1
	slackBurst     = 5

	discordBurst       = 5
	discordBurstWindow = 2 * time.Second
	discordPerMinute   = 30
)

// rateLimits remembers how fast each webhook was used.
type rateLimits struct {
	slack   map[string]*rate.Limiter
	discord map[string][]time.Time
}

func newRateLimits() rateLimits {
	return rateLimits{slack: map[string]*rate.Limiter{}, discord: map[string][]time.Time{}}
}

// admit counts a request against its webhook's limit, or says how long it came too early.
func (in *Inbox) admit(kind Kind, name string) (wait time.Duration) {
	if in.config.NoRateLimits || kind == HTTP {
		return 0
	}
	now := in.config.Clock()
	in.change(func() {
		if kind == Slack {
			wait = in.rateLimits.admitSlack(name, now)
		} else {
			wait = in.rateLimits.admitDiscord(name, now)
		}
		if wait > 0 {
			in.counts.RateLimited++
		}
	})
	return wait
}

func (p rateLimits) admitSlack(name string, now time.Time) time.Duration {
	if p.slack[name] == nil {
		p.slack[name] = rate.NewLimiter(slackPerSecond, slackBurst)
	}
	if p.slack[name].AllowN(now, 1) {
		return 0
	}
	return time.Second
}

func (p rateLimits) admitDiscord(name string, now time.Time) time.Duration {
	sent := slices.DeleteFunc(p.discord[name], func(at time.Time) bool { return now.Sub(at) >= time.Minute })
	var wait time.Duration
	if len(sent) >= discordBurst {
		wait = sent[len(sent)-discordBurst].Add(discordBurstWindow).Sub(now)
	}
	if len(sent) >= discordPerMinute {
		wait = max(wait, sent[0].Add(time.Minute).Sub(now))
	}
	if wait <= 0 {
		sent = append(sent, now)
	}
	p.discord[name] = sent
	return max(wait, 0)
}
