package shopify

import (
	"encoding/json"
	"strings"
	"time"

	"notify/adapters/source/inbound"
	"notify/domain"
)

// A node is a resource as the API gives it. Its body method restates it as a webhook does.

// headNode is what most have in common.
type headNode struct {
	LegacyResourceID     inbound.Text
	CreatedAt, UpdatedAt inbound.Text
}

func (n headNode) id() string { return n.LegacyResourceID.ID() }

func (n headNode) times() (created, updated time.Time) {
	return head{CreatedAt: n.CreatedAt, UpdatedAt: n.UpdatedAt}.times()
}

// with adds the common members to a body.
func (n headNode) with(resource string, body object) object {
	body["id"], body["admin_graphql_api_id"] = n.LegacyResourceID, globalID(resource, n.id())
	body["created_at"], body["updated_at"] = n.CreatedAt, n.UpdatedAt
	return body
}

func globalID(resource, id string) string { return "gid://shopify/" + resource + "/" + id }

type moneyBag struct{ ShopMoney, PresentmentMoney moneyNode }

type moneyNode struct{ Amount, CurrencyCode inbound.Text }

func (m moneyBag) amount() inbound.Text { return m.ShopMoney.Amount }

func (m moneyBag) isPositive() bool {
	return domain.IsDecimal(string(m.amount())) && strings.ContainsAny(string(m.amount()), "123456789") && m.amount()[0] != '-'
}

type addressNode struct {
	Name, Company, Address1, Address2, City, Zip, Phone, CountryCodeV2 inbound.Text
}

func (n addressNode) body() object {
	return object{
		"name": n.Name, "company": n.Company, "address1": n.Address1, "address2": n.Address2,
		"city": n.City, "zip": n.Zip, "phone": n.Phone, "country_code": n.CountryCodeV2,
	}
}

type customerNode struct {
	headNode
	FirstName, LastName string
	DefaultEmailAddress struct{ EmailAddress string }
	DefaultPhoneNumber  struct{ PhoneNumber string }
	DefaultAddress      addressNode
}

func (n customerNode) body() object {
	return n.with("Customer", object{
		"first_name": n.FirstName, "last_name": n.LastName, "email": n.DefaultEmailAddress.EmailAddress,
		"phone": n.DefaultPhoneNumber.PhoneNumber, "default_address": n.DefaultAddress.body(),
	})
}

// bodies restates a list.
func bodies[Node any](nodes []Node, body func(Node) object) []object {
	restated := make([]object, len(nodes))
	for i, node := range nodes {
		restated[i] = body(node)
	}
	return restated
}

// webhookOf is the webhook that the shop would send with a body.
func (s *session) webhookOf(topic string, body object) domain.Webhook {
	encoded, _ := json.Marshal(body) // it has only texts, flags and lists of them
	return domain.Webhook{Topic: topic, Origin: s.domain, Body: encoded}
}

// detailIn reads a restated node as its topic's webhook is read. It is nil if that would have none.
func (s *session) detailIn(topic string, body object) *domain.Detail {
	signals, _ := s.Translate(s.Connection.Source(), s.webhookOf(topic, body))
	for _, signal := range signals {
		if signal.Detail != nil {
			return signal.Detail
		}
	}
	return nil
}
