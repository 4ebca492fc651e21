package app

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"notify/domain"
)

// maxStoryEntries bounds a trace. Only a mass event or a flood of repeats comes near it.
const maxStoryEntries = 5000

// Trace returns all that followed from the webhook that an entry belongs to, oldest first.
// With a subject, what a mass event did to other entities is left out.
func (h *Hub) Trace(ctx context.Context, shopID string, id domain.EntryID, subject string) ([]domain.Entry, error) {
	view := h.store.View(ctx, shopID)
	entry, err := entryByID(view, id)
	if err == nil && entry.Trace != 0 {
		entry, err = entryByID(view, entry.Trace)
	}
	if err != nil {
		return nil, err
	}
	story, ours := []domain.Entry{entry}, map[domain.EntryID]bool{entry.ID: true}
	for next, err := range entries(view, EntryFilter{Trace: entry.ID}) {
		if err != nil {
			return nil, err
		}
		concerns := subject == "" || next.Subject == "" || next.Subject == subject
		if step, ok := next.Fact.(interface{ Step() domain.DeliveryStep }); ok {
			concerns = ours[step.Step().Queued]
		}
		if concerns {
			story, ours[next.ID] = append(story, next), true
		}
		if len(story) == maxStoryEntries {
			break
		}
	}
	return story, nil
}

// TracesOf returns everything that the log has on an order's number or an entity's id, oldest first.
func (h *Hub) TracesOf(ctx context.Context, shopID, subject string) ([]domain.Entry, error) {
	all, _, err := h.stories(ctx, shopID, EntryFilter{Subject: subject}, math.MaxInt, math.MaxInt)
	return all, err
}

// traces merges, oldest first, those that a subject's entries belong to. It
// begins no further trace once it has reached either limit, and then reports a cut.
func (h *Hub) stories(ctx context.Context, shopID string, filter EntryFilter, storyLimit, entryLimit int) (all []domain.Entry, cut bool, err error) {
	told := map[domain.EntryID]bool{}
	for entry, err := range h.Entries(ctx, shopID, filter) {
		if err != nil {
			return nil, false, err
		}
		if told[entry.TraceID()] {
			continue
		}
		if cut = len(told) == storyLimit || len(all) >= entryLimit; cut {
			break
		}
		told[entry.TraceID()] = true
		story, err := h.Trace(ctx, shopID, entry.ID, filter.Subject)
		if err != nil {
			return nil, false, err
		}
		all = append(all, story...)
	}
	slices.SortFunc(all, func(a, b domain.Entry) int { return cmp.Compare(a.ID, b.ID) })
	return all, cut, nil
}

// ShownEntry is an entry with its payload, fit to be shown.
type ShownEntry struct {
	domain.Entry
	// Payload is empty if there is none or it was erased. A webhook's body has its credentials masked.
	Payload domain.Payload
	Erased  bool
}

// Show reads one entry and its payload.
func (h *Hub) Show(ctx context.Context, shopID string, id domain.EntryID) (ShownEntry, error) {
	view := h.store.View(ctx, shopID)
	entry, err := entryByID(view, id)
	if err != nil {
		return ShownEntry{}, err
	}
	payload, err := view.Payload(id)
	if domain.CodeOf(err) == domain.Internal {
		return ShownEntry{}, err
	}
	if payload.Buyers = nil; payload.Webhook != nil {
		// The source may have been removed or given another type since, so every adapter looks.
		for _, source := range h.Sources {
			payload.Webhook.Body = source.Mask(payload.Webhook.Body)
		}
	}
	return ShownEntry{Entry: entry, Payload: payload, Erased: errors.Is(err, domain.ErrErased)}, nil
}

// ShowAny is Show for the operator, who need not know the entry's shop.
func (h *Hub) ShowAny(ctx context.Context, id domain.EntryID) (ShownEntry, error) {
	found, err := h.store.AllEntries(ctx, EntryFilter{Page: Page{After: id - 1, Before: id + 1}})
	if err != nil {
		return ShownEntry{}, err
	}
	if id <= 0 || len(found) == 0 {
		return ShownEntry{}, domain.Errorf(domain.NotFound, "the log has no entry %d", id)
	}
	return h.Show(ctx, found[0].Shop, id)
}
