package shoptet

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

const (
	webhooksPage = 500
	// maxWebhookPages is far beyond one registration for each event.
	maxWebhookPages = 50
)

type registration struct {
	ID    int64  `json:"id,omitempty"`
	Event string `json:"event"`
	URL   string `json:"url"`
}

// registrationIn reports false for a row that does not say whose registration it is, and for what.
func registrationIn(row json.RawMessage) (registration, bool) {
	wire, _ := inbound.Decode[struct { // what is no object has none of them
		ID    inbound.Text `json:"id"`
		Event string       `json:"event"`
		URL   string       `json:"url"`
	}](row)
	id, err := strconv.ParseInt(string(wire.ID), 10, 64)
	return registration{ID: id, Event: wire.Event, URL: wire.URL}, err == nil && wire.Event != "" && wire.URL != ""
}

// comparison is how a shop's registrations differ from a plan.
type comparison struct {
	remote.Differences
	registered []registration
	wanted     []string
	// excluded lists events that are needed, but cannot be registered beside a wider event.
	excluded []string
	// deafToErasure says that buyers' data will be stored, and customer:delete is neither registered nor among the missing.
	deafToErasure bool
}

// Connect makes the registrations match the plan. Each step is safe to repeat, so an interrupted call is finished by the next.
func (a *Adapter) Connect(ctx context.Context, connection sources.Connection, plan sources.Plan) error {
	s, found, err := a.openCompared(ctx, connection, plan)
	if err != nil {
		return err
	}
	if err := s.rememberWebhooks(ctx, found.registered); err != nil {
		return err
	}
	renewFirst := !s.memory.Keys.currentFor(s.credential())
	if renewFirst {
		if err := s.renewKey(ctx); err != nil {
			return err
		}
	}
	vanished := s.memory.Topics.Vanished(found.Differences)
	if err := s.forgetTopics(ctx, found.wanted, renewFirst); err != nil {
		return err
	}
	// Removing comes before adding, so that two events that exclude each other never meet.
	for _, unneeded := range found.Unneeded {
		if err := s.changeWebhook(ctx, deleteWebhook, unneeded.ID, nil); err != nil {
			return err
		}
	}
	if plan.Move {
		for _, moved := range found.Elsewhere {
			if err := s.changeWebhook(ctx, updateWebhook, moved.ID, map[string]string{"url": plan.URL}); err != nil {
				return err
			}
		}
		found.Elsewhere = nil
	}
	refused, err := s.register(ctx, found.Missing, plan)
	if err != nil {
		return err
	}
	// A new token may be another shop's, which never had them.
	if len(vanished) > 0 && !renewFirst {
		connection.Vanished(vanished, s.memory.Topics.Seen)
	}
	if err := s.rememberTopics(ctx, found.wanted, refused); err != nil {
		return err
	}
	if found.deafToErasure {
		if err := s.askForErasures(ctx, plan.URL); err != nil {
			return err
		}
	}
	// A renewal on request comes last, or each retry of an interrupted call would make another key.
	if plan.RenewKey && !renewFirst {
		if err := s.renewKey(ctx); err != nil {
			return err
		}
	}
	found.Missing = nil
	return cmp.Or(found.Err(), refused.fault(), found.excludedFault())
}

// Inspect reports the first thing that keeps the registrations from matching the plan.
func (a *Adapter) Inspect(ctx context.Context, connection sources.Connection, plan sources.Plan) error {
	s, found, err := a.openCompared(ctx, connection, plan)
	switch {
	case err != nil:
		return err
	case !s.memory.Keys.currentFor(s.credential()):
		return remote.Fail(domain.FaultNotRegistered, "shoptet.no_key")
	default:
		return cmp.Or(found.Err(), found.excludedFault())
	}
}

func (a *Adapter) openCompared(ctx context.Context, connection sources.Connection, plan sources.Plan) (*session, comparison, error) {
	if err := a.checkWebhookURL(plan.URL); err != nil {
		return nil, comparison{}, err
	}
	s, err := a.open(connection)
	if err != nil {
		return nil, comparison{}, err
	}
	found, err := s.compare(ctx, plan)
	return s, found, err
}

