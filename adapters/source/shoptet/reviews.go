package shoptet

import (
	"context"
	"net/url"
	"strconv"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/domain"
)

const (
	// reviewLead is how long before its event a product's review may be dated.
	reviewLead         = 24 * time.Hour
	maxReviewPages     = 12
	productReviewsPage = 20
	shopReviewsPage    = 200
)

type wireReview struct {
	contact
	ID        inbound.Text `json:"id"`
	Rating    inbound.Text `json:"rating"`
	Text      string       `json:"description"`
	Author    string       `json:"fullName"`
	Product   string       `json:"productName"`
	OrderCode inbound.Text `json:"orderCode"`
}

// findReview searches a list, since a review has no detail of its own. The
// lists' order is not documented, so it works inward from both ends.
func (s *session) findReview(ctx context.Context, signal domain.Signal) (domain.Detail, error) {
	id, ofProduct := strings.CutPrefix(signal.Entity.ID, productReviewPrefix)
	list, size := call{endpoint: listProductReviews}, productReviewsPage
	switch {
	case !ofProduct:
		id, list, size = strings.TrimPrefix(id, shopReviewPrefix), call{endpoint: listShopReviews}, shopReviewsPage
	case !signal.At.IsZero():
		list.query = url.Values{"dateFrom": {formatTime(signal.At.Add(-reviewLead))}}
	}

	nameless := false
	for read, pages := 0, 1; read < min(pages, maxReviewPages); read++ {
		number := 1 + read/2
		if read%2 == 1 {
			number = pages - read/2
		}
		page, err := s.readPage(ctx, list, "reviews", number, size)
		if err != nil {
			return domain.Detail{}, err
		}
		for _, row := range page.rows {
			review, _ := inbound.Decode[wireReview](row) // what is no object has no id
			nameless = nameless || review.ID == ""
			if string(review.ID) == id {
				rating, _ := strconv.Atoi(string(review.Rating)) // an odd one is left out
				return domain.Detail{Buyer: review.buyer(), Review: &domain.Review{
					ID: signal.Entity.ID, Rating: rating, Text: review.Text,
					Author: review.Author, Product: review.Product, OrderRef: orderRef(review.OrderCode),
				}}, nil
			}
		}
		pages = page.PageCount
	}
	if nameless {
		return domain.Detail{}, unreadable(list.endpoint)
	}
	return domain.Detail{}, remote.Fail(domain.FaultEntityNotFound, "shoptet.names", list.endpoint)
}
