package shops

import (
	"context"
	"slices"
	"strings"

	"notify/app"
	"notify/app/deliver"
	"notify/domain"
)

// Without returns the shop less one part, to ask what removing it would stop.
func (p Parts[P]) Without(shop *domain.Shop, id string) (domain.Shop, error) {
	next := shop.Clone()
	return next, p.remove(&next, id, "")
}

func (p Parts[P]) remove(shop *domain.Shop, id, revision string) error {
	if _, err := p.Find(shop, id); err != nil {
		return err
	}
	if err := p.expect(shop, id, revision); err != nil {
		return err
	}
	i := p.index(shop, id)
	*p.list(shop) = slices.Delete(p.All(shop), i, i+1)
	return nil
}

// Remove deletes a part. A destination is removed with an empty Handover.
func (p Parts[P]) Remove(ctx context.Context, e Editing, id string) error {
	if p.kind == domain.PartDestination {
		_, err := p.editor.RemoveDestination(ctx, e, id, Handover{})
		return err
	}
	_, err := p.editor.edit(ctx, e, func(shop *domain.Shop) error { return p.remove(shop, id, e.Revision) })
	return err
}

// Handover says what becomes of the rules and messages of a destination that is removed.
type Handover struct {
	// To, if set, takes its place in every rule, and gets its held, waiting and failed messages.
	To string
	// RemoveRules removes the rules that are left with no destination. Without it, such a rule refuses the removal.
	RemoveRules bool
}

// RemoveDestination takes a destination off its rules, and deletes it.
func (ed Editor) RemoveDestination(ctx context.Context, e Editing, id string, handover Handover) (deliver.Moved, error) {
	remove := func(shop *domain.Shop) error {
		if err := ed.DestinationParts().remove(shop, id, e.Revision); err != nil {
			return err
		}
		return handover.rewire(shop, id)
	}
	if handover.To == "" {
		_, err := ed.edit(ctx, e, remove)
		return deliver.Moved{}, err
	}
	// The messages go first, so that none is skipped and no new one overtakes them, but only if the removal can follow.
	if err := ed.try(ctx, e, remove); err != nil {
		return deliver.Moved{}, err
	}
	move := deliver.Move{Shop: e.Shop, By: e.By, MoveRequested: domain.MoveRequested{From: id, To: handover.To}}
	moved, err := ed.Mover.Move(ctx, move)
	if err == nil {
		_, err = ed.edit(ctx, e, remove)
	}
	if err != nil {
		return moved, err
	}
	// Open digests can follow now that their rules have, and so can whatever came meanwhile.
	rest, err := ed.Mover.Move(context.WithoutCancel(ctx), move)
	moved.Add(rest)
	return moved, err
}

// try returns what would refuse an edit, and saves nothing.
func (ed Editor) try(ctx context.Context, e Editing, change func(shop *domain.Shop) error) error {
	shop, err := app.Admit(ed.Configurer.Store.View(ctx, e.Shop), e.By)
	if err != nil {
		return err
	}
	wanted := shop.Clone()
	if err := change(&wanted); err != nil {
		return err
	}
	_, err = ed.Configurer.plan(shop, wanted)
	return err
}

func (h Handover) rewire(shop *domain.Shop, removed string) error {
	if h.To != "" {
		if err := deliver.CheckTarget(shop, h.To); err != nil {
			return err
		}
	}
	if stranded := StrandedRules(shop, removed); h.To == "" && len(stranded) > 0 {
		if !h.RemoveRules {
			return domain.Fail(domain.Conflict, "edit.only_destination", strings.Join(stranded, ", "))
		}
		shop.Rules = slices.DeleteFunc(shop.Rules, func(rule domain.Rule) bool { return slices.Contains(stranded, rule.ID) })
	}
	for i := range shop.Rules {
		rule := &shop.Rules[i]
		at := slices.Index(rule.To, removed)
		if at < 0 {
			continue
		}
		rule.To = slices.Delete(slices.Clone(rule.To), at, at+1)
		if h.To != "" && !rule.SendsTo(h.To) {
			rule.To = slices.Insert(rule.To, at, h.To)
		}
	}
	return nil
}

// StrandedRules lists the rules whose only destination is the given one.
func StrandedRules(shop *domain.Shop, destinationID string) (ids []string) {
	for _, rule := range shop.Rules {
		if slices.Equal(rule.To, []string{destinationID}) {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}
