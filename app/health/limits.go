package health

import (
	"slices"
	"time"

	"notify/app"
	"notify/domain"
)

// assessLimits finds what the operator has imposed on the whole shop.
func (a *assessment) assessLimits() {
	if suspension := a.shop.State.Suspension; suspension != nil {
		detail := domain.Because("concern.suspension_reason", suspension.Reason)
		a.addHeld(domain.Concern{Kind: domain.ConcernSuspended, Detail: detail, Since: suspension.Since}, domain.HoldSuspended)
	}
	quota, used, from := a.shop.State.Quota, a.quotaUsed, domain.MonthOf(a.now).Start()
	if quota == 0 || used < domain.QuotaWarningAt(quota) {
		return
	}
	_, set := latest(a, func(domain.QuotaSet, domain.Entry) bool { return true })
	// A dismissal holds for this month and this quota.
	set.At = domain.Later(set.At, from)
	concern := domain.Concern{Detail: domain.Because("concern.quota_used", used, quota), Latest: set}
	if used < quota {
		concern.Kind, concern.Dismissible = domain.ConcernQuotaNear, true
		concern.Since = domain.Later(a.whenSent(domain.QuotaWarningAt(quota), from), set.At)
		a.add(concern)
		return
	}
	concern.Kind, concern.Since = domain.ConcernQuotaReached, domain.Later(a.whenSent(quota, from), set.At)
	a.addHeld(concern, domain.HoldQuota)
}

// countQuotaUsed gives the month's messages of a shop that has a quota.
func (a *assessment) countQuotaUsed() int {
	if a.shop.State.Quota == 0 {
		return 0
	}
	month := domain.MonthOf(a.now)
	return read(a.Store.MessagesDelivered(a.ctx, a.shop.ID, month.Start(), month.Add(1).Start()))(a)
}

// imposed reports whether the operator's limits account for a group's hold, so that no destination is blamed for it.
func (a *assessment) imposed(group app.DeliveryGroup) bool {
	state := a.shop.State
	return group.Hold == domain.HoldSuspended && state.Suspension != nil ||
		group.Hold == domain.HoldQuota && state.Quota > 0 && a.quotaUsed >= state.Quota
}

// addHeld adds a concern with the messages that it holds.
func (a *assessment) addHeld(concern domain.Concern, hold domain.Hold) {
	held := a.undelivered.that(func(group app.DeliveryGroup) bool { return group.Hold == hold })
	count := a.count(held, domain.Mark{})
	concern.Count, concern.Orders, concern.First = count.Messages, count.Orders, count.First
	a.add(concern)
}

// whenSent tells about when the messages since a time reached a number. The statistics count by periods, and notices too.
func (a *assessment) whenSent(messages int, from time.Time) (at time.Time) {
	tallies := read(a.Store.Tallies(a.ctx, a.shop.ID, from, a.now.Add(domain.StatisticsPeriod)))(a)
	slices.SortFunc(tallies, func(a, b domain.Tally) int { return a.Period.Compare(b.Period) })
	for _, tally := range tallies {
		if tally.Measure == domain.MeasureDelivered && messages > 0 {
			at, messages = tally.Period, messages-tally.Count
		}
	}
	return at
}
