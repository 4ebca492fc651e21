package shoptet

import (
	"slices"
	"time"

	"notify/adapters/source/remote"
	"notify/domain"
)

// keyOverlap is how long a replaced signature key is accepted. Shoptet's last retry comes after half an hour.
const keyOverlap = time.Hour

// memory is what the adapter keeps for one source.
type memory struct {
	Keys   keyring    `json:"keys,omitzero"`
	AddOn  addOnState `json:"add_on,omitzero"`
	Opened openedShop `json:"opened,omitzero"`
	// Webhooks are the ids of the registrations that are Notify's.
	Webhooks []int64       `json:"webhooks,omitempty"`
	Topics   remote.Topics `json:"topics,omitzero"`
	History  historyState  `json:"history,omitzero"`
	Orders   ordersState   `json:"orders,omitzero"`
	// ErasureRefused is when Shoptet last would not register customer:delete for the present token.
	ErasureRefused time.Time `json:"erasure_refused,omitzero"`
}

// keyring holds the signature keys. Shoptet reveals a key only once, when it creates it.
type keyring struct {
	Current domain.Secret          `json:"current,omitempty"`
	Retired []domain.RetiredSecret `json:"retired,omitempty"`
	// Credential is the fingerprint of the token that Current was made with.
	Credential string `json:"credential,omitempty"`
	// Renewal names a renewal whose outcome is not stored, so Current may not be Shoptet's key.
	Renewal string `json:"renewal,omitempty"`
	// Made is when Current was created, and FoundLost when a stored key last turned out not to be Shoptet's.
	Made      time.Time `json:"made,omitzero"`
	FoundLost time.Time `json:"found_lost,omitzero"`
}

func (k keyring) currentFor(credential string) bool {
	return k.Current != "" && k.Credential == credential && k.Renewal == ""
}

func (k *keyring) replace(key domain.Secret, credential string, now time.Time) {
	k.Retired = slices.DeleteFunc(k.Retired, func(old domain.RetiredSecret) bool { return !now.Before(old.Until) })
	if k.Current != "" {
		k.Retired = append(k.Retired, domain.RetiredSecret{Secret: k.Current, Until: now.Add(keyOverlap)})
	}
	k.Current, k.Credential, k.Made = key, credential, now
}

// recallKeys is for the webhook's path: it builds nothing but the keys.
func recallKeys(stored []byte) (keyring, error) {
	m, err := remote.Recall[struct {
		Keys keyring `json:"keys"`
	}](stored)
	return m.Keys, err
}
