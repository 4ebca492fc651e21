package console

import (
	"time"

	"notify/app/shops"
)

func (r *request) estimateText(e shops.Estimate) (text string, notes []string) {
	period := r.t("estimate.week")
	if e.Period < shops.EstimatePeriod {
		period = r.t("estimate.since", r.When(r.Now.Add(-e.Period).Truncate(time.Minute)))
	}
	text = r.t("estimate.fired", e.Matched, period)
	if e.Matched == 0 {
		text = r.t("estimate.never", period)
	}
	notes = []string{r.t("estimate.events", e.Events)}
	for _, count := range []struct {
		key string
		n   int
	}{{"estimate.unjudged", e.Unevaluated}, {"estimate.waiting", e.Waiting}} {
		if count.n > 0 {
			notes = append(notes, r.t(count.key, count.n))
		}
	}
	if e.Messages < e.Matched {
		notes = append(notes, r.t("estimate.messages", e.Messages))
	}
	if len(e.Unfollowed) > 0 {
		notes = append(notes, r.t("estimate.unfollowed"))
	}
	return text, notes
}
