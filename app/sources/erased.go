package sources

import (
	"cmp"
	"slices"

	"notify/app"
	"notify/domain"
)

// Erasures knows what news of one source is about a buyer who was erased.
// In a shop that has never erased one, it reads nothing.
type Erasures struct {
	ids  Identifier
	keys app.Hasher
	shop *domain.Shop
}

// Erasures asks about the identifier's source.
func (i Identifier) Erasures(keys app.Hasher, shop *domain.Shop) Erasures {
	return Erasures{ids: i, keys: keys, shop: shop}
}

func (e Erasures) ofTies(ties ...domain.Tie) ([]domain.ErasedTag, error) {
	if !e.shop.State.HasErased || len(ties) == 0 {
		return nil, nil
	}
	return e.ids.view.ErasedTags(app.TieTags(e.keys, e.shop.ID, ties...))
}

// Has reports whether an entity whose key is known was erased.
func (e Erasures) Has(entity domain.Entity) (bool, error) {
	erased, err := e.ofTies(domain.TieTo(e.ids.source, entity))
	return len(erased) > 0, err
}

// ForbidFetch reports whether a signal is known to be about something erased before its detail is asked for.
func (e Erasures) ForbidFetch(cmd domain.ProcessSignal) (bool, error) {
	signal := cmd.Signal
	switch kind := signal.Entity.Kind; {
	case !e.shop.State.HasErased:
		return false, nil
	case kind == domain.KindCustomer || kind == domain.KindShipment:
		return e.Has(signal.Entity.Keyed(e.ids.Key(signal.Entity.ID)))
	case kind != domain.KindOrder:
		return false, nil // a document's number may have passed to another, which only its detail shows
	}
	order, err := e.ids.UnseenOrder(signal, true)
	if err != nil {
		return false, err
	}
	erased, err := e.ofTies(domain.Tie{Source: e.ids.source, Kind: domain.KindOrder, Key: order.Key})
	if len(erased) == 0 || err != nil {
		return false, err
	}
	// A new order may have taken the erased one's number.
	if (signal.States(domain.OrderCreated) || signal.Listed) && cmd.Webhook > erased[0].Request {
		return false, nil
	}
	_, deleted, err := e.ids.LastHeard(order.Key)
	return !deleted, err
}

// Cover says whether news is an erased buyer's.
type Cover struct {
	Erased bool
	// ties were not known to be that buyer's until now.
	ties    []domain.Tie
	tags    []string
	erasure domain.ErasedTag
}

// Cover finds whether a signal and its detail are about an erased order or payment, or about what an erased buyer did before the erasure.
func (e Erasures) Cover(cmd domain.ProcessSignal, detail *domain.Detail) (Cover, error) {
	if !e.shop.State.HasErased {
		return Cover{}, nil
	}
	buyer := cmd.Signal.Buyer
	if detail != nil {
		buyer = cmp.Or(detail.Buyer, buyer)
	}
	ties, err := e.ids.Ties(cmd.Signal, detail, cmd.Arrived)
	if err != nil {
		return Cover{}, err
	}
	if buyer == (domain.Buyer{}) {
		ties.Firm = ties.All()
	}
	own := app.TieTags(e.keys, e.shop.ID, ties.Firm...)
	erased, err := e.ids.view.ErasedTags(slices.Concat(own, app.BuyerTags(e.keys, e.shop.ID, e.ids.source, buyer)))
	first := slices.IndexFunc(erased, func(tag domain.ErasedTag) bool { return slices.Contains(own, tag.Tag) || precedes(cmd, detail, tag) })
	if first < 0 || err != nil {
		return Cover{}, err
	}
	cover := Cover{Erased: true, erasure: erased[first]}
	for i, tag := range own {
		if !slices.ContainsFunc(erased, func(known domain.ErasedTag) bool { return known.Tag == tag }) {
			cover.ties, cover.tags = append(cover.ties, ties.Firm[i]), append(cover.tags, tag)
		}
	}
	return cover, nil
}

// Extend has the erasure reach what the news has shown to be the buyer's, such as an order that was
// stored under a mistyped address. The change has to append an entry afterwards.
func (c Cover) Extend(change *app.Change, trace domain.EntryID) {
	for _, tag := range c.tags {
		change.Remember = append(change.Remember, domain.ErasedTag{Tag: tag, Request: c.erasure.Request, At: c.erasure.At})
	}
	if len(c.ties) > 0 {
		erase := domain.Erase{Scope: domain.EraseBuyer, Ties: c.ties, Trace: trace, After: trace, Before: change.NextEntry()}
		change.Enqueue(domain.Task{Command: erase, Queue: app.TimerQueue})
	}
}

// precedes reports whether news is from before a buyer's erasure. What they do afterwards is announced as usual.
func precedes(cmd domain.ProcessSignal, detail *domain.Detail, erasure domain.ErasedTag) bool {
	happened := cmd.Signal.At
	if detail != nil && detail.Order != nil && !detail.Order.CreatedAt.IsZero() {
		happened = detail.Order.CreatedAt
	}
	// A source's times are whole seconds. Within the erasure's own, a webhook that came on time is taken to be later.
	return cmd.Webhook <= erasure.Request ||
		cmd.Recovered && !happened.After(erasure.At) ||
		cmd.Signal.Fetch && happened.Before(domain.SourceTime(erasure.At))
}
