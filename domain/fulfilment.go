package domain

import "slices"

// sentStatuses are the statuses that say that an order has left, without accents, in the words that shops
// usually give them. Only a whole name counts, since "Odeslána výzva k platbě" is still to be packed.
var sentStatuses = []string{
	"completed", "fulfilled", "shipped", "dispatched", "delivered",
	"vyrizena", "vyrizeno", "odeslana", "odeslano", "expedovana", "expedovano", "vyexpedovana", "vyexpedovano",
	"predana dopravci", "predano dopravci", "predana prepravci", "predano prepravci", "dorucena", "doruceno", "vyzvednuta", "vyzvednuto",
	"vybavena", "vybavene", "odoslana", "odoslane", "expedovane", "odovzdana dopravcovi", "odovzdane dopravcovi", "dorucene",
}

var sentStatusIDs []string

// AddSentStatusID lets an adapter's init name a status that says that an order has left, however a shop has renamed it.
// Stored orders have only their status's id, so its meaning is looked up when they are read.
func AddSentStatusID(id string) { sentStatusIDs = append(sentStatusIDs, id) }

// HasLeft reports whether the shop has nothing more to pack for the order.
func (o Order) HasLeft() bool {
	return o.Fulfilled || o.CashDesk || slices.Contains(sentStatusIDs, o.StatusID) || slices.Contains(sentStatuses, FoldText(o.Status))
}

// IsOpen reports whether the order still waits for its goods to leave or for its payment.
func (o Order) IsOpen() bool {
	if o.Draft || o.Cancelled || moneyReturned(o.Status) {
		return false
	}
	owed := o.WithOutstanding().Outstanding
	return !o.HasLeft() || owed != nil && !owed.IsZero()
}
