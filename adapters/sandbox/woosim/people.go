package woosim

import (
	"cmp"
	"net/http"
)

// Customer is one with an account.
type Customer struct {
	Record
	FirstName, LastName, Email string
}

// AddCustomer returns the new customer's id.
func (s *Server) AddCustomer(customer Customer) int {
	defer s.lock()()
	s.stamp(&customer.Record)
	s.customers = append(s.customers, &customer)
	s.fire("customer.created", customer.ID)
	return customer.ID
}

func (s *Server) renderCustomer(customer *Customer) object {
	return s.withRecord(object{
		"email": customer.Email, "first_name": customer.FirstName, "last_name": customer.LastName, "role": "customer",
		"billing": object{"first_name": "", "last_name": "", "company": "", "email": "", "phone": ""},
	}, customer.Record)
}

func (s *Server) listCustomers(call request) answer {
	return list(s, call, s.customers, every, s.renderCustomer, "name", "id", "registered_date")
}

func (s *Server) getCustomer(call request) answer {
	if customer, found := find(s.customers, call.id); found {
		return answer{body: s.renderCustomer(customer)}
	}
	return refusal(http.StatusNotFound, "woocommerce_rest_invalid_id")
}

// Review is a rating of a product. Its Status is "approved" by default, and may be "hold", "spam" or "trash".
type Review struct {
	Record
	Product, Rating               int
	Status, Reviewer, Email, Text string
}

// AddReview returns the new review's id. No webhook tells of it.
func (s *Server) AddReview(review Review) int {
	defer s.lock()()
	s.stamp(&review.Record)
	review.Status = cmp.Or(review.Status, "approved")
	s.reviews = append(s.reviews, &review)
	return review.ID
}

func (s *Server) renderReview(review *Review) object {
	body := s.withDate(object{
		"id": review.ID, "product_id": review.Product, "status": review.Status, "rating": review.Rating,
		"reviewer": review.Reviewer, "reviewer_email": review.Email, "review": "<p>" + review.Text + "</p>\n",
	}, "date_created", review.Created)
	if product, found := find(s.products, review.Product); found && !s.config.Old {
		body["product_name"] = product.Name
	}
	return body
}

func (s *Server) listReviews(call request) answer {
	status := cmp.Or(call.query.Get("status"), "approved")
	return list(s, call, s.reviews, func(review *Review) bool {
		return review.Status == status || status == "all" && (review.Status == "approved" || review.Status == "hold")
	}, s.renderReview, "date_gmt", "date", "id")
}

func (s *Server) getReview(call request) answer {
	if review, found := find(s.reviews, call.id); found {
		return answer{body: s.renderReview(review)}
	}
	return refusal(http.StatusNotFound, "woocommerce_rest_review_invalid_id")
}
