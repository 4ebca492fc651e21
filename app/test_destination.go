package app

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"notify/domain"
)

var errTooManyTests = domain.Errorf(domain.TooFrequent, "too many test messages were sent; try again later")

// TestDestination sends a test message now and tells how it went. One that arrives resumes a paused destination, and ends an outage.
func (h *Hub) TestDestination(ctx context.Context, shopID, destinationID string, by domain.Actor) (domain.Outcome, error) {
	shop, err := h.admittedShop(ctx, shopID)
	if err != nil {
		return domain.Outcome{}, err
	}
	tried, err := h.DestinationParts().Find(shop, destinationID)
	if err != nil {
		return domain.Outcome{}, err
	}
	if granted, err := h.store.Spend(ctx, h.allowance(10, 10*time.Minute, "test", shopID), h.allowance(100, domain.Day, "test", shopID)); !granted {
		return domain.Outcome{}, cmp.Or(err, errTooManyTests)
	}
	outcome, err := h.sendTest(ctx, shop, *tried)
	if err != nil {
		return outcome, err
	}
	if outcome.Disposition == domain.Accepted {
		h.endOutage(context.WithoutCancel(ctx), h.traits(*tried))
	}
	// What was sent is logged even if the owner has not waited for it, or has lost their access since.
	return outcome, h.store.Write(context.WithoutCancel(ctx), shopID, func(tx Tx) error {
		stored, err := tx.Shop()
		if err != nil {
			return err
		}
		tx.Append(domain.Entry{By: by, Fact: domain.DestinationTested{Destination: destinationID, Outcome: outcome}}, nil)
		current := stored.Destination(destinationID)
		if outcome.Disposition != domain.Accepted || current == nil || current.URL != tried.URL || current.State.Paused == "" {
			return nil
		}
		switch err := admit(ctx, tx); {
		case errors.Is(err, ErrNoPass):
			return nil
		case err != nil:
			return err
		}
		return updateShop(tx, func(shop *domain.Shop) error {
			resume(tx, shop.Destination(destinationID), by)
			return nil
		})
	})
}

func (h *Hub) sendTest(ctx context.Context, shop *domain.Shop, destination domain.Destination) (domain.Outcome, error) {
	// Vendors allow a short burst, so only a longer wait holds a test back. An outage does not.
	const burst = 2 * time.Second
	traits, throttled := h.traits(destination), false
	if len(traits.Paces) > 0 {
		err := h.changePacing(ctx, traits, func(pacing *domain.Pacing, now time.Time) {
			if throttled = pacing.ReadyAt(traits.Paces).After(now.Add(burst)); !throttled {
				pacing.Take(traits.Paces, now)
			}
		})
		if err != nil || throttled {
			return domain.Outcome{Disposition: domain.Throttled, Fault: domain.FaultRateLimited}, err
		}
	}
	parcel := domain.Parcel{DeliveryID: uuid.NewString()}
	if h.traits(destination).Machine {
		parcel.EnvelopeID, parcel.Event = uuid.NewString(), domain.Event{Name: domain.TestEvent, At: h.now()}
	} else {
		parcel.Message = h.noticeMessage(shop, domain.Notice{Kind: domain.NoticeTest, About: destination.ID}, h.now())
	}
	// A browser is waiting, and a test is never repeated, so it does not get the minutes that mail otherwise has.
	ctx, cancel := context.WithTimeout(ctx, taskTimeout)
	defer cancel()
	if len(destination.To) == 0 {
		return h.attempt(ctx, destination, parcel), nil
	}
	outcome := domain.Outcome{Disposition: domain.Rejected, Fault: destination.State.Barred[destination.To[0]]}
	for _, recipient := range destination.To {
		if destination.State.Barred[recipient] != "" {
			continue
		}
		parcel.DeliveryID, parcel.Recipient, parcel.UnsubscribeURL = uuid.NewString(), recipient, h.unsubscribeURL(shop, recipient)
		if outcome = h.attempt(ctx, destination, parcel); outcome.Disposition != domain.Accepted {
			break
		}
	}
	return outcome, nil
}
