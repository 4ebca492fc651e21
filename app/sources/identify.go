package sources

import (
	"strconv"
	"time"

	"notify/app"
	"notify/domain"
)

// Identifier finds which entity a source's id stands for. An entity's key is the id that it was first seen
// under. If another entity had that before, it is "#" and its permanent id, or the id and a time.
type Identifier struct {
	view   app.View
	source string
	// prefix keeps the ids of one installation of a shop system from another's.
	prefix string
}

// NewIdentifier is for the ids that one installation of a shop system gives out.
func NewIdentifier(view app.View, shop *domain.Shop, source domain.Source, instance string) Identifier {
	prefix := shop.State.KeyPrefix(source.ID, domain.Instance{Type: source.Type, Name: instance})
	return Identifier{view: view, source: source.ID, prefix: prefix}
}

// Identity is an order with what is known of it.
type Identity struct {
	Key   string
	Known domain.KnownOrder
	// Predecessor is the key of the order that had its number until now.
	Predecessor string
	// Aliases are what to record so that it is found again.
	Aliases domain.Aliases
	// Bygone says that the report is about some order that had the number before this one.
	Bygone bool
}

func (i Identifier) byUID(uid string) string { return i.prefix + "#" + uid }

func (i Identifier) byTime(id string, at time.Time) string {
	return i.prefix + id + "@" + strconv.FormatInt(at.Unix(), 10)
}

// Holder returns the order that has an id now.
func (i Identifier) Holder(id string) (Identity, error) { return i.find(i.Key(id)) }

// Key is that of the first entity to have an id.
func (i Identifier) Key(id string) string { return i.prefix + id }

// find returns the order that a name leads to.
func (i Identifier) find(name string) (found Identity, err error) {
	found.Key = name
	if found.Known, err = i.view.Order(i.source, name); err == nil && found.Known.Holder != "" && found.Known.Holder != name {
		found.Key = found.Known.Holder
		found.Known, err = i.view.Order(i.source, found.Key)
	}
	return found, err
}

// Order identifies an order by its detail.
func (i Identifier) Order(id string, order domain.Order, fetched bool) (Identity, error) {
	number := i.Key(id)
	holder, err := i.find(number)
	if state := holder.Known.State; err != nil || state != nil && order.UID != "" && state.UID == order.UID {
		return holder, err
	}
	successor := i.byTime(id, order.CreatedAt)
	if order.UID != "" {
		successor = i.byUID(order.UID)
		renumbered, err := i.find(successor)
		if renumbered.Known.State != nil || err != nil {
			renumbered.Aliases = domain.Aliases{number: renumbered.Key}
			return renumbered, err
		}
	}
	switch other, err := i.isOther(holder, order, fetched); {
	case err != nil:
		return Identity{}, err
	case other:
		return Identity{Key: successor, Predecessor: holder.Key, Aliases: domain.Aliases{number: successor}}, nil
	case order.UID != "":
		holder.Aliases = domain.Aliases{successor: holder.Key}
	}
	return holder, nil
}

// isOther reports whether an order is not the one that has had its number so far.
func (i Identifier) isOther(holder Identity, order domain.Order, fetched bool) (bool, error) {
	state := holder.Known.State
	switch {
	case state != nil && state.IsOther(order):
		return true, nil
	case !holder.Known.Heard || state != nil && !fetched:
		return false, nil
	}
	heard, deleted, err := i.LastHeard(holder.Key)
	// A shop that can be asked never brings a deleted order back.
	return deleted && fetched || state == nil && !heard.IsZero() && order.CreatedAt.After(heard), err
}

// LastHeard returns when the latest event that was announced for an order occurred, and whether one was its deletion.
func (i Identifier) LastHeard(key string) (at time.Time, deleted bool, err error) {
	for _, event := range []domain.EventName{domain.OrderCreated, domain.OrderPaid, domain.OrderCancelled, domain.OrderDeleted} {
		first, found, err := i.Announced(domain.Occurrence{Name: event, Transition: "0"}, key)
		if err != nil {
			return at, false, err
		}
		at, deleted = domain.Later(at, first.Occurred), found && event == domain.OrderDeleted
	}
	return at, deleted, nil
}

