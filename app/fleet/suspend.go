package fleet

import (
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"notify/app"
	"notify/domain"
)

// MaxReason is the most characters in the reason for a suspension.
const MaxReason = 500

// Suspender locks shops, and unlocks them.
type Suspender struct{ Store app.Store }

// Suspend holds a shop's messages and lets its people only read. For one that is suspended, it replaces the reason.
func (s Suspender) Suspend(ctx context.Context, shopID, reason string, by domain.Actor) error {
	parts := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	reason = strings.Join(strings.FieldsFunc(strings.ToValidUTF8(reason, "\uFFFD"), parts), " ")
	if reason == "" || utf8.RuneCountInString(reason) > MaxReason {
		return domain.Errorf(domain.Invalid, "give a reason of 1 to %d characters; the shop's owners will read it", MaxReason)
	}
	return asOperator(ctx, s.Store, shopID, by, func(change *app.Change) error {
		suspension := domain.Suspension{Reason: reason, Since: change.Now}
		switch before := change.Shop.State.Suspension; {
		case before == nil:
			wakeMessages(change) // those that wait for a retry or an outage must not use up their time meanwhile
		case before.Reason == reason:
			return nil
		default:
			suspension.Since = before.Since
		}
		change.EditShop().State.Suspension = &suspension
		change.Append(domain.Entry{By: by, Fact: domain.ShopSuspended{Reason: reason}}, nil)
		return nil
	})
}

// Reinstate ends a suspension, if there is one, and lets what was held go in its order.
func (s Suspender) Reinstate(ctx context.Context, shopID string, by domain.Actor) error {
	return asOperator(ctx, s.Store, shopID, by, func(change *app.Change) error {
		if change.Shop.State.Suspension != nil {
			change.EditShop().State.Suspension = nil
			change.Append(domain.Entry{By: by, Fact: domain.ShopReinstated{}}, nil)
			wakeMessages(change)
		}
		return nil
	})
}

var errNotOperator = domain.Errorf(domain.Forbidden, "only the operator can do that")

// asOperator makes a change that no credential of the shop itself may.
func asOperator(ctx context.Context, store app.Store, shopID string, by domain.Actor, decide func(*app.Change) error) error {
	if !by.IsOperator() {
		return errNotOperator
	}
	return app.Update(ctx, store, shopID, domain.Actor{}, func(_ app.View, change *app.Change) error { return decide(change) })
}

// wakeMessages has each waiting message look again at whether it may go.
func wakeMessages(change *app.Change) {
	for _, to := range change.Shop.Destinations {
		change.Wake(app.DestinationQueue(to.ID))
	}
}
