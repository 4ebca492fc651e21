package deliver

import (
	"context"

	"notify/app"
	"notify/domain"
)

// pause stops a destination whose webhook is gone.
func pause(change *app.Change, trace domain.EntryID, id string, fault domain.Fault) {
	if change.Shop.Destination(id).State.Paused != "" {
		return
	}
	change.EditShop().Destination(id).State.Paused = fault
	change.Log(trace, domain.DestinationPaused{Destination: id, Fault: fault})
	change.Wake(app.DestinationQueue(id)) // those that wait for a retry or their turn learn of it now
}

// ShutOut follows a chat's removal of the bot in one destination. Its connection ends, and if it still posts there it is paused.
func ShutOut(change *app.Change, id string, bot Bot, removal BotEvent) {
	to, chat := change.EditShop().Destination(id), removal.Chat()
	if to.EndConnection(chat) && to.Settings.Text(chat.Key) == chat.Value && bot.PostsFor(*to) && !to.Disabled {
		pause(change, 0, id, removal.Removed)
	}
}

// Release ends a destination's pause, if it has one, as part of a larger change.
func Release(change *app.Change, id string, by domain.Actor) {
	if change.Shop.Destination(id).State.Paused != "" {
		resume(change, id, by)
	}
}

// Resumer ends pauses.
type Resumer struct{ Store app.Store }

// Resume releases a paused destination's deliveries, after it was fixed at the vendor's end.
// An empty id means every destination. It returns those that were paused.
func (r Resumer) Resume(ctx context.Context, shopID, destinationID string, by domain.Actor) (resumed []string, err error) {
	err = app.Update(ctx, r.Store, shopID, by, func(_ app.View, change *app.Change) error {
		resumed = nil
		for _, to := range change.Shop.Destinations {
			if to.State.Paused != "" && (destinationID == "" || destinationID == to.ID) {
				resume(change, to.ID, by)
				resumed = append(resumed, to.ID)
			}
		}
		return requireDestination(change.Shop, destinationID)
	})
	if err != nil {
		return nil, err
	}
	return resumed, nil
}

func resume(change *app.Change, id string, by domain.Actor) {
	change.EditShop().Destination(id).State.Paused = ""
	change.Append(domain.Entry{By: by, Fact: domain.DestinationResumed{Destination: id}}, nil)
	change.Wake(app.DestinationQueue(id))
}

func requireDestination(shop *domain.Shop, id string) error {
	if id != "" && shop.Destination(id) == nil {
		return errNoDestination(shop, id)
	}
	return nil
}

func errNoDestination(shop *domain.Shop, id string) error {
	return domain.Fail(domain.NotFound, "destination.not_found", shop.ID, id)
}
