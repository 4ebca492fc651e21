package app

import (
	"strconv"
	"time"

	"notify/domain"
)

// identifier finds which entity a source's id stands for. An entity's key is the id that it was first seen
// under. If another entity had that before, it is "#" and its permanent id, or the id and a time.
type identifier struct {
	view   View
	source string
	// prefix keeps the ids of one installation of a shop system from another's.
	prefix string
}

func identifierFor(view View, shop *domain.Shop, source domain.Source, instance string) identifier {
	prefix := shop.State.KeyPrefix(source.ID, domain.Instance{Type: source.Type, Name: instance})
	return identifier{view: view, source: source.ID, prefix: prefix}
}

// identity is an order with what is known of it.
type identity struct {
	key   string
	known domain.KnownOrder
	// predecessor is the key of the order that had its number until now.
	predecessor string
	// aliases are what to record so that it is found again.
	aliases domain.Aliases
	// bygone says that the report is about some order that had the number before this one.
	bygone bool
}

func (i identifier) byUID(uid string) string { return i.prefix + "#" + uid }

func (i identifier) byTime(id string, at time.Time) string {
	return i.prefix + id + "@" + strconv.FormatInt(at.Unix(), 10)
}

// find returns the order that a name leads to.
func (i identifier) find(name string) (found identity, err error) {
	found.key = name
	if found.known, err = i.view.Order(i.source, name); err == nil && found.known.Holder != "" && found.known.Holder != name {
		found.key = found.known.Holder
		found.known, err = i.view.Order(i.source, found.key)
	}
	return found, err
}

// order identifies an order by its detail.
func (i identifier) order(id string, order domain.Order, fetched bool) (identity, error) {
	number := i.prefix + id
	holder, err := i.find(number)
	if state := holder.known.State; err != nil || state != nil && order.UID != "" && state.UID == order.UID {
		return holder, err
	}
	successor := i.byTime(id, order.CreatedAt)
	if order.UID != "" {
		successor = i.byUID(order.UID)
		renumbered, err := i.find(successor)
		if renumbered.known.State != nil || err != nil {
			renumbered.aliases = domain.Aliases{number: renumbered.key}
			return renumbered, err
		}
	}
	switch other, err := i.isOther(holder, order, fetched); {
	case err != nil:
		return identity{}, err
	case other:
		return identity{key: successor, predecessor: holder.key, aliases: domain.Aliases{number: successor}}, nil
	case order.UID != "":
		holder.aliases = domain.Aliases{successor: holder.key}
	}
	return holder, nil
}

// isOther reports whether an order is not the one that has had its number so far.
func (i identifier) isOther(holder identity, order domain.Order, fetched bool) (bool, error) {
	state := holder.known.State
	switch {
	case state != nil && state.IsOther(order):
		return true, nil
	case !holder.known.Heard || state != nil && !fetched:
		return false, nil
	}
	heard, deleted, err := i.lastHeard(holder.key)
	// A shop that can be asked never brings a deleted order back.
	return deleted && fetched || state == nil && !heard.IsZero() && order.CreatedAt.After(heard), err
}

// lastHeard returns when the latest event that was announced for an order occurred, and whether one was its deletion.
func (i identifier) lastHeard(key string) (at time.Time, deleted bool, err error) {
	for _, event := range []domain.EventName{domain.OrderCreated, domain.OrderPaid, domain.OrderCancelled, domain.OrderDeleted} {
		first, found, err := i.announced(domain.Occurrence{Name: event, Transition: "0"}, key)
		if err != nil {
			return at, false, err
		}
		at, deleted = domain.Later(at, first.Occurred), found && event == domain.OrderDeleted
	}
	return at, deleted, nil
}

func (i identifier) announced(occurrence domain.Occurrence, key string) (first domain.EventRaised, found bool, err error) {
	id, err := i.view.Announcement(occurrence.Once(i.source, domain.Entity{Key: key}))
	if id == 0 || err != nil {
		return first, false, err
	}
	entry, err := entryByID(i.view, id)
	first, found = entry.Fact.(domain.EventRaised)
	return first, found, err
}

