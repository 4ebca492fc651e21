package fleet

import (
	"context"
	"time"

	"notify/app"
	"notify/app/deliver"
	"notify/app/health"
	"notify/domain"
)

// MaxQuota is more than any shop sends in a month.
const MaxQuota = 1_000_000_000

// QuotaStore is the log, with the counts that a quota goes by.
type QuotaStore interface {
	app.Store
	MessagesDelivered(ctx context.Context, shopID string, from, to time.Time) (int, error)
	// SendsAhead counts the shop's other messages that are in a worker's hands. Of those that were claimed together, it counts the older ones.
	SendsAhead(ctx context.Context, lease domain.Lease) (int, error)
}

// Limiter keeps shops to their monthly quotas of messages.
type Limiter struct{ Store QuotaStore }

// SetQuota gives a shop a quota, or with zero takes it away. What a lower one held goes at once, as far as the new one allows.
func (l Limiter) SetQuota(ctx context.Context, shopID string, messages int, by domain.Actor) error {
	if messages < 0 || messages > MaxQuota {
		return domain.Errorf(domain.Invalid, "a quota is from 1 to %d messages a month, or 0 for none", MaxQuota)
	}
	return asOperator(ctx, l.Store, shopID, by, func(change *app.Change) error {
		before := change.Shop.State.Quota
		if messages == before {
			return nil
		}
		change.EditShop().State.Quota = messages
		change.Append(domain.Entry{By: by, Fact: domain.QuotaSet{Messages: messages}}, nil)
		if before != 0 && (messages == 0 || messages > before) {
			wakeMessages(change)
		}
		return nil
	})
}

// Admit implements deliver.Quota. A message counts once it has arrived, so the quota cannot drift from what is invoiced.
func (l Limiter) Admit(ctx context.Context, task app.Task, shop *domain.Shop) (deliver.Admission, error) {
	// In this order, a message that arrives between the two reads is counted twice and not missed.
	ahead, err := l.Store.SendsAhead(ctx, task.Lease)
	if err != nil {
		return deliver.Admission{}, err
	}
	month := domain.MonthOf(task.Now())
	next := month.Add(1).Start()
	used, err := l.Store.MessagesDelivered(ctx, shop.ID, month.Start(), next)
	quota := shop.State.Quota
	switch {
	case used >= quota:
		return deliver.Admission{HeldUntil: next}, err
	case used+ahead >= quota:
		return deliver.Admission{AskAgainAt: task.Now().Add(time.Second)}, err
	}
	near := func(threshold int) bool {
		return used+ahead >= threshold-thresholdMargin && used <= threshold+thresholdMargin
	}
	return deliver.Admission{NearThreshold: near(domain.QuotaWarningAt(quota)) || near(quota)}, err
}

// thresholdMargin allows for messages that arrive in another order than they were admitted in.
const thresholdMargin = 50

// Watch implements deliver.Quota. No entry that is watched shows that a threshold has been crossed.
func (Limiter) Watch(change *app.Change) {
	change.Enqueue(health.CheckTask(change.Now.Add(quotaCheckDelay)))
}

// quotaCheckDelay lets the messages of a burst share one check of the shop's health.
const quotaCheckDelay = 20 * time.Second
