package domain

import (
	"slices"
)

// doneStatusID is Shoptet's built-in "Vyřízena", whatever a shop has renamed it to.
const doneStatusID = "-3"

// sentStatuses are the statuses that say that an order has left, without accents: the shop systems' own, and the usual
// names of those that shops add. Only a whole name counts, since "Odeslána výzva k platbě" is still to be packed.
var sentStatuses = []string{
	"completed", "fulfilled", "shipped", "dispatched", "delivered",
	"vyrizena", "vyrizeno", "odeslana", "odeslano", "expedovana", "expedovano", "vyexpedovana", "vyexpedovano",
	"predana dopravci", "predano dopravci", "predana prepravci", "predano prepravci", "dorucena", "doruceno", "vyzvednuta", "vyzvednuto",
	"vybavena", "vybavene", "odoslana", "odoslane", "expedovane", "odovzdana dopravcovi", "odovzdane dopravcovi", "dorucene",
}

// HasLeft reports whether the shop has nothing more to pack for the order.
func (o Order) HasLeft() bool {
	return o.Fulfilled || o.CashDesk || o.StatusID == doneStatusID || slices.Contains(sentStatuses, FoldText(o.Status))
}

// IsOpen reports whether the order still waits for its goods to leave or for its payment.
func (o Order) IsOpen() bool {
	if o.Draft || o.Cancelled || moneyReturned(o.Status) || o.Status == "trash" {
		return false
	}
	owed := o.WithOutstanding().Outstanding
	return !o.HasLeft() || owed != nil && !owed.IsZero()
}
