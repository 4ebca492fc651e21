package privacy

import (
	"context"
	"maps"
	"slices"

	"notify/app"
	"notify/domain"
)

// buyerMemory is how long an erased buyer's hash is kept. It outlasts the retries of a fetch and any catching up,
// which may yet bring an order that nobody knew to be theirs.
const buyerMemory = 30 * domain.Day

// eraseRequestedBuyer obeys a shop system's webhook, or follows an erasure up: with its repeat, or with what has turned out to be the buyer's.
func (e Eraser) eraseRequestedBuyer(ctx context.Context, task app.Task, cmd domain.Erase) (*app.Change, error) {
	request, err := app.EntryByID(task.View, cmd.Trace)
	if err != nil {
		return nil, err
	}
	search := e.newSearch(task.View, task.Shop, cmd.Buyers, cmd.Trace)
	search.before = cmd.Before
	for _, tie := range cmd.Ties {
		if err := search.addTie(tie, ""); err != nil {
			return nil, err
		}
	}
	if err = search.followBuyer(ctx); err == nil {
		err = search.scanUntagged(ctx)
	}
	if err == nil && (cmd.After == 0 || len(search.found) > 0) {
		_, err = (&buyerErasure{search: search, asked: request}).run(ctx)
	}
	return &app.Change{ShopID: task.ShopID}, err
}

// buyerErasure erases what a search has found.
type buyerErasure struct {
	*search
	by domain.Actor
	// asked is the entry that asked for it. If a person did, that is the erasure's own first entry.
	asked domain.Entry
	total int
}

// run returns how many payloads it erased. Each of its changes raises the shop's revision, so work that had read one
// of them either starts over or has stored its copy already, and the second search finds that.
func (e *buyerErasure) run(ctx context.Context) (int, error) {
	err := e.eraseFound(ctx, true)
	if err == nil {
		err = e.again(ctx, e.asked.ID)
	}
	if err == nil && len(e.found) > 0 {
		err = e.eraseFound(ctx, false)
	}
	return e.total, err
}

// eraseFound logs each chunk in the change that erases it, and an erasure that found nothing too.
// What led the search to the rest goes last, so that the search can be repeated after an interruption.
func (e *buyerErasure) eraseFound(ctx context.Context, first bool) error {
	rest := make([]domain.EntryID, len(e.found))
	for i, found := range e.found {
		rest[len(rest)-1-i] = found.ID
	}
	for begun := false; !begun || len(rest) > 0; begun, first = true, false {
		chunk := rest[:min(len(rest), eraseChunk)]
		rest = rest[len(chunk):]
		if err := e.eraseChunk(ctx, chunk, first, !begun); err != nil {
			return err
		}
	}
	return nil
}

func (e *buyerErasure) eraseChunk(ctx context.Context, chunk []domain.EntryID, first, remember bool) error {
	return app.RetryOnConflict(func() error {
		admitted := e.by
		if !first {
			admitted = domain.Actor{} // an erasure that has begun is finished, whatever becomes of who asked
		}
		shop, err := app.Authenticate(e.Store.View(ctx, e.shop.ID), admitted)
		if err != nil {
			return err
		}
		change := app.NewChange(shop, e.Store.Now())
		if change.Erase, err = e.Store.Unerased(ctx, chunk); err != nil || len(change.Erase) == 0 && !first {
			return err
		}
		state := &change.EditShop().State
		state.HasErased, state.Former = true, e.unmentioned(state.Former)
		fact := domain.DataErased{Scope: domain.EraseBuyer, Payloads: len(change.Erase)}
		request, logged := e.asked, change.Append(domain.Entry{Trace: e.asked.ID, By: e.by, Fact: fact}, nil)
		if request.ID == 0 {
			request.ID, request.At = logged, change.Now
		}
		if remember {
			change.Remember = e.erasedTags(request, change)
		}
		if first {
			change.Enqueue(repeatTask(domain.Erase{Scope: domain.EraseBuyer, Buyers: e.tags, Trace: request.ID}, change.Now))
		}
		committed, err := e.Store.Commit(ctx, change)
		if err != nil {
			return err
		}
		e.total += len(change.Erase)
		if e.asked.ID == 0 {
			e.asked = domain.Entry{ID: committed.Entries[0], At: request.At}
		}
		return nil
	})
}

func (e *buyerErasure) erasedTags(request domain.Entry, change *app.Change) (erased []domain.ErasedTag) {
	// An account or a quoted order may be somebody else's too, so it counts only together with a name.
	unshared := slices.DeleteFunc(slices.Clone(e.accounts), func(account string) bool { return slices.Contains(e.sharedAccounts, account) })
	for _, tag := range slices.Concat(e.tags, e.namedTags(), app.NamedTags(e.Store, unshared, "")) {
		erased = append(erased, domain.ErasedTag{Tag: tag, Request: request.ID, At: request.At, Expires: change.Now.Add(buyerMemory)})
	}
	for _, tag := range app.TieTags(e.Store, e.shop.ID, slices.Collect(maps.Keys(e.ties))...) {
		erased = append(erased, domain.ErasedTag{Tag: tag, Request: request.ID, At: request.At})
	}
	return erased
}

// namedTags pairs each of the buyer's accounts and quoted orders with each of their names. An address that a marketplace
// or the staff enter for everybody has thousands of both, and then only those are paired that came together.
func (s *search) namedTags() (tags []string) {
	const maxPairs = 10_000
	weak := withAll(slices.Clone(s.accounts), app.TieTags(s.Store, s.shop.ID, s.quoted...)...)
	if len(weak)*len(s.names) <= maxPairs {
		return app.NamedTags(s.Store, weak, s.names...)
	}
	for _, found := range s.found {
		if !found.shared && slices.Contains(s.names, found.name) {
			own := slices.Concat(found.buyers, app.TieTags(s.Store, s.shop.ID, found.Quoted...))
			own = slices.DeleteFunc(own, func(tag string) bool { return !slices.Contains(weak, tag) })
			tags = append(tags, app.NamedTags(s.Store, own, found.name)...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(tags)))
}

// unmentioned leaves out the removed parts whose name has the buyer's address.
func (e *buyerErasure) unmentioned(former []domain.NamedPart) []domain.NamedPart {
	if len(e.emails) == 0 {
		return former
	}
	mentions := mentionsOf(e.emails...)
	return slices.DeleteFunc(slices.Clone(former), func(part domain.NamedPart) bool { return mentions.in(part.Name) })
}
