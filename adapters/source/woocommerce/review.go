package woocommerce

import (
	"context"
	"strconv"
	"strings"

	"notify/adapters/source/inbound"
	"notify/domain"
)

type review struct {
	ID          inbound.Text `json:"id"`
	ProductID   inbound.Text `json:"product_id"`
	ProductName inbound.Text `json:"product_name"`
	Status      string       `json:"status"`
	Reviewer    string       `json:"reviewer"`
	Email       string       `json:"reviewer_email"`
	Text        string       `json:"review"`
	Rating      inbound.Text `json:"rating"`
	Created     inbound.Text `json:"date_created_gmt"`
}

func (r review) discarded() bool { return r.Status == "spam" || r.Status == binned }

func (r review) signal() domain.Signal {
	detail := r.describe()
	return domain.Signal{
		Entity: domain.Entity{Kind: domain.KindReview, ID: r.ID.ID()}, At: detail.CreatedAt,
		Events: []domain.EventName{domain.ReviewCreated}, Detail: &detail, Buyer: detail.Buyer,
	}
}

func (r review) describe() domain.Detail {
	rating, _ := strconv.Atoi(string(r.Rating)) // an odd one is left out
	return domain.Detail{Buyer: domain.Buyer{Email: r.Email}, CreatedAt: r.Created.Time(gmtLayout), Review: &domain.Review{
		ID: r.ID.ID(), Rating: rating, Text: strings.TrimSpace(plainLabel(r.Text)), Author: unescape(r.Reviewer), Product: plainLabel(string(r.ProductName)),
	}}
}

// nameProduct asks for the name that older versions leave out. A review is better announced without it than not at all.
func (s *session) nameProduct(ctx context.Context, sent *review) error {
	if sent.ProductName != "" || sent.ProductID.ID() == "" || !hasTime(ctx) {
		return nil
	}
	found, err := object[named](ctx, s, get(route(productsRoute, sent.ProductID.ID()), nil))
	sent.ProductName = found.Name
	return forgiven(err)
}