// unseenOrder identifies an order whose detail is not to be had, by when its webhook says that things happened.
// numbered says that the source's ids are numbers, which can pass from one order to another.
func (i identifier) unseenOrder(signal domain.Signal, numbered bool) (identity, error) {
	number := i.prefix + signal.Entity.ID
	holder, err := i.find(number)
	if err != nil || !numbered || !holder.known.Heard {
		return holder, err
	}
	stranger := i.byTime(signal.Entity.ID, signal.At)
	state := holder.known.State
	switch {
	case signal.States(domain.OrderDeleted) && state != nil:
		return i.deletedOrder(holder, signal, stranger)
	case !signal.States(domain.OrderCreated):
		return i.holderAt(holder, number, signal.At)
	}
	heard, deleted, err := i.lastHeard(holder.key)
	latest := heard
	if state != nil {
		latest = domain.Later(heard, state.ChangedAt)
	}
	if deleted && signal.At.After(heard) || signal.At.Sub(latest) > domain.TwinLag {
		return identity{key: stranger, predecessor: holder.key, aliases: domain.Aliases{number: stranger}}, err
	}
	return holder, err
}

// holderAt goes back from the order that has a number now to the one that had it at a time.
func (i identifier) holderAt(holder identity, number string, at time.Time) (identity, error) {
	// Renumbering can make two orders each other's predecessor.
	visited := map[string]bool{}
	for !visited[holder.key] {
		visited[holder.key] = true
		state := holder.known.State
		if state == nil && holder.key == number || state != nil && state.Predecessor == "" {
			break
		}
		created, found, err := i.announced(domain.Occurrence{Name: domain.OrderCreated, Transition: "0"}, holder.key)
		if !found || !at.Before(created.Occurred) {
			return holder, err
		}
		if state == nil {
			holder.bygone = true // an order that was never read has no record of its predecessor
			break
		}
		holder = identity{key: state.Predecessor}
		if holder.known, err = i.view.Order(i.source, holder.key); err != nil {
			return holder, err
		}
	}
	return holder, nil
}

// deletedOrder keeps a late report of a deletion from being taken for that of the order that has the number now.
func (i identifier) deletedOrder(holder identity, signal domain.Signal, stranger string) (identity, error) {
	state := holder.known.State
	switch {
	case state.ID != signal.Entity.ID:
		return identity{key: stranger}, nil // the holder has another number by now
	case signal.At.After(state.ChangedAt):
		return holder, nil
	case state.Predecessor != "":
		known, err := i.view.Order(i.source, state.Predecessor)
		if err != nil {
			return identity{}, err
		}
		_, deleted, err := i.lastHeard(state.Predecessor)
		if !deleted && (known.State == nil || known.State.ID == signal.Entity.ID) {
			return identity{key: state.Predecessor, known: known}, err
		}
	}
	if signal.At.Before(state.ChangedAt) && !state.ChangedAt.After(state.SeenAt.Add(domain.TwinLag)) {
		return identity{key: stranger}, nil
	}
	return holder, nil
}

// entity identifies anything but an order, by comparing it with the one that was announced under its number.
func (i identifier) entity(id string, occurrences []domain.Occurrence, detail *domain.Detail) (string, error) {
	number := i.prefix + id
	if detail == nil || len(occurrences) == 0 || detail.UID == "" && detail.CreatedAt.IsZero() {
		return number, nil
	}
	first, found, err := i.announced(occurrences[0], number)
	if !found {
		return number, err
	}
	announced, err := loggedEvent(i.view, first.EventRef)
	announced.Detail.UID = first.UID // the payload may have been erased
	switch {
	case err != nil || !announced.IsOther(*detail):
		return number, err
	case detail.UID != "":
		return i.byUID(detail.UID), nil
	}
	return i.byTime(id, detail.CreatedAt), nil
}

// noteInstance records which shop system a source's ids belong to, so that they are not mistaken for a later one's.
func noteInstance(tx Tx, source domain.Source, instance string) error {
	shop, err := tx.Shop()
	if err != nil {
		return err
	}
	state := shop.State
	if instance == "" || !state.NoteInstance(source.ID, domain.Instance{Type: source.Type, Name: instance}) {
		return nil
	}
	return updateShop(tx, func(shop *domain.Shop) error {
		shop.State = state
		return nil
	})
}
