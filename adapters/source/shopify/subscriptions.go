package shopify

import (
	"context"
	"slices"
	"strings"

	"notify/adapters/source/remote"
	"notify/domain"
)

// maxSubscriptionPages hold far more subscriptions than there are topics.
const maxSubscriptionPages = 40

// subscriptions implements remote.Hooks. Shopify shows only those that this app has made through
// the API, and deletes one that keeps failing.
type subscriptions struct {
	*session
	granted scopes
}

func (s *session) registrar(granted scopes) remote.Registrar {
	return s.Registrar(subscriptions{s, granted}, func(m *memory) *remote.Registered { return &m.Webhooks })
}

func (s subscriptions) List(ctx context.Context) (hooks []remote.Hook, err error) {
	cursor := ""
	for range maxSubscriptionPages {
		listed, err := askPage[struct{ ID, Topic, URI string }](ctx, s.session, subscriptionsQuery, object{}, cursor)
		if err != nil {
			return nil, err
		}
		for _, node := range listed.Nodes {
			hooks = append(hooks, remote.Hook{ID: node.ID, Topic: node.Topic, URL: node.URI, Marked: slices.Contains(s.Memory.Asked, node.Topic)})
		}
		if cursor = listed.next(); cursor == "" {
			return hooks, nil
		}
	}
	return nil, remote.Unreadable(subscriptionsQuery.field)
}

type mutationResult struct {
	WebhookSubscription struct{ ID string }
	UserErrors          []struct{ Message string }
}

// says reports whether one of the result's errors has any of the phrases.
func (m mutationResult) says(phrases ...string) bool {
	for _, failure := range m.UserErrors {
		if slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(strings.ToLower(failure.Message), phrase) }) {
			return true
		}
	}
	return false
}

func (s subscriptions) Create(ctx context.Context, topic, url string) (string, error) {
	// Noting the topic first marks the subscription as Notify's even if the answer is lost.
	lostStock := topic == stockTopic && slices.Contains(s.Memory.Webhooks.Topics.Names, topic)
	if !slices.Contains(s.Memory.Asked, topic) || lostStock {
		err := s.Remember(ctx, func(stored *memory) {
			stored.Asked = slices.Compact(slices.Sorted(slices.Values(append(stored.Asked, topic))))
			if lostStock {
				stored.Stock = stockSweep{Baseline: stored.Stock.Baseline, Lost: true}
			}
		})
		if err != nil {
			return "", err
		}
	}
	return s.subscribe(ctx, subscribeMutation, topic, object{"topic": topic}, url)
}

func (s subscriptions) Repair(ctx context.Context, hook remote.Hook, url string) (string, error) {
	return s.subscribe(ctx, moveMutation, hook.Topic, object{"id": hook.ID}, url)
}

// subscribe gives no id for a subscription that was there already.
func (s subscriptions) subscribe(ctx context.Context, op operation, topic string, variables object, url string) (string, error) {
	variables["webhookSubscription"], op.scope = object{"uri": url, "format": "JSON"}, topicScope(topic)
	got, err := ask[mutationResult](ctx, s.session, op, variables)
	switch result := got.value; {
	case remote.FaultOf(err) == domain.FaultSourceRefused: // as for a topic that the schema lacks
		return "", remote.Fail(domain.FaultSourceRefused, "shopify.topic_refused", topic)
	case err != nil:
		return "", err
	case result.WebhookSubscription.ID != "" || result.says("already been taken"):
		return result.WebhookSubscription.ID, nil
	case len(result.UserErrors) == 0:
		return "", remote.Unreadable(op.field)
	case speaksOfProtection(result.UserErrors[0].Message):
		return "", lacks{lacksOrders}.err()
	case result.says("address", "uri ", "url "):
		return "", remote.Fail(domain.FaultSourceRefused, "shopify.address_refused", remote.HostOf(url))
	case op.scope != "" && !s.granted.has(op.scope):
		return "", lacks{lack(op.scope)}.err()
	}
	return "", remote.Fail(domain.FaultSourceRefused, "shopify.topic_refused", topic)
}

func (s subscriptions) Delete(ctx context.Context, hook remote.Hook) error {
	got, err := ask[mutationResult](ctx, s.session, unsubscribeMutation, object{"id": hook.ID})
	if err == nil && len(got.value.UserErrors) > 0 && !got.value.says("does not exist", "not found") {
		return remote.Fail(domain.FaultSourceRefused, "shopify.not_removed", hook.Topic)
	}
	return err
}
