package woocommerce

import (
	"cmp"
	"time"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/domain"
)

// memory is what is stored about a source with an API. It is dropped when the site changes.
type memory struct {
	Access  access            `json:"access,omitzero"`
	Signing signing           `json:"signing,omitzero"`
	Hooks   remote.Registered `json:"hooks,omitzero"`
	// Keyed has the webhooks that were given a secret of Notify's, and whether that is the present one. The API never shows a secret.
	Keyed    map[string]bool `json:"keyed,omitempty"`
	Settings shopSettings    `json:"settings,omitzero"`
	Scans    remote.Scans    `json:"scans,omitempty"`
	Stock    stocktaking     `json:"stock,omitzero"`
	Lag      clockLag        `json:"lag,omitzero"`
}

// access is how the API was last reached.
type access struct {
	Root    root `json:"root"`
	InQuery bool `json:"in_query,omitempty"`
}

// signing is the secret that Notify gives to webhooks.
type signing struct {
	Secret  domain.Secret        `json:"secret"`
	Retired domain.RetiredSecret `json:"retired,omitzero"`
	// Renewing is set from a renewal until the webhooks have the new secret. Meanwhile the old one does not expire.
	Renewing bool `json:"renewing,omitempty"`
}

// ownSecrets lists those of Notify's own that may sign a webhook now.
func ownSecrets(source domain.Source, now time.Time) []domain.Secret {
	stored, _ := remote.Recall[struct { // without a memory nothing is signed
		Signing signing `json:"signing"`
	}](source.State.Memory)
	if stored.Signing.Renewing {
		return []domain.Secret{stored.Signing.Secret, stored.Signing.Retired.Secret}
	}
	return stored.Signing.Retired.Beside(stored.Signing.Secret, now)
}

// shopSettings are what a product does not say itself.
type shopSettings struct {
	LowStock inbound.Text `json:"low_stock,omitempty"`
	Currency inbound.Text `json:"currency,omitempty"`
}

// settings fills in the low-stock threshold that WooCommerce is installed with.
func (s shop) settings() shopSettings {
	stored, _ := remote.Recall[struct { // the defaults serve
		Settings shopSettings `json:"settings"`
	}](s.source.State.Memory)
	stored.Settings.LowStock = cmp.Or(stored.Settings.LowStock, "2")
	return stored.Settings
}
