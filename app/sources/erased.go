package sources

import (
	"cmp"
	"slices"
	"time"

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

// Suspect returns the key of the erased entity that a signal seems to be about, before its detail is asked for.
// An order's number may have passed to another order unseen, which IsStill tells.
func (e Erasures) Suspect(signal domain.Signal) (key string, err error) {
	switch kind := signal.Entity.Kind; {
	case !e.shop.State.HasErased:
		return "", nil
	case kind == domain.KindCustomer || kind == domain.KindShipment:
		key = e.ids.Key(signal.Entity.ID)
	case kind == domain.KindOrder:
		order, err := e.ids.UnseenOrder(signal, true)
		if err != nil {
			return "", err
		}
		key = order.Key
	default:
		return "", nil // a document's number may have passed to another, which only its detail shows
	}
	if erased, err := e.Has(signal.Entity.Keyed(key)); !erased {
		return "", err
	}
	return key, nil
}

// IsStill reports whether the order that the source lists under a number is the erased one with the given key.
// If it lists none, only a webhook from before the erasure is taken to be about that one.
func (e Erasures) IsStill(key string, listed *domain.Order, webhook domain.EntryID) (bool, error) {
	if listed != nil {
		order, err := e.ids.Order(listed.ID, *listed, true)
		return order.Key == key, err
	}
	erased, err := e.ofTies(e.orderTie(key))
	return len(erased) > 0 && webhook <= erased[0].Request, err
}

// Doubts reports whether a document's order number is too little to tell if its buyer was erased. An erased order is not
// watched, so it may have lost its number to another, or have one that is not known.
func (e Erasures) Doubts(detail *domain.Detail) (bool, error) {
	if !e.shop.State.HasErased || detail == nil || detail.OrderRef() == nil || detail.OrderRef().OrderID == "" {
		return false, nil
	}
	holder, err := e.ids.Holder(detail.OrderRef().OrderID)
	if holder.Known.State == nil || err != nil {
		return true, err
	}
	erased, err := e.ofTies(e.orderTie(holder.Key))
	return len(erased) > 0, err
}

func (e Erasures) orderTie(key string) domain.Tie {
	return domain.Tie{Source: e.ids.source, Kind: domain.KindOrder, Key: key}
}

// Cover says whether news is an erased buyer's.
type Cover struct {
	Erased bool
	// ties were not known to be that buyer's until now.
	ties    []domain.Tie
	tags    []string
	erasure domain.ErasedTag
}

// Cover finds whether a signal and its detail are about an erased order or payment, or about what an erased buyer did
// before the erasure. listed, if set, is the order that a document belongs to, as the source has just shown it.
func (e Erasures) Cover(cmd domain.ProcessSignal, detail *domain.Detail, listed *domain.Order) (Cover, error) {
	if !e.shop.State.HasErased {
		return Cover{}, nil
	}
	ties, err := e.ties(cmd, detail, listed)
	if err != nil {
		return Cover{}, err
	}
	buyer, name := cmd.Signal.Buyer, cmd.Signal.Named(detail)
	if detail != nil {
		buyer = cmp.Or(detail.Buyer, buyer)
	}
	own := app.TieTags(e.keys, e.shop.ID, ties.Firm...)
	certain := own
	if buyer == (domain.Buyer{}) {
		// Two people's payments can quote the same order.
		certain = slices.Concat(own, app.NamedTags(e.keys, app.TieTags(e.keys, e.shop.ID, ties.Quoted...), name))
	}
	erased, err := e.ids.view.ErasedTags(slices.Concat(certain, e.buyerTags(buyer, name)))
	if len(erased) == 0 || err != nil {
		return Cover{}, err
	}
	news, err := e.dated(cmd, detail, listed, ties)
	first := slices.IndexFunc(erased, func(tag domain.ErasedTag) bool { return slices.Contains(certain, tag.Tag) || news.precedes(tag) })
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

func (e Erasures) ties(cmd domain.ProcessSignal, detail *domain.Detail, listed *domain.Order) (Ties, error) {
	ties, err := e.ids.Ties(cmd.Signal, detail, cmd.Arrived)
	if listed == nil || err != nil {
		return ties, err
	}
	order, err := e.ids.Order(listed.ID, *listed, true)
	ties.Firm = append(slices.DeleteFunc(ties.Firm, isOrder), e.orderTie(order.Key))
	return ties, err
}

func isOrder(tie domain.Tie) bool { return tie.Kind == domain.KindOrder }

// buyerTags are those under which an erasure may have remembered a buyer. An account that was not itself asked
// for is remembered with the buyer's names, and with an empty one if nobody else was seen to use it.
func (e Erasures) buyerTags(buyer domain.Buyer, name string) []string {
	var names []string
	if name != "" {
		names = append(names, name)
	}
	if buyer.Email == "" {
		names = append(names, "")
	}
	account := app.AccountTags(e.keys, e.shop.ID, e.ids.source, buyer)
	return slices.Concat(app.AddressTags(e.keys, e.shop.ID, buyer), account, app.NamedTags(e.keys, account, names...))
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

// datedNews is what tells whether news is from before an erasure.
type datedNews struct {
	domain.ProcessSignal
	// began is when its order was placed or its payment made, by the source's clock.
	began time.Time
	// read is the latest detail of its order so far.
	read domain.EntryID
}

func (e Erasures) dated(cmd domain.ProcessSignal, detail *domain.Detail, order *domain.Order, ties Ties) (datedNews, error) {
	news := datedNews{ProcessSignal: cmd, began: cmp.Or(cmd.Signal.Began, cmd.Signal.At, cmd.Arrived)}
	if detail != nil {
		news.began, order = cmp.Or(detail.CreatedAt, news.began), cmp.Or(detail.Order, order)
	}
	if order != nil {
		news.began = cmp.Or(order.CreatedAt, news.began)
	}
	i := slices.IndexFunc(ties.Firm, isOrder)
	if i < 0 {
		return news, nil
	}
	known, err := e.ids.view.Order(e.ids.source, ties.Firm[i].Key)
	news.read = known.Detail
	return news, err
}

// precedes reports whether news is from before a buyer's erasure. What they do afterwards is announced as usual.
func (n datedNews) precedes(erasure domain.ErasedTag) bool {
	switch {
	case n.Webhook <= erasure.Request:
		return true
	case n.read > erasure.Request && erasure.IsNear(n.began):
		return false // its order was taken for a new one before
	case n.Recovered:
		return !n.began.After(erasure.At)
	}
	return erasure.Follows(n.began, n.Arrived.Sub(n.Signal.At))
}
