package shops

import (
	"context"
	"crypto/rand"
	"errors"

	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

// Connector connects a source with credentials that its shop hands out on a page of its own.
type Connector struct {
	Store     app.Store
	Editor    Editor
	Sources   sources.Types
	PublicURL string
}

// Offers reports whether a type of source can be connected so.
func (c Connector) Offers(typeName string) bool {
	_, offers := c.Sources[typeName].(sources.Authorizer)
	return offers
}

// Begin returns the shop's page, on which the owner approves. Nothing is saved until the shop has called
// Finish. The browser then comes to returnURL, followed by a reference for Abandon. service is Notify's name.
func (c Connector) Begin(ctx context.Context, e Editing, source domain.Source, service, returnURL string) (string, error) {
	authorizer, offers := c.Sources[source.Type].(sources.Authorizer)
	if !offers || !domain.ValidID(source.ID) {
		return "", domain.Fail(domain.NotFound, "source.not_found", e.Shop, source.ID)
	}
	shop, err := app.Admit(c.Store.View(ctx, e.Shop), e.By)
	if err == nil {
		err = c.Editor.SourceParts().expect(shop, source.ID, e.Revision)
	}
	if err != nil {
		return "", err
	}
	token := rand.Text()
	key := grantKey(c.Store, token)
	callCtx, cancel := context.WithTimeout(ctx, app.CallTimeout)
	defer cancel()
	page, err := authorizer.AuthorizeURL(callCtx, source, sources.Authorization{
		Name: service, Token: token, ReturnURL: returnURL + key, CallbackURL: sources.GrantURL(c.PublicURL, e.Shop, source.ID),
	})
	if err != nil {
		return "", err
	}
	return page, issueGrant(ctx, c.Store, e, key, domain.Grant{Source: source, Revision: e.Revision})
}

// Finish takes the credentials that a shop has posted. Nothing signs them, so they count
// only with the token that Begin gave out, and if they work at the address that the owner typed.
func (c Connector) Finish(ctx context.Context, shopID, sourceID string, body []byte) error {
	authorizer, held, source, err := c.readGrant(ctx, shopID, body)
	if err != nil {
		return err
	}
	if source.ID != sourceID {
		return app.ErrNoCredential
	}
	callCtx, cancel := context.WithTimeout(ctx, app.CallTimeout)
	defer cancel()
	if err := authorizer.TryCredentials(callCtx, sources.Detached(shopID, source)); err != nil {
		return err
	}
	if err := useGrant(ctx, c.Store, shopID, held.Key); err != nil {
		return err
	}
	_, err = c.Editor.SourceParts().Save(ctx, Editing{Shop: shopID, By: held.Grant.Actor(), Revision: held.Grant.Revision}, source)
	return err
}

// readGrant returns the source that a body's token was given out for, with the body's credentials.
func (c Connector) readGrant(ctx context.Context, shopID string, body []byte) (sources.Authorizer, domain.Credential, domain.Source, error) {
	for name, adapter := range c.Sources {
		authorizer, offers := adapter.(sources.Authorizer)
		if !offers || !domain.ValidID(shopID) {
			continue
		}
		token, credentials, err := authorizer.ReadGrant(body)
		if err != nil {
			continue
		}
		held, err := c.Store.View(ctx, shopID).Credential(grantKey(c.Store, token))
		if err != nil && !errors.Is(err, app.ErrNoCredential) {
			return nil, domain.Credential{}, domain.Source{}, err
		}
		if held.Grant == nil || held.Grant.Source.Type != name {
			continue
		}
		source := held.Grant.Source
		for key, value := range credentials {
			source.Settings = source.Settings.With(key, value)
		}
		return authorizer, held, source, nil
	}
	return nil, domain.Credential{}, domain.Source{}, app.ErrNoCredential
}

// Abandon is for the owner's return. If the shop has given no credentials, it ends the token and returns the source that was to be connected.
func (c Connector) Abandon(ctx context.Context, shopID, reference string) (*domain.Source, error) {
	held, err := c.Store.View(ctx, shopID).Credential(reference)
	if err == nil && held.Grant != nil && held.Grant.Chat == nil {
		if err = useGrant(ctx, c.Store, shopID, reference); err == nil {
			return &held.Grant.Source, nil
		}
	}
	if errors.Is(err, app.ErrNoCredential) {
		return nil, nil
	}
	return nil, err
}
