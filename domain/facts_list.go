package domain

import "fmt"

// OrdersRequested begins the fetches of the open orders that a list lacks the detail of.
type OrdersRequested struct {
	Rule  string `json:"rule"`
	Count int    `json:"count"`
}

func (OrdersRequested) Type() EntryType { return "orders.requested" }
func (f OrdersRequested) Describe() string {
	return fmt.Sprintf("open orders to be fetched for the list of rule %s: %d", f.Rule, f.Count)
}
