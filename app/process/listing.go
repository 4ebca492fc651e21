package process

import (
	"context"
	"errors"
	"math"
	"slices"

	"notify/app"
	"notify/app/deliver"
	"notify/app/rules"
	"notify/domain"
)

// Listings reads the whole of a list or a digest from the log, without whatever has been erased by then.
// Each is known by an entry: the one that holds a list's members, or the one that gathered a digest's first.
type Listings struct {
	Store     app.Store
	Rules     *rules.Compiler
	PublicURL string
}

// Complete implements deliver.Listings.
func (l Listings) Complete(view app.View, shop *domain.Shop, send domain.SendMessage, msg *domain.OutboundMessage, attach bool) error {
	if msg.Event.Detail.List != nil {
		whole, _, err := reopen(view, l.Store, l.Rules, shop, msg.Event, math.MaxInt)
		msg.Event = whole.Event
		return err
	}
	entry, err := listingOf(view, send.Queued, send.Outbound)
	if err != nil {
		return err
	}
	if msg.Message.Listing.Linked {
		msg.Message.Link = domain.Link{
			URL: l.PublicURL + "/shops/" + shop.ID + "/lists/" + entry.ID.String(), Label: domain.Because("list.open_whole").In(shop.Language),
		}
	}
	if !attach {
		return nil
	}
	table, err := l.table(view, shop, entry)
	if errors.Is(err, domain.ErrErased) {
		return nil
	}
	msg.Attachment = &table
	return err
}

// Shown gives a logged list the orders that its message shows, and any other event as it is.
func (l Listings) Shown(ctx context.Context, shopID string, event domain.Event) (domain.Event, error) {
	if event.Detail.List == nil {
		return event, nil
	}
	view := l.Store.View(ctx, shopID)
	shop, err := view.Shop()
	if err != nil {
		return event, err
	}
	made, _, err := reopen(view, l.Store, l.Rules, shop, event, domain.MaxShown)
	return made.Event, err
}

// reopen reads a stored list with its rule as it was then.
func reopen(view app.View, keys app.Hasher, compiler *rules.Compiler, shop *domain.Shop, event domain.Event, limit int) (madeList, rules.Rule, error) {
	rule, err := compiler.AsItWas(view, shop, event.Detail.List.Rule)
	if err != nil {
		return madeList{}, rule, err
	}
	made, err := readList(view, keys, shop.ID, rule, event, limit)
	return made, rule, err
}

// listingOf finds what a delivery's message shows the beginning of. A list that had to wait was made again, right before its message.
func listingOf(view app.View, queuedID, outbound domain.EntryID) (domain.Entry, error) {
	queued, err := app.EntryByID(view, queuedID)
	if err != nil {
		return queued, err
	}
	if fact, _ := queued.Fact.(domain.DeliveryQueued); fact.IsDigest() {
		first, _, err := digestBounds(view, queued)
		if err != nil {
			return queued, err
		}
		return app.EntryByID(view, first)
	}
	again, err := view.Entries(app.EntryFilter{
		Page: app.Page{Before: outbound, Newest: true, Limit: 1}, Trace: queued.Trace, Types: domain.TypesOf(domain.DetailRead{}),
	})
	if len(again) > 0 || err != nil {
		return append(again, queued)[0], err
	}
	return app.EntryByID(view, queued.Trace)
}

// Table reads the list or digest that an entry stands for. It fails with domain.NotFound if that is neither, or is past the retention period.
func (l Listings) Table(ctx context.Context, shop *domain.Shop, id domain.EntryID) (domain.Table, error) {
	view := l.Store.View(ctx, shop.ID)
	entry, err := app.EntryByID(view, id)
	if err != nil {
		return domain.Table{}, err
	}
	return l.table(view, shop, entry)
}

func (l Listings) table(view app.View, shop *domain.Shop, entry domain.Entry) (table domain.Table, err error) {
	if _, gathered := entry.Fact.(domain.DigestGathered); gathered {
		return l.digestTable(view, shop, entry)
	}
	made, rule, err := storedList(view, l.Store, l.Rules, shop, entry)
	if err != nil {
		return table, err
	}
	table = rule.Compiled.ListTable(made.Event, func(yield func(domain.Order) bool) {
		for member, failure := range listed(view, rule, made.Event) {
			if err = failure; err != nil || !yield(member.order) {
				return
			}
		}
	})
	return table, err
}

var errNoListing = domain.Fail(domain.NotFound, "list.not_found")

// storedList reopens the list that an entry holds.
func storedList(view app.View, keys app.Hasher, compiler *rules.Compiler, shop *domain.Shop, entry domain.Entry) (madeList, rules.Rule, error) {
	entity := entry.Snapshot().Entity
	if entity.Kind != domain.KindList || entry.Snapshot().Source != "" {
		return madeList{}, rules.Rule{}, errNoListing
	}
	payload, err := view.Payload(entry.ID)
	if err != nil {
		return madeList{}, rules.Rule{}, err
	}
	event := domain.Event{Name: domain.ListOrders, Entity: entity, At: entry.At, Detail: *payload.Detail}
	return reopen(view, keys, compiler, shop, event, domain.MaxShown)
}

func (l Listings) digestTable(view app.View, shop *domain.Shop, first domain.Entry) (domain.Table, error) {
	closed, err := digestEnd(view, first)
	if err != nil {
		return domain.Table{}, err
	}
	reader, err := newDigestReader(view, shop, l.Rules, l.Store, first.ID, closed.ID)
	if err != nil {
		return domain.Table{}, err
	}
	read, err := reader.read(math.MaxInt)
	if err != nil {
		return domain.Table{}, err
	}
	return reader.rule.Compiled.DigestTable(read.Digest, slices.Values(read.rows)), nil
}

// digestEnd finds the entry that closed the window of a member.
func digestEnd(view app.View, member domain.Entry) (domain.Entry, error) {
	gathered, _ := member.Fact.(domain.DigestGathered)
	filter := app.EntryFilter{Page: app.Page{After: member.ID}, Trace: gathered.Window, Types: domain.TypesOf(domain.DigestClosed{})}
	for entry, err := range app.Entries(view, filter) {
		if end, _ := entry.Fact.(domain.DigestClosed); err != nil || end.Rule == gathered.Rule {
			return entry, err
		}
	}
	return domain.Entry{}, errNoListing
}

// Rewriter implements deliver.DigestWriter.
type Rewriter struct {
	Rules *rules.Compiler
	Keys  app.Hasher
}

// Rewrite writes a delivery's list or digest again, without what was erased.
func (r Rewriter) Rewrite(view app.View, shop *domain.Shop, queued domain.Entry, outbound domain.EntryID) (deliver.Rewritten, error) {
	if fact, _ := queued.Fact.(domain.DeliveryQueued); fact.IsDigest() {
		return r.rewriteDigest(view, shop, queued)
	}
	entry, err := listingOf(view, queued.ID, outbound)
	if err != nil {
		return deliver.Rewritten{}, err
	}
	made, rule, err := storedList(view, r.Keys, r.Rules, shop, entry)
	if err != nil {
		return deliver.Rewritten{}, err
	}
	message, _ := rule.Compiled.Render(made.Event, rule.Evaluate(made.Event).Result)
	return deliver.Rewritten{Holds: true, Message: message, Buyers: made.buyers}, nil
}
