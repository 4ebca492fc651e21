package domain

import (
	"fmt"
	"time"
)

// Suspension is the operator's lock on a shop. Its webhooks are stored, its messages held, and its people can only read.
type Suspension struct {
	// Reason is shown to the shop's people.
	Reason string    `json:"reason"`
	Since  time.Time `json:"since"`
}

// ShopSuspended begins a suspension, or gives it another reason.
type ShopSuspended struct {
	Reason string `json:"reason"`
}

func (ShopSuspended) Type() EntryType    { return "shop.suspended" }
func (f ShopSuspended) Describe() string { return fmt.Sprintf("the shop is suspended: %q", f.Reason) }

// ShopReinstated ends a suspension. What it held is then Queued.
type ShopReinstated struct{}

func (ShopReinstated) Type() EntryType  { return "shop.reinstated" }
func (ShopReinstated) Describe() string { return "the shop is reinstated" }

// QuotaSet gives a shop a number of messages for each month. Zero is no limit.
type QuotaSet struct {
	Messages int `json:"messages"`
}

func (QuotaSet) Type() EntryType { return "shop.quota_set" }
func (f QuotaSet) Describe() string {
	if f.Messages == 0 {
		return "the shop has no quota"
	}
	return fmt.Sprintf("the shop's quota of messages for a month is %d", f.Messages)
}

// QuotaWarningAt is the count at which an owner is warned: 80%, rounded up.
func QuotaWarningAt(quota int) int { return quota - quota/5 }
