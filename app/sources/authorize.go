package sources

import (
	"context"

	"notify/domain"
)

// Authorizer is a RemoteSource whose shop hands out credentials on a page of its own, so that the owner copies nothing.
type Authorizer interface {
	// AuthorizeURL is that page. The source has its address, and may have no credentials.
	AuthorizeURL(ctx context.Context, source domain.Source, request Authorization) (string, error)
	// ReadGrant reads what the shop posts to the callback. Nothing signs it.
	ReadGrant(body []byte) (token string, credentials domain.Settings, err error)
	// TryCredentials makes one cheap call, which proves that they work at the source's address.
	TryCredentials(ctx context.Context, connection Connection) error
}

// Authorization is what a shop's page is asked for.
type Authorization struct {
	// Name is the service's, as the page shows it.
	Name string
	// Token comes back with the credentials.
	Token string
	// ReturnURL is where the owner's browser goes afterwards, and CallbackURL where the shop posts the credentials.
	ReturnURL, CallbackURL string
}