// Announced returns the entry that first raised an occurrence for the entity with the given key.
func (i Identifier) Announced(occurrence domain.Occurrence, key string) (first domain.EventRaised, found bool, err error) {
	id, err := i.view.FirstEntry(occurrence.Once(i.source, domain.Entity{Key: key}))
	if id == 0 || err != nil {
		return first, false, err
	}
	entry, err := app.EntryByID(i.view, id)
	first, found = entry.Fact.(domain.EventRaised)
	return first, found, err
}

// UnseenOrder identifies an order whose detail is not to be had, by when its webhook says that things happened.
// numbered says that the source's ids are numbers, which can pass from one order to another.
func (i Identifier) UnseenOrder(signal domain.Signal, numbered bool) (Identity, error) {
	number := i.Key(signal.Entity.ID)
	holder, err := i.find(number)
	if err != nil || !numbered || !holder.Known.Heard {
		return holder, err
	}
	stranger := i.byTime(signal.Entity.ID, signal.At)
	state := holder.Known.State
	switch {
	case signal.States(domain.OrderDeleted) && state != nil:
		return i.deletedOrder(holder, signal, stranger)
	case !signal.States(domain.OrderCreated):
		return i.holderAt(holder, number, signal.At)
	}
	heard, deleted, err := i.LastHeard(holder.Key)
	latest := heard
	if state != nil {
		latest = domain.Later(heard, state.ChangedAt)
	}
	if deleted && signal.At.After(heard) || signal.At.Sub(latest) > domain.TwinLag {
		return Identity{Key: stranger, Predecessor: holder.Key, Aliases: domain.Aliases{number: stranger}}, err
	}
	return holder, err
}

// holderAt goes back from the order that has a number now to the one that had it at a time.
func (i Identifier) holderAt(holder Identity, number string, at time.Time) (Identity, error) {
	// Renumbering can make two orders each other's predecessor.
	visited := map[string]bool{}
	for !visited[holder.Key] {
		visited[holder.Key] = true
		state := holder.Known.State
		if state == nil && holder.Key == number || state != nil && state.Predecessor == "" {
			break
		}
		created, found, err := i.Announced(domain.Occurrence{Name: domain.OrderCreated, Transition: "0"}, holder.Key)
		if !found || !at.Before(created.Occurred) {
			return holder, err
		}
		if state == nil {
			holder.Bygone = true // an order that was never read has no record of its predecessor
			break
		}
		holder = Identity{Key: state.Predecessor}
		if holder.Known, err = i.view.Order(i.source, holder.Key); err != nil {
			return holder, err
		}
	}
	return holder, nil
}

// deletedOrder keeps a late report of a deletion from being taken for that of the order that has the number now.
func (i Identifier) deletedOrder(holder Identity, signal domain.Signal, stranger string) (Identity, error) {
	state := holder.Known.State
	switch {
	case state.ID != signal.Entity.ID:
		return Identity{Key: stranger}, nil // the holder has another number by now
	case signal.At.After(state.ChangedAt):
		return holder, nil
	case state.Predecessor != "":
		known, err := i.view.Order(i.source, state.Predecessor)
		if err != nil {
			return Identity{}, err
		}
		_, deleted, err := i.LastHeard(state.Predecessor)
		if !deleted && (known.State == nil || known.State.ID == signal.Entity.ID) {
			return Identity{Key: state.Predecessor, Known: known}, err
		}
	}
	if signal.At.Before(state.ChangedAt) && !state.ChangedAt.After(state.SeenAt.Add(domain.TwinLag)) {
		return Identity{Key: stranger}, nil
	}
	return holder, nil
}

// Entity identifies anything but an order, by comparing it with the one that was announced under its number.
func (i Identifier) Entity(id string, occurrences []domain.Occurrence, detail *domain.Detail) (string, error) {
	number := i.Key(id)
	if detail == nil || len(occurrences) == 0 || detail.UID == "" && detail.CreatedAt.IsZero() {
		return number, nil
	}
	first, found, err := i.Announced(occurrences[0], number)
	if !found {
		return number, err
	}
	announced, err := app.LoggedEvent(i.view, first.EventRef)
	announced.Detail.UID = first.UID // the payload may have been erased
	switch {
	case err != nil || !announced.IsOther(*detail):
		return number, err
	case detail.UID != "":
		return i.byUID(detail.UID), nil
	}
	return i.byTime(id, detail.CreatedAt), nil
}
