package app

import "notify/domain"

// BuyerTags returns the hashes by which erasure finds the payloads that hold a buyer's data.
func BuyerTags(keys Hasher, shopID, sourceID string, buyer domain.Buyer) []string {
	var tags []string
	if buyer.Email != "" {
		tags = append(tags, keys.Fingerprint("buyer's email", shopID, domain.NormalEmail(buyer.Email)))
	}
	if buyer.ID != "" {
		tags = append(tags, keys.Fingerprint("buyer's id", shopID, sourceID, buyer.ID))
	}
	return tags
}

// TieTags does the same for what belongs to an order or a payment.
func TieTags(keys Hasher, shopID string, ties ...domain.Tie) []string {
	tags := make([]string, len(ties))
	for i, tie := range ties {
		tags[i] = keys.Fingerprint("tie", shopID, tie.Source, string(tie.Kind), tie.Key)
	}
	return tags
}

// EraseArrival has the change erase a webhook that has brought an erased buyer's data again.
func (c *Change) EraseArrival(webhook, trace domain.EntryID) {
	c.Erase = append(c.Erase, webhook)
	c.Log(trace, domain.DataErased{Scope: domain.EraseBuyer, Payloads: 1})
}
