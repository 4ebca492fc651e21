package shops

import (
	"context"
	"fmt"
	"slices"

	"notify/domain"
)

// samePlaces warns of each destination that a change makes lead where another does. Those that did so before pass.
func (v Validator) samePlaces(stored, next domain.Shop) (warnings domain.Problems) {
	first, fresh := map[domain.Secret]string{}, []int{}
	for i, to := range next.Destinations {
		if old, place := stored.Destination(to.ID), v.Channels.Place(to); old == nil || v.Channels.Place(*old) != place {
			fresh = append(fresh, i)
		} else if first[place] == "" {
			first[place] = to.ID
		}
	}
	for _, i := range fresh {
		to := next.Destinations[i]
		if place := v.Channels.Place(to); first[place] == "" {
			first[place] = to.ID
		} else {
			warnings.Add(fmt.Sprintf("destinations[%d]", i), "edit.same_place", first[place])
		}
	}
	return warnings
}

// DoubtsAbout lists what an owner should confirm before a destination is saved: that another
// has the same address, or that messages to recipients whom it drops have not arrived.
func (ed Editor) DoubtsAbout(ctx context.Context, shop *domain.Shop, destination domain.Destination) (doubts []domain.Reason, err error) {
	wanted := shop.Clone()
	wanted.Destinations = append(slices.DeleteFunc(wanted.Destinations, func(d domain.Destination) bool { return d.ID == destination.ID }), destination)
	c := ed.Configurer
	next := shop.Reconfigured(wanted, c.Validator.Types(), c.Store.Now())
	if len(c.Validator.Channels.Check(*next.Destination(destination.ID))) > 0 {
		return nil, nil // saving it names the mistakes
	}
	_, dropped := c.Validator.explainUnbound(*shop, next, nil, nil)
	for _, warning := range append(dropped, c.Validator.samePlaces(*shop, next)...) {
		doubts = append(doubts, warning.Reason)
	}
	found, err := c.Forecaster.Consequences(ctx, shop, next)
	if slices.ContainsFunc(found, func(one Consequence) bool { return one.Reason.Code == "consequence.recipients_owed" }) {
		for _, one := range found {
			doubts = append(doubts, one.Reason)
		}
	}
	return doubts, err
}
