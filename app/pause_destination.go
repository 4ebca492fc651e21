package app

import (
	"context"

	"notify/domain"
)

// pause stops a destination whose webhook is gone, and tells the owner once.
// It reports false if the destination was given another address during the attempt.
func (h *Hub) pause(tx Tx, trace domain.EntryID, tried domain.Destination, fault domain.Fault) (bool, error) {
	stored, err := tx.Shop()
	if err != nil {
		return false, err
	}
	switch current := stored.Destination(tried.ID); {
	case current == nil || !current.SameAddress(tried) || current.Disabled:
		return false, nil
	case current.State.Paused != "":
		return true, nil
	}
	shop := stored.Clone()
	shop.Destination(tried.ID).State.Paused = fault
	tx.SaveShop(shop)
	tx.Append(domain.Entry{Trace: trace, Fact: domain.DestinationPaused{Destination: tried.ID, Fault: fault}}, nil)
	// Those that wait for a retry or their turn learn of it now.
	tx.Wake(destinationQueueName(tried.ID))
	h.notifyOwner(tx, &shop, domain.Notice{Kind: domain.NoticePaused, About: tried.ID, Fault: fault}, nil)
	return true, nil
}

// Resume releases a paused destination's deliveries, after it was fixed at the vendor's end.
// An empty id means every destination. It returns those that were paused.
func (h *Hub) Resume(ctx context.Context, shopID, destinationID string, by domain.Actor) ([]string, error) {
	var resumed []string
	err := h.writeAdmitted(ctx, shopID, func(tx Tx) error {
		resumed = nil
		return updateShop(tx, func(shop *domain.Shop) error {
			if err := requireDestination(shop, destinationID); err != nil {
				return err
			}
			for i := range shop.Destinations {
				destination := &shop.Destinations[i]
				if destination.State.Paused != "" && (destinationID == "" || destinationID == destination.ID) {
					resume(tx, destination, by)
					resumed = append(resumed, destination.ID)
				}
			}
			return nil
		})
	})
	if err != nil {
		return nil, err
	}
	return resumed, nil
}

func resume(tx Tx, destination *domain.Destination, by domain.Actor) {
	destination.State.Paused = ""
	tx.Append(domain.Entry{By: by, Fact: domain.DestinationResumed{Destination: destination.ID}}, nil)
	tx.Wake(destinationQueueName(destination.ID))
}

func requireDestination(shop *domain.Shop, id string) error {
	if id != "" && shop.Destination(id) == nil {
		return domain.Errorf(domain.NotFound, "shop %s has no destination %.64q", shop.ID, id)
	}
	return nil
}
