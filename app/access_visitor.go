package app

import (
	"context"

	"notify/domain"
)

// Visitor is someone who has shown a session or a token, and the one shop that it opens.
type Visitor struct {
	Credential domain.Credential
	Shop       *domain.Shop
}

// Authenticate checks a session or a token.
func (h *Hub) Authenticate(ctx context.Context, kind domain.CredentialKind, secret domain.Secret) (Visitor, error) {
	credential, err := h.findCredential(ctx, kind, secret)
	if err != nil {
		return Visitor{}, err
	}
	shop, err := h.Shop(ctx, credential.Shop)
	if domain.CodeOf(err) == domain.NotFound || err == nil && !credential.Opens(*shop) {
		return Visitor{}, ErrNoCredential
	}
	return Visitor{Credential: credential, Shop: shop}, err
}

type visitorKey struct{}

// WithVisitor has the use cases act only while the visitor's access lasts, which may be less long than their request.
func WithVisitor(ctx context.Context, visitor Visitor) context.Context {
	return context.WithValue(ctx, visitorKey{}, visitor)
}

// VisitorIn returns whom a request acts for. The operator's commands and Notify's own work have nobody.
func VisitorIn(ctx context.Context) (Visitor, bool) {
	visitor, found := ctx.Value(visitorKey{}).(Visitor)
	return visitor, found
}

// admit returns ErrNoCredential if the request has a visitor whose pass no longer opens the shop.
func admit(ctx context.Context, view View) error {
	visitor, found := VisitorIn(ctx)
	if !found {
		return nil
	}
	shop, err := view.Shop()
	if domain.CodeOf(err) == domain.NotFound || err == nil && !visitor.Credential.Opens(*shop) {
		return ErrNoCredential
	}
	if err == nil {
		_, err = view.Credential(visitor.Credential.Key)
	}
	return err
}

// writeAdmitted is Store.Write for every change that a visitor can ask for. A shop's
// writes run one after another, so none of theirs follows the one that ends their access.
func (h *Hub) writeAdmitted(ctx context.Context, shopID string, change func(Tx) error) error {
	return h.store.Write(ctx, shopID, func(tx Tx) error {
		if err := admit(ctx, tx); err != nil {
			return err
		}
		return change(tx)
	})
}

// admittedShop reads the shop for an act that sends something, and so has no transaction to be checked in.
func (h *Hub) admittedShop(ctx context.Context, shopID string) (*domain.Shop, error) {
	view := h.store.View(ctx, shopID)
	if err := admit(ctx, view); err != nil {
		return nil, err
	}
	return view.Shop()
}
