package access

import (
	"context"

	"notify/app"
	"notify/app/sources"
	"notify/domain"
)

// SignOns lets in the administrators of a shop that has installed the add-on.
type SignOns struct {
	Store Store
	// Marketplace is nil unless the operator has turned the add-on on.
	Sources     sources.Types
	Marketplace sources.Marketplace

	turns app.Turns
}

// SignedOn is an administrator whom the marketplace has vouched for.
type SignedOn struct {
	sources.Administrator
	Shop *domain.Shop
	// Link signs them in to the console.
	Link domain.Secret
}

// SignOn proves who is looking at the marketplace's settings page.
func (s *SignOns) SignOn(ctx context.Context, externalID, code string) (SignedOn, error) {
	if s.Marketplace == nil {
		return SignedOn{}, sources.ErrNoAddon
	}
	shopID, sourceID, err := s.Marketplace.ShopID(externalID)
	if err != nil {
		return SignedOn{}, err
	}
	if shopID, err = (sources.Homes{Store: s.Store}).Find(ctx, shopID); err != nil {
		return SignedOn{}, err
	}
	// A shop that has not installed the add-on is answered like a wrong code.
	shop, err := app.ShopOrNone(s.Store.View(ctx, shopID))
	if err != nil {
		return SignedOn{}, err
	}
	source := shop.Source(sourceID)
	if source == nil || source.State.InstallStatus == domain.Uninstalled {
		return SignedOn{}, app.ErrNoCredential
	}
	calls, cancel := context.WithTimeout(ctx, app.CallTimeout)
	defer cancel()
	release, err := s.turns.Take(calls, shopID)
	if err != nil {
		return SignedOn{}, err
	}
	administrator, err := s.Marketplace.Identify(calls, sources.NewSession(s.Store, s.Sources, shopID, *source), code)
	release()
	if err != nil {
		return SignedOn{}, err
	}
	link, err := issue(ctx, s.Store, domain.Credential{
		Kind: domain.CredentialLink, Shop: shopID, Email: domain.NormalEmail(administrator.Email), Name: administrator.Name,
		Issuer: domain.ViaAddon, Source: sourceID,
	}, signOnLifetime)
	return SignedOn{Administrator: administrator, Shop: &shop, Link: link}, err
}
