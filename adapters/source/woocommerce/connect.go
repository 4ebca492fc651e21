package woocommerce

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"

	"notify/adapters/source/remote"
	"notify/app/sources"
	"notify/domain"
)

// topicsFor lists the webhooks that some events need. Reviews have none.
func topicsFor(events []domain.EventName) (topics []string) {
	for _, event := range events {
		switch _, topic, native := event.Native(); {
		case native:
			topics = append(topics, topic)
		case event == domain.OrderDeleted:
			topics = append(topics, orderDeleted)
		case event.Kind() == domain.KindOrder:
			// An order can be created paid, and a checkout's draft becomes an order by an update.
			topics = append(topics, orderCreated, orderUpdated)
		case event == domain.RefundRecorded:
			topics = append(topics, orderUpdated)
		case event == domain.CustomerCreated:
			topics = append(topics, customerCreated)
		case event == domain.ProductCreated:
			topics = append(topics, productCreated)
		case event == domain.ProductUpdated || event.Kind() == domain.KindStock:
			topics = append(topics, productUpdated)
		}
	}
	slices.Sort(topics)
	return slices.Compact(topics)
}

func (s *session) hooks(plan sources.Plan) *hooks { return &hooks{session: s, plan: plan} }

func (h *hooks) registrar() remote.Registrar {
	return h.Registrar(h, func(m *memory) *remote.Registered { return &m.Hooks })
}

// NeedsCheck compares the webhooks. A thorough one also reads the shop's settings again.
func (a *Source) NeedsCheck(ctx context.Context, connection sources.Connection, plan sources.Plan, thorough bool) (bool, error) {
	s, err := a.open(connection)
	if err != nil {
		return false, err
	}
	found, err := s.hooks(plan).registrar().Compare(ctx, topicsFor(plan.Events), plan.URL)
	if err == nil && thorough {
		err = s.readSettings(ctx, plan.Events)
	}
	return found.Any(), err
}

// Connect implements sources.RemoteSource.
func (a *Source) Connect(ctx context.Context, connection sources.Connection, plan sources.Plan) error {
	s, err := a.open(connection)
	if err == nil {
		err = s.checkURL(plan)
	}
	if err == nil && plan.RenewKey {
		err = s.beginRenewal(ctx)
	}
	if err != nil {
		return err
	}
	hooks := s.hooks(plan)
	problem := hooks.registrar().Connect(ctx, topicsFor(plan.Events), plan)
	if problem == nil {
		problem = hooks.keySpares(ctx)
	}
	if !didWhatItCould(problem) {
		return problem
	}
	// A key that may not write has left the webhooks with the old secret.
	if remote.FaultOf(problem) != domain.FaultMissingRight {
		err = s.endRenewal(ctx)
	}
	return cmp.Or(err, s.noteLag(ctx), s.readSettings(ctx, plan.Events), problem)
}

func didWhatItCould(err error) bool {
	fault := remote.FaultOf(err)
	return err == nil || fault == domain.FaultMissingRight || fault == domain.FaultNotRegistered || fault == domain.FaultPublicURLMoved
}

func (s *session) checkURL(plan sources.Plan) error {
	_, err := remote.CheckWebhookURL(plan.URL, remote.IsInternal(s.site.home.Hostname()))
	return err
}

// ownSecret returns Notify's secret once it is on disk, so that no delivery can come before it is known.
// It has only letters and digits, which WooCommerce does not decode.
func (s *session) ownSecret(ctx context.Context) (_ string, err error) {
	if s.Memory.Signing.Secret == "" {
		fresh := domain.Secret(rand.Text())
		err = s.Remember(ctx, func(stored *memory) { stored.Signing.Secret = cmp.Or(stored.Signing.Secret, fresh) })
	}
	return s.Memory.Signing.Secret.Reveal(), err
}

// beginRenewal does nothing while an earlier renewal is unfinished, since some webhooks still sign with the secret before that.
func (s *session) beginRenewal(ctx context.Context) error {
	fresh := domain.Secret(rand.Text())
	return s.Remember(ctx, func(stored *memory) {
		if stored.Signing.Renewing {
			return
		}
		stored.Signing = signing{Secret: fresh, Retired: domain.RetiredSecret{Secret: stored.Signing.Secret}, Renewing: true}
		for id := range stored.Keyed {
			stored.Keyed[id] = false
		}
	})
}

func (s *session) endRenewal(ctx context.Context) error {
	if !s.Memory.Signing.Renewing {
		return nil
	}
	until := s.Now().Add(domain.SecretOverlap)
	return s.Remember(ctx, func(stored *memory) { stored.Signing.Renewing, stored.Signing.Retired.Until = false, until })
}

// Disconnect implements sources.RemoteSource.
func (a *Source) Disconnect(ctx context.Context, connection sources.Connection, url string) error {
	s, err := a.open(connection)
	if err != nil {
		return err
	}
	return s.hooks(sources.Plan{URL: url}).registrar().Disconnect(ctx, url)
}

// Inspect names every list that the key may not read, and says so if it may not write.
func (a *Source) Inspect(ctx context.Context, connection sources.Connection, plan sources.Plan) error {
	s, err := a.open(connection)
	if err != nil {
		return err
	}
	registrar := s.hooks(plan).registrar()
	found, err := registrar.Compare(ctx, topicsFor(plan.Events), plan.URL)
	results := []error{err}
	if err != nil && remote.FaultOf(err) != domain.FaultMissingRight {
		return err
	}
	if err == nil && len(found.Missing)+len(found.Broken) > 0 {
		// No call shows a key's scope. No webhook has this id, so deleting it tells and changes nothing.
		results = append(results, registrar.Hooks.Delete(ctx, remote.Hook{ID: "0"}))
	}
	for _, list := range listsFor(plan.Events) {
		_, err := s.readPage(ctx, get(list, nil), 1, 1)
		results = append(results, err)
	}

	return cmp.Or(remote.MissingRights(results...), s.checkURL(plan), found.Err(), cmp.Or(results...))
}

// listsFor names the lists that some events are read from.
func listsFor(events []domain.EventName) (lists []string) {
	byKind := map[domain.Kind]string{
		domain.KindOrder: ordersRoute, domain.KindRefund: ordersRoute, domain.KindCustomer: customersRoute,
		domain.KindProduct: productsRoute, domain.KindStock: productsRoute, domain.KindReview: reviewsRoute,
	}
	for _, event := range events {
		if list := byKind[event.Kind()]; list != "" && !slices.Contains(lists, list) {
			lists = append(lists, list)
		}
	}
	return lists
}
