package inbox

import "time"

// window allows so many requests in any stretch of its length.
type window struct {
	requests int
	length   time.Duration
}

// windowLimit holds each name to all the windows. The last allows the most requests.
func windowLimit(windows ...window) func(string, time.Time) time.Duration {
	history := map[string][]time.Time{}
	return func(name string, now time.Time) (wait time.Duration) {
		sent := history[name]
		for _, w := range windows {
			if len(sent) >= w.requests {
				wait = max(wait, sent[len(sent)-w.requests].Add(w.length).Sub(now))
			}
		}
		if wait == 0 {
			history[name] = append(sent[max(0, len(sent)-windows[len(windows)-1].requests):], now)
		}
		return wait
	}
}
