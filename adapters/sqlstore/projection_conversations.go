package sqlstore

import (
	"fmt"
	"slices"

	"notify/domain"
)

// maxOrderEvents bounds what an edit reads of an order's refunds and shipments.
const maxOrderEvents = 100

var orderEventsTable = newTable("order_events", "generation, order_key, entry", "ON CONFLICT DO NOTHING")

func keyOfOrder(order domain.OrderKey) string { return orderKey(0, order.Source, order.Order).key }

// projectConversation applies the entries that an order's conversations rest on.
func (b *batch) projectConversation(generation int64, entry domain.Entry) {
	switch fact := entry.Fact.(type) {
	case domain.DeliveryAttempted:
		if start := fact.Begins; start != nil {
			b.do(`INSERT INTO conversations (generation, order_key, key, begun) VALUES (?, ?, ?, ?)
				ON CONFLICT (generation, order_key, key) DO UPDATE SET begun = excluded.begun, edited = NULL`,
				generation, keyOfOrder(start.OrderKey), start.Key, int64(entry.ID))
		}
	case domain.MessageEdited:
		// The conversation may have begun anew while the edit was under way.
		b.do(`UPDATE conversations SET edited = ? WHERE generation = ? AND order_key = ? AND key = ? AND begun = ?`,
			int64(entry.ID), generation, keyOfOrder(fact.OrderKey), fact.Key, int64(fact.Begun))
	case domain.EventRaised:
		if fact.Order != "" && fact.Event.MarksOrder() {
			b.insert(orderEventsTable, generation, keyOfOrder(domain.OrderKey{Source: fact.Source, Order: fact.Order}), int64(entry.ID))
		}
	}
}

type conversationRow struct {
	Begun int64  `db:"begun"`
	First []byte `db:"first"`
	Edit  []byte `db:"edit"`
}

// Conversation implements app.View.
func (v *view) Conversation(order domain.OrderKey, key string) (*domain.KnownConversation, error) {
	found, err := v.conversations(` AND key = ?`, v.shopID, keyOfOrder(order), key)
	if len(found) == 0 || err != nil {
		return nil, err
	}
	return &found[0], nil
}

// Conversations implements app.View.
func (v *view) Conversations(order domain.OrderKey) ([]domain.KnownConversation, error) {
	return v.conversations(` ORDER BY key`, v.shopID, keyOfOrder(order))
}

func (v *view) conversations(tail string, args ...any) ([]domain.KnownConversation, error) {
	var rows []conversationRow
	err := v.selectAll(&rows, `SELECT begun, `+storedFactsOf(v.store.engine, "c.begun")+` AS first, `+storedFactsOf(v.store.engine, "c.edited")+` AS edit
		FROM conversations c WHERE `+inGeneration+` AND order_key = ?`+tail, args...)
	found := make([]domain.KnownConversation, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		found[i], err = rows[i].decode()
	}
	return found, err
}

func (r conversationRow) decode() (known domain.KnownConversation, err error) {
	known.Begun = domain.EntryID(r.Begun)
	if known.First, err = decodeAs[domain.DeliveryAttempted](r.First); err != nil || known.First.Begins == nil {
		return known, fmt.Errorf("entry %d began no conversation; `notify rebuild` mends the projections", r.Begun)
	}
	if len(r.Edit) > 0 {
		edit, err := decodeAs[domain.MessageEdited](r.Edit)
		known.Edit = &edit
		return known, err
	}
	return known, nil
}

// OrderEvents implements app.View.
func (v *view) OrderEvents(order domain.OrderKey) ([]domain.EventRef, error) {
	var facts [][]byte
	err := v.selectAll(&facts, `SELECT `+storedFactsOf(v.store.engine, "o.entry")+` FROM order_events o
		WHERE `+inGeneration+` AND order_key = ? ORDER BY entry DESC LIMIT ?`, v.shopID, keyOfOrder(order), maxOrderEvents)
	events := make([]domain.EventRef, len(facts))
	for i := 0; i < len(facts) && err == nil; i++ {
		var raised domain.EventRaised
		raised, err = decodeAs[domain.EventRaised](facts[i])
		events[i] = raised.EventRef
	}
	slices.Reverse(events)
	return events, err
}
