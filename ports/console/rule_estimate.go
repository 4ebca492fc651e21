package console

import (
	"time"

	"notify/app/shops"
)

// estimateText gives a number only for the events that could be judged, and notes what became of the rest.
func (r *request) estimateText(e shops.Estimate) (text string, notes []string) {
	period := r.t("estimate.week")
	if e.Period < shops.EstimatePeriod {
		period = r.t("estimate.since", r.When(r.Now.Add(-e.Period).Truncate(time.Minute)))
	}
	switch partial := e.Judged < e.Events || len(e.Unfollowed) > 0; {
	case !e.Conclusive:
		text = r.t("estimate.unknown")
	case partial:
		text = r.t("estimate.partial", e.Judged, e.Matched, period)
	case e.Matched == 0:
		text = r.t("estimate.never", period)
	default:
		text = r.t("estimate.fired", e.Matched, period)
	}
	if e.Conclusive && e.Judged == e.Events && len(e.Unfollowed) == 0 {
		notes = append(notes, r.t("estimate.events", e.Events))
	}
	if !e.Conclusive && e.Events == 0 && len(e.Unfollowed) == 0 {
		notes = append(notes, r.t("estimate.no_events", period))
	}
	if began := r.Shop.State.CreatedAt; began.After(r.Now.Add(-e.Period)) {
		notes = append(notes, r.t("estimate.young", r.When(began)))
	}
	for _, gap := range e.Gaps {
		notes = append(notes, r.t("estimate.unjudged", gap.Events)+" "+r.reason(gap.Reason()))
	}
	if e.Waiting > 0 {
		notes = append(notes, r.t("estimate.waiting", e.Waiting))
	}
	if e.Messages < e.Matched {
		notes = append(notes, r.t("estimate.messages", e.Messages))
	}
	if len(e.Unfollowed) > 0 {
		notes = append(notes, r.t("estimate.unfollowed", r.eventList(e.Unfollowed)))
	}
	return text, notes
}
