package app

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"notify/app/deliver"
	"notify/app/sources"
	"notify/domain"
)

// Adapters are the kinds of source and destination that this build has, and its rule language.
// Their use cases need no store.
type Adapters struct {
	Sources  sources.Types
	Channels deliver.Channels
	Rules    Rulebook
	// Marketplace is nil unless the operator has turned the add-on on.
	Marketplace Marketplace
}

// Settings are the operator's choices.
type Settings struct {
	// PublicURL has no trailing slash.
	PublicURL       string
	RetryDelays     domain.RetryDelays
	CatchUpInterval time.Duration
	// Retention is how long personal data is kept in a shop that sets no period. Zero is for ever.
	Retention time.Duration
	// SignUp lets anybody with an email address create a shop.
	SignUp bool
}

// Hub offers the use cases.
type Hub struct {
	Adapters
	settings Settings
	store    Store
	now      Clock
	log      *slog.Logger

	ruleSets       sync.Map // shop id to *rule set
	awaitedLetters sync.Map // a letter's id to a chan error
	refusals       refusals
	busy           busy
}

// NewHub joins the parts.
func NewHub(store Store, adapters Adapters, settings Settings, clock Clock, log *slog.Logger) *Hub {
	return &Hub{Adapters: adapters, settings: settings, store: store, now: clock, log: log}
}

// Shop returns a shop as it is stored now.
func (h *Hub) Shop(ctx context.Context, id string) (*domain.Shop, error) {
	return h.store.View(ctx, id).Shop()
}

// WebhookURL is where a source sends its webhooks.
func (h *Hub) WebhookURL(shopID, sourceID string) string {
	return h.settings.PublicURL + "/webhooks/" + shopID + "/" + sourceID
}

func (a Adapters) remote(source domain.Source) (RemoteSource, bool) {
	remote, ok := a.Sources[source.Type].(RemoteSource)
	return remote, ok
}

// Now is the time by the hub's clock.
func (h *Hub) Now() time.Time { return h.now() }