func (s *session) compare(ctx context.Context, plan sources.Plan) (found comparison, err error) {
	if found.registered, err = s.listOwnWebhooks(ctx, plan); err != nil {
		return comparison{}, err
	}
	found.wanted, found.excluded = planTopics(plan.Events)
	var hooks []remote.Hook
	for _, r := range found.registered {
		hooks = append(hooks, remote.Hook{ID: strconv.FormatInt(r.ID, 10), Topic: r.Event, URL: r.URL})
	}
	// Buyers' data outlasts the rule that brought it, so customer:delete stays.
	hearsErasures, kept := len(without([]string{customerDeleted}, found.registered)) == 0, found.wanted
	if hearsErasures {
		kept = append(slices.Clone(kept), customerDeleted)
	}
	found.Differences = remote.Compare(hooks, kept, plan.URL, func(remote.Hook) bool { return true })
	found.deafToErasure = !hearsErasures && slices.ContainsFunc(found.wanted, namesBuyer) && !slices.Contains(found.wanted, customerDeleted)
	return found, nil
}

func without(topics []string, registered []registration) []string {
	return slices.DeleteFunc(slices.Clone(topics), func(topic string) bool {
		return slices.ContainsFunc(registered, func(r registration) bool { return r.Event == topic })
	})
}

func (s *session) listWebhooks(ctx context.Context) ([]registration, error) {
	var all []registration
	for number, pages := 1, 1; number <= pages; number++ {
		page, err := s.readPage(ctx, call{endpoint: listWebhooks}, "webhooks", number, webhooksPage)
		if err != nil {
			return nil, err
		}
		pages = page.PageCount
		if pages > maxWebhookPages {
			return nil, unreadable(listWebhooks)
		}
		for _, row := range page.rows {
			r, readable := registrationIn(row)
			if !readable {
				return nil, unreadable(listWebhooks)
			}
			all = append(all, r)
		}
	}
	return all, nil
}

// listOwnWebhooks returns every registration, or fails if one is another integration's.
func (s *session) listOwnWebhooks(ctx context.Context, plan sources.Plan) ([]registration, error) {
	all, err := s.listWebhooks(ctx)
	if err != nil {
		return nil, err
	}
	for _, r := range all {
		if !s.owns(r, plan) {
			return nil, remote.Fail(domain.FaultForeignWebhooks, "shoptet.foreign_webhook", r.Event, remote.HostOf(r.URL))
		}
	}
	return all, nil
}

func (s *session) owns(r registration, plan sources.Plan) bool {
	// An installation of the add-on sees only what the add-on registered.
	if s.isAddOn() || r.URL == plan.URL {
		return true
	}
	// A new token may be another shop's, where the same id means something else.
	sameShop := s.memory.Keys.Credential == s.credential() || remote.SameRoute(r.URL, plan.URL)
	return sameShop && slices.Contains(s.memory.Webhooks, r.ID)
}

func (s *session) rememberWebhooks(ctx context.Context, ours []registration) error {
	var ids []int64
	for _, r := range ours {
		ids = append(ids, r.ID)
	}
	slices.Sort(ids)
	if slices.Equal(ids, s.memory.Webhooks) {
		return nil
	}
	return s.remember(ctx, func(m *memory) { m.Webhooks = ids })
}

// renewKey notes the attempt first. If the key is then made but not stored, or two
// nodes make one each, the note stays and the next Connect makes another.
func (s *session) renewKey(ctx context.Context) error {
	if err := s.mayCall(); err != nil {
		return err
	}
	attempt := rand.Text()
	if err := s.remember(ctx, func(m *memory) { m.Keys.Renewal = attempt }); err != nil {
		return err
	}
	var key domain.Secret
	err := s.call(ctx, call{endpoint: renewSignatureKey}, func(data json.RawMessage) bool {
		return json.Unmarshal(unwrap(data, "signatureKey"), &key) == nil && key != ""
	})
	if err != nil {
		return err
	}
	return s.remember(ctx, func(m *memory) {
		m.Keys.replace(key, s.credential(), s.now())
		m.ErasureRefused = time.Time{} // a new key comes with each new token, which may have other rights
		if m.Keys.Renewal == attempt {
			m.Keys.Renewal = ""
		} else {
			m.Keys.Renewal = "contested"
		}
	})
}

// changeWebhook tolerates a registration that has vanished since it was listed; the next Connect adds it again.
func (s *session) changeWebhook(ctx context.Context, e endpoint, id string, data any) error {
	err := s.call(ctx, call{endpoint: e, id: id, data: data}, nil)
	if remote.FaultOf(err) == domain.FaultEntityNotFound {
		return nil
	}
	return err
}

func (found comparison) excludedFault() error {
	if len(found.excluded) == 0 {
		return nil
	}
	topic := found.excluded[0]
	return remote.Fail(domain.FaultNotRegistered, "shoptet.excluded",
		topic, excludedBy[topic], domain.NativeEvent(Type, topic))
}
