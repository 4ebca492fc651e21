package shoptet

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

const maxWebhooksPerCall = 50

// refusals holds, for each event that could not be registered, the answer that said so.
type refusals map[string]reply

// register adds the topics. One that Shoptet refuses does not hold up the others.
func (s *session) register(ctx context.Context, topics []string, plan sources.Plan) (refusals, error) {
	var doubtful []string
	for batch := range slices.Chunk(topics, maxWebhooksPerCall) {
		_, left, err := s.registerBatch(ctx, batch, plan.URL)
		if err != nil {
			return nil, err
		}
		doubtful = append(doubtful, left...)
	}
	if len(doubtful) == 0 {
		return nil, nil
	}

	// Another node may have been quicker, and a failed batch does not reliably say which entry was at fault.
	registered, err := s.listOwnWebhooks(ctx, plan)
	if err != nil {
		return nil, err
	}
	if err := s.rememberWebhooks(ctx, registered); err != nil {
		return nil, err
	}
	refused := refusals{}
	for _, topic := range without(doubtful, registered) {
		answer, left, err := s.registerBatch(ctx, []string{topic}, plan.URL)
		if err != nil {
			return nil, err
		}
		if len(left) > 0 && !answer.says("already exists") {
			refused[topic] = answer
		}
	}
	return refused, nil
}

// registerBatch stores the new ids and returns the topics that the answer does not confirm.
func (s *session) registerBatch(ctx context.Context, topics []string, url string) (answer reply, left []string, err error) {
	batch := make([]registration, len(topics))
	for i, topic := range topics {
		batch[i] = registration{Event: topic, URL: url}
	}
	if answer, err = s.send(ctx, call{endpoint: createWebhooks, data: batch}); err != nil {
		return answer, nil, err
	}
	if answer.objectsToEntries() {
		return answer, topics, nil
	}
	var created []registration
	err = s.read(createWebhooks, answer, func(data json.RawMessage) bool {
		created = registrationsIn(data)
		return len(created) > 0 || answer.code() != ""
	})
	if len(created) > 0 {
		err = s.remember(ctx, func(m *memory) {
			for _, r := range created {
				m.Webhooks = append(m.Webhooks, r.ID)
			}
			slices.Sort(m.Webhooks)
		})
	}
	return answer, without(topics, created), err
}

// registrationsIn passes over what it cannot read: a topic that is not confirmed is looked up in the list.
func registrationsIn(data json.RawMessage) []registration {
	var rows inbound.List[json.RawMessage]
	if json.Unmarshal(unwrap(data, "webhooks"), &rows) != nil || rows.Len() > maxPageRows {
		return nil
	}
	var created []registration
	for row := range rows.All() {
		if r, readable := registrationIn(row); readable {
			created = append(created, r)
		}
	}
	return created
}

// objectsToEntries reports whether the refusal may be about some of a batch only.
func (r reply) objectsToEntries() bool {
	statuses := []int{http.StatusBadRequest, http.StatusForbidden, http.StatusConflict, http.StatusUnprocessableEntity}
	return r.refused() && slices.Contains(statuses, r.status) && !r.notApproved() && !r.rejectsToken()
}

// rightFor names the webhook and, where Notify reads its entity, the group of rights that it belongs to.
func rightFor(topic string) string {
	kind := entityOf(topic, "").Kind
	group := resources[kind].endpoint.group
	if kind == domain.KindReview {
		group = listProductReviews.group
	}
	return strings.TrimPrefix(group+": webhook "+topic, ": ")
}

func (r refusals) fault() error {
	var forbidden, other []string
	for _, topic := range slices.Sorted(maps.Keys(r)) {
		if answer := r[topic]; answer.lacksRight() || answer.says("right") {
			forbidden = append(forbidden, rightFor(topic))
		} else {
			other = append(other, topic+" ("+remote.Status(answer.status, answer.code())+")")
		}
	}
	switch {
	case len(forbidden) > 0:
		return remote.Fail(domain.FaultMissingRight, "shoptet.names", strings.Join(forbidden, ", "))
	case len(other) > 0:
		return remote.Fail(domain.FaultNotRegistered, "shoptet.not_registered", strings.Join(other, ", "))
	default:
		return nil
	}
}
