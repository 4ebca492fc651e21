package app

import "notify/domain"

// BuyerTags returns the hashes by which erasure finds the payloads that hold a buyer's data.
func BuyerTags(keys Hasher, shopID, sourceID string, buyer domain.Buyer) []string {
	return append(AddressTags(keys, shopID, buyer), AccountTags(keys, shopID, sourceID, buyer)...)
}

// AddressTags has the hash of the buyer's address, if they have one.
func AddressTags(keys Hasher, shopID string, buyer domain.Buyer) []string {
	if buyer.Email == "" {
		return nil
	}
	return []string{keys.Fingerprint("buyer's email", shopID, domain.NormalEmail(buyer.Email))}
}

// AccountTags has the hash of the buyer's customer id, if they have one.
func AccountTags(keys Hasher, shopID, sourceID string, buyer domain.Buyer) []string {
	switch {
	case buyer.ID == "":
		return nil
	case buyer.Site == "":
		return []string{keys.Fingerprint("buyer's id", shopID, sourceID, buyer.ID)}
	}
	return []string{keys.Fingerprint("buyer's id at a site", shopID, sourceID, buyer.Site, buyer.ID)}
}

// NamedTags narrows tags that several people may share, such as an account's, to those who have one of the names.
func NamedTags(keys Hasher, tags []string, names ...string) (named []string) {
	for _, tag := range tags {
		for _, name := range names {
			named = append(named, keys.Fingerprint("buyer's name", tag, name))
		}
	}
	return named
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
