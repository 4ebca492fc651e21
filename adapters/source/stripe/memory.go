package stripe

import (
	"time"

	"notify/adapters/source/remote"
	"notify/domain"
)

// memory is what is kept for a source with a key. All of it belongs to one account in one mode.
type memory struct {
	// Account is Notify's own name for that, and Key the last key that was found to open it.
	Account string        `json:"account,omitempty"`
	Key     domain.Secret `json:"key,omitempty"`

	Endpoint ownEndpoint `json:"endpoint,omitzero"`
	// Retired is the secret of the endpoint before, for what that had already sent.
	Retired    domain.RetiredSecret `json:"retired,omitzero"`
	Registered remote.Registered    `json:"registered,omitzero"`
	// Serving is the id of the endpoint that was last found at the source's address, whoever made it.
	Serving string `json:"serving,omitempty"`
	// FoundLost is when an endpoint's secret was last found to have been changed.
	FoundLost time.Time `json:"found_lost,omitzero"`

	Scans remote.Scans `json:"scans,omitempty"`
	// Latest is the newest event that was listed.
	Latest knownEvent `json:"latest,omitzero"`
	// Read is when the events were last read, to within a day, and Expired what Stripe had dropped before it could be.
	Read    time.Time `json:"read,omitzero"`
	Expired period    `json:"expired,omitzero"`
}

// ownEndpoint is the one that Notify made. Stripe shows a secret only in its answer to that.
type ownEndpoint struct {
	ID     string        `json:"id"`
	Secret domain.Secret `json:"secret"`
	Made   time.Time     `json:"made"`
	// Lost says that Stripe has been seen to sign with another secret.
	Lost bool `json:"lost,omitempty"`
}

type knownEvent struct {
	ID string    `json:"id"`
	At time.Time `json:"at"`
}

type period struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to"`
}

// endpointSecrets gives those of Notify's own endpoints, newest first. It decodes no more than that, since every webhook needs it.
func endpointSecrets(source domain.Source, now time.Time) []domain.Secret {
	if keyOf(source) == "" {
		return nil
	}
	stored, _ := remote.Recall[struct {
		Endpoint struct{ Secret domain.Secret }
		Retired  domain.RetiredSecret
	}](source.State.Memory)
	return stored.Retired.Beside(stored.Endpoint.Secret, now)
}
