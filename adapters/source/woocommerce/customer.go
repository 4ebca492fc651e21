package woocommerce

import (
	"cmp"
	"net/url"

	"notify/adapters/source/inbound"
	"notify/domain"
)

type customer struct {
	ID        inbound.Text `json:"id"`
	Email     string       `json:"email"`
	FirstName string       `json:"first_name"`
	LastName  string       `json:"last_name"`
	Created   inbound.Text `json:"date_created_gmt"`
	Modified  inbound.Text `json:"date_modified_gmt"`
	Billing   struct {
		FirstName string       `json:"first_name"`
		LastName  string       `json:"last_name"`
		Company   string       `json:"company"`
		Email     string       `json:"email"`
		Phone     inbound.Text `json:"phone"`
	} `json:"billing"`
}

func (s shop) readCustomer(webhook domain.Webhook) ([]domain.Signal, error) {
	sent, err := inbound.Decode[customer](webhook.Body)
	// The topic is not signed, and of all bodies only a customer's has an address of its own.
	if err != nil || sent.ID.ID() == "" || sent.Email == "" || !inbound.JustCreated(sent.Created.Time(gmtLayout), sent.Modified.Time(gmtLayout)) {
		return s.readOther(webhook)
	}
	return []domain.Signal{s.newCustomer(sent)}, nil
}

func (s shop) newCustomer(sent customer) domain.Signal {
	detail := s.describeCustomer(sent)
	return domain.Signal{
		Entity: domain.Entity{Kind: domain.KindCustomer, ID: sent.ID.ID()}, At: detail.CreatedAt,
		Events: []domain.EventName{domain.CustomerCreated}, Detail: &detail, Buyer: detail.Buyer,
	}
}

func (s shop) describeCustomer(sent customer) domain.Detail {
	email, billing := cmp.Or(sent.Email, sent.Billing.Email), sent.Billing
	name := cmp.Or(inbound.FullName(sent.FirstName, sent.LastName), inbound.FullName(billing.FirstName, billing.LastName))
	return domain.Detail{Buyer: s.buyer(email, sent.ID), CreatedAt: sent.Created.Time(gmtLayout), Customer: &domain.Customer{
		ID: sent.ID.ID(), AdminURL: s.adminURL("user-edit.php?user_id=" + url.QueryEscape(sent.ID.ID())),
		Person: domain.Person{Name: unescape(name), Company: unescape(billing.Company), Email: email, Phone: string(billing.Phone)},
	}}
}
