package shopifysim

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

type subscription struct {
	id int64
	// topic is spelt as the API does.
	topic, uri string
	// byHand says that it was made in the shop's administration, where the API does not see it.
	byHand bool
}

// topicScopes are by the topic's first word. Any other topic is barred.
var topicScopes = map[string]string{
	"ORDERS": "read_orders", "REFUNDS": "read_orders", "FULFILLMENTS": "read_fulfillments", "CUSTOMERS": "read_customers",
	"PRODUCTS": "read_products", "COLLECTIONS": "read_products", "INVENTORY": "read_inventory",
}

func enumOf(topic string) string { return strings.ToUpper(strings.ReplaceAll(topic, "/", "_")) }

func (s *subscription) node() object {
	return object{"id": globalID("WebhookSubscription", s.id), "topic": s.topic, "uri": s.uri}
}

func (s *Server) appSubscriptions() []*subscription {
	return slices.DeleteFunc(slices.Clone(s.subscriptions), func(hook *subscription) bool { return hook.byHand })
}

// AddByHand makes webhooks in the shop's administration, for topics such as "orders/create". AdminSecret signs them.
func (s *Server) AddByHand(uri string, topics ...string) { s.add(uri, topics, true) }

// AddThroughAPI makes subscriptions as another user of the same app would.
func (s *Server) AddThroughAPI(uri string, topics ...string) { s.add(uri, topics, false) }

func (s *Server) add(uri string, topics []string, byHand bool) {
	defer s.lock()()
	for _, topic := range topics {
		s.subscriptions = append(s.subscriptions, &subscription{id: s.newID(), topic: enumOf(topic), uri: uri, byHand: byHand})
	}
}

// Topics lists those of the app's subscriptions, sorted and spelt as the API does.
func (s *Server) Topics() (topics []string) {
	defer s.lock()()
	for _, hook := range s.appSubscriptions() {
		topics = append(topics, hook.topic)
	}
	slices.Sort(topics)
	return topics
}

// WorkingWebhooks implements vendors.Simulator.
func (s *Server) WorkingWebhooks() int {
	defer s.lock()()
	return len(s.subscriptions)
}

// DisableWebhooks implements vendors.Simulator. Shopify deletes them.
func (s *Server) DisableWebhooks() {
	defer s.lock()()
	s.subscriptions, s.pending = nil, nil
}

func (s *Server) unsubscribe(gone *subscription) {
	s.subscriptions = slices.DeleteFunc(s.subscriptions, func(hook *subscription) bool { return hook == gone })
	s.pending = slices.DeleteFunc(s.pending, func(d *delivery) bool { return d.to == gone })
}

func userError(field, message string) object {
	return object{"userErrors": []object{{"field": []string{"webhookSubscription", field}, "message": message}}}
}

func (r *request) mutationRoot() object {
	existing := func(change func(*subscription, object) any) resolver {
		return func(args object) any {
			for _, hook := range r.appSubscriptions() {
				if args["id"] == hook.node()["id"] {
					return change(hook, args)
				}
			}
			return userError("id", "Webhook subscription does not exist")
		}
	}
	return object{
		"webhookSubscriptionCreate": r.subscribe,
		"webhookSubscriptionUpdate": existing(r.point),
		"webhookSubscriptionDelete": existing(func(hook *subscription, args object) any {
			r.unsubscribe(hook)
			return object{"deletedWebhookSubscriptionId": args["id"], "userErrors": []object{}}
		}),
	}
}

func (r *request) subscribe(args object) any {
	topic, _ := args["topic"].(string)
	subject, _, _ := strings.Cut(topic, "_")
	switch scope := topicScopes[subject]; {
	case !slices.Contains(r.granted, scope):
		return userError("topic", "You cannot create a webhook subscription with the specified topic")
	case r.protection == NoProtectedData && scope != "read_products" && scope != "read_inventory":
		return userError("topic", "This app is not approved to subscribe to webhook topics containing protected customer data.")
	}
	hook := &subscription{id: r.newID(), topic: topic}
	result := r.point(hook, args)
	if hook.uri != "" {
		r.subscriptions = append(r.subscriptions, hook)
	}
	return result
}

// point gives a subscription its address.
func (r *request) point(hook *subscription, args object) any {
	input, _ := args["webhookSubscription"].(object)
	uri, _ := input["uri"].(string)
	switch {
	case !onLoopback(uri):
		return userError("uri", "Address is invalid")
	case slices.ContainsFunc(r.appSubscriptions(), func(other *subscription) bool { return other != hook && other.topic == hook.topic && other.uri == uri }):
		return userError("uri", "Address for this topic has already been taken")
	case input["format"] == "XML":
		r.mistake("a subscription asks for XML")
	}
	hook.uri = uri
	return object{"webhookSubscription": hook.node(), "userErrors": []object{}}
}

// onLoopback keeps the simulator from sending anything further.
func onLoopback(uri string) bool {
	parsed, err := url.Parse(uri)
	if err != nil {
		return false
	}
	address, err := netip.ParseAddr(parsed.Hostname())
	return err == nil && address.IsLoopback()
}
