package shopifysim

import (
	"slices"
	"strconv"
)

type customer struct {
	record
	email string
}

// Register adds a customer, unless the address has one.
func (s *Server) Register(email string) {
	defer s.lock()()
	s.customerWith(email)
}

func (s *Server) customerWith(email string) *customer {
	if i := slices.IndexFunc(s.customers, func(c *customer) bool { return c.email == email }); i >= 0 {
		s.customers[i].updated = s.now()
		return s.customers[i]
	}
	added := &customer{record: s.newRecord(), email: email}
	s.customers = append(s.customers, added)
	s.publish("customers/create", added.webhook)
	return added
}

func (c *customer) webhook(contacts bool) object {
	return c.body("Customer", object{
		"email": contact(contacts, c.email), "first_name": contact(contacts, "Jana"), "last_name": contact(contacts, "Nováková"),
		"phone": nil, "default_address": addressBody(contacts),
	})
}

func (r *request) customerNode(c *customer) object {
	own := func(orders []*order) []*order {
		return slices.DeleteFunc(slices.Clone(orders), func(o *order) bool { return o.buyer != c || o.deleted })
	}
	return c.node("Customer", object{
		"firstName": r.contact("Jana"), "lastName": r.contact("Nováková"), "defaultAddress": r.addressNode(),
		"defaultEmailAddress": r.contact(object{"emailAddress": c.email}), "defaultPhoneNumber": r.contact(nil),
		"numberOfOrders": func(object) any { return strconv.Itoa(len(own(r.orders))) },
		"orders":         func(args object) any { return search(r, own(r.readableOrders()), r.orderNode)(args) },
	})
}
