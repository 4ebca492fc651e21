package shops

import (
	"context"
	"fmt"
	"slices"

	"notify/domain"
)

const (
	// Absent is the revision of a part that does not exist, so expecting it creates one and overwrites none.
	Absent = "absent"
	// AnyRevision is met by whatever exists, so expecting it creates nothing.
	AnyRevision = "*"
)

// ErrAbsent is the refusal to create a part that was expected to exist.
var ErrAbsent = domain.Fail(domain.Conflict, "edit.absent")

// Parts edits a shop's sources, destinations or rules, one at a time.
type Parts[P any] struct {
	editor Editor
	kind   domain.Part
	list   func(*domain.Shop) *[]P
	// handles returns the part's id and its switch.
	handles func(*P) (id string, disabled *bool)
	// stateless leaves what the owner set.
	stateless func(P) P
}

// SourceParts edits sources.
func (ed Editor) SourceParts() Parts[domain.Source] {
	return Parts[domain.Source]{
		editor: ed, kind: domain.PartSource,
		list:      func(shop *domain.Shop) *[]domain.Source { return &shop.Sources },
		handles:   func(s *domain.Source) (string, *bool) { return s.ID, &s.Disabled },
		stateless: func(s domain.Source) domain.Source { s.State = domain.SourceState{}; return s },
	}
}

// DestinationParts edits destinations.
func (ed Editor) DestinationParts() Parts[domain.Destination] {
	return Parts[domain.Destination]{
		editor: ed, kind: domain.PartDestination,
		list:      func(shop *domain.Shop) *[]domain.Destination { return &shop.Destinations },
		handles:   func(d *domain.Destination) (string, *bool) { return d.ID, &d.Disabled },
		stateless: func(d domain.Destination) domain.Destination { d.State = domain.DestinationState{}; return d },
	}
}

// RuleParts edits rules.
func (ed Editor) RuleParts() Parts[domain.Rule] {
	return Parts[domain.Rule]{
		editor: ed, kind: domain.PartRule,
		list:      func(shop *domain.Shop) *[]domain.Rule { return &shop.Rules },
		handles:   func(r *domain.Rule) (string, *bool) { return r.ID, &r.Disabled },
		stateless: func(r domain.Rule) domain.Rule { r.State = domain.RuleState{}; return r },
	}
}

// Kind says what the parts are.
func (p Parts[P]) Kind() domain.Part { return p.kind }

// All returns a shop's parts of this kind.
func (p Parts[P]) All(shop *domain.Shop) []P { return *p.list(shop) }

func (p Parts[P]) index(shop *domain.Shop, id string) int {
	return slices.IndexFunc(p.All(shop), func(part P) bool {
		own, _ := p.handles(&part)
		return own == id
	})
}

// Find fails with domain.NotFound.
func (p Parts[P]) Find(shop *domain.Shop, id string) (*P, error) {
	i := p.index(shop, id)
	if i < 0 {
		return nil, domain.Fail(domain.NotFound, "edit.not_found", shop.ID, p.kind, id)
	}
	return &p.All(shop)[i], nil
}

// Revision changes whenever someone changes the part, and not when another part or its state does.
func (p Parts[P]) Revision(shop *domain.Shop, id string) string {
	i := p.index(shop, id)
	if i < 0 {
		return Absent
	}
	return p.editor.revision(shop.ID, p.stateless(p.All(shop)[i]))
}

func (p Parts[P]) expect(shop *domain.Shop, id, revision string) error {
	switch current := p.Revision(shop, id); {
	case revision == AnyRevision && current == Absent:
		return ErrAbsent
	case meets(current, revision):
		return nil
	case revision == Absent:
		return &Taken{ID: id}
	}
	return ErrStale
}

// Taken is the refusal to create a part whose id another has.
type Taken struct{ ID string }

func (e *Taken) Error() string { return e.Unwrap().Error() }

// Unwrap makes it a conflict.
func (e *Taken) Unwrap() error { return domain.Fail(domain.Conflict, "edit.id_taken", e.ID) }

// Save adds or replaces a part. The paths of its problems and warnings are relative to it.
func (p Parts[P]) Save(ctx context.Context, e Editing, part P) (Edited, error) {
	id, _ := p.handles(&part)
	return p.save(ctx, e, id, func(*domain.Shop) P { return part })
}

// save stores the part that build returns. That sees the shop as it is at that moment, and may change it too.
func (p Parts[P]) save(ctx context.Context, e Editing, id string, build func(*domain.Shop) P) (Edited, error) {
	path := "none"
	edited, err := p.editor.edit(ctx, e, func(shop *domain.Shop) error {
		if err := p.expect(shop, id, e.Revision); err != nil {
			return err
		}
		part := build(shop)
		list, i := p.list(shop), p.index(shop, id)
		if i < 0 {
			i, *list = len(*list), append(*list, part)
		}
		(*list)[i], path = part, fmt.Sprintf("%ss[%d]", p.kind, i)
		return nil
	})
	edited.Warnings = within(edited.Warnings, path, false)
	return edited, errorWithin(err, path)
}

// Switch turns a part on or off, and keeps it.
func (p Parts[P]) Switch(ctx context.Context, e Editing, id string, on bool) error {
	_, err := p.editor.edit(ctx, e, func(shop *domain.Shop) error {
		part, err := p.Find(shop, id)
		if err == nil {
			_, disabled := p.handles(part)
			*disabled = !on
		}
		return err
	})
	return err
}

// SaveDestinationFor saves a destination and, in the same change, has the named rules send to it too.
func (ed Editor) SaveDestinationFor(ctx context.Context, e Editing, destination domain.Destination, rules []string) (Edited, error) {
	return ed.DestinationParts().save(ctx, e, destination.ID, func(shop *domain.Shop) domain.Destination {
		if domain.ValidID(destination.ID) {
			sendTo(shop, destination.ID, rules)
		}
		return destination
	})
}

// sendTo has the named rules send to a destination too.
func sendTo(shop *domain.Shop, destinationID string, rules []string) {
	for i := range shop.Rules {
		if rule := &shop.Rules[i]; slices.Contains(rules, rule.ID) && !rule.SendsTo(destinationID) {
			rule.To = append(slices.Clone(rule.To), destinationID)
		}
	}
}

// AdoptTemplates adds ready rules with their default parameters. One that the shop has
// already is left out, so that a form sent twice adds no rule twice.
func (ed Editor) AdoptTemplates(ctx context.Context, e Editing, templates, to []string) (Edited, error) {
	return ed.edit(ctx, e, func(shop *domain.Shop) error {
		for _, template := range templates[:min(len(templates), domain.MaxRules)] {
			if slices.ContainsFunc(shop.Rules, func(rule domain.Rule) bool { return rule.Template == template }) {
				continue
			}
			shop.Rules = append(shop.Rules, domain.Rule{ID: domain.FreeID(template, shop.Rule), Template: template, To: to})
		}
		return nil
	})
}
