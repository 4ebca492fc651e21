package app

import (
	"slices"
	"sync"
	"time"

	"notify/domain"
)

// ruleSet is one version of a shop's enabled rules, compiled.
type ruleSet struct {
	created time.Time
	version int
	rules   []playRule
	// needs lists, for each source, the events that some rule depends on.
	needs map[string][]domain.EventName
}

type playRule struct {
	domain.Rule
	compiled CompiledRule
	trigger  domain.Trigger
	// readByPeople is false if every destination takes data, so that no message needs writing.
	readByPeople bool
	// problems are those of a stored rule that this release cannot compile. Its events are announced unevaluated.
	problems domain.Problems
}

func (r playRule) broken() bool { return len(r.problems) > 0 }

func (r playRule) scheduled() bool { return r.trigger.Events[0].Scheduled() }

func (r playRule) version() domain.RuleVersion {
	return domain.RuleVersion{Rule: r.ID, Version: r.State.Version}
}

func (r playRule) evaluate(event domain.Event) domain.Evaluation {
	if r.broken() {
		return domain.Evaluation{Result: domain.Unevaluated, Why: whyBroken}
	}
	return r.compiled.Evaluate(event)
}

func (h *Hub) ruleSet(shop *domain.Shop) *ruleSet {
	stored, _ := h.ruleSets.Load(shop.ID)
	cached, _ := stored.(*ruleSet)
	sameShop := cached != nil && cached.created.Equal(shop.State.CreatedAt)
	if sameShop && cached.version == shop.State.Version {
		return cached
	}
	book := h.compile(shop)
	// A task that began before a change must not push the newer rules out.
	if !sameShop || cached.version < book.version {
		h.ruleSets.Store(shop.ID, book)
		for _, rule := range book.rules {
			if rule.broken() {
				// The problems are left out, since they quote what the owner wrote.
				h.log.Warn("a stored rule is no longer valid, and sends built-in messages; `notify doctor` says why", "shop", shop.ID, "rule", rule.ID)
			}
		}
	}
	return book
}

func (a Adapters) compile(shop *domain.Shop) *ruleSet {
	book := &ruleSet{created: shop.State.CreatedAt, version: shop.State.Version, needs: map[string][]domain.EventName{}}
	unexplained := sync.OnceValue(func() []domain.EventName { return a.unexplainedEvents(shop) })
	for _, rule := range shop.Rules {
		if !rule.Disabled {
			book.rules = append(book.rules, a.compileRule(shop, rule, unexplained))
		}
	}
	for _, source := range shop.Sources {
		var needs []domain.EventName
		for _, rule := range book.rules {
			needs = append(needs, a.needs(source, rule.trigger)...)
		}
		slices.Sort(needs)
		book.needs[source.ID] = slices.Compact(needs)
	}
	return book
}

// readByPeople picks, from the ids of destinations, those that take messages and not data.
func (a Adapters) readByPeople(shop *domain.Shop, ids []string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return a.isMachine(shop, id) })
}

// needs lists the events of a source that a rule depends on.
func (a Adapters) needs(source domain.Source, trigger domain.Trigger) []domain.EventName {
	adapter, known := a.Sources[source.Type]
	if !known {
		return nil
	}
	_, remote := a.remote(source)
	var needs []domain.EventName
	for _, event := range trigger.Events {
		needs = append(needs, event)
		switch {
		case event == domain.DailySummary:
			needs = append(needs, domain.OrderCreated, domain.OrderCancelled, domain.OrderDeleted)
		case event == domain.NoOrders:
			needs = append(needs, domain.OrderCreated)
		case trigger.Wait > 0 && event.Kind() == domain.KindOrder && !remote:
			// The order cannot be asked for again, so what happens to it meanwhile has to be followed.
			needs = append(append(needs, domain.OrderDeleted), domain.OrderChanges()...)
		}
	}
	yields := adapter.Yields()
	return slices.DeleteFunc(needs, func(event domain.EventName) bool {
		sourceType, _, native := event.Native()
		return !slices.Contains(yields, event) && (!native || sourceType != source.Type)
	})
}

func (b *ruleSet) rule(id string) (playRule, bool) {
	for _, rule := range b.rules {
		if rule.ID == id {
			return rule, true
		}
	}
	return playRule{}, false
}

// destinationsOf lists the destinations of the rules that listen to any of the events.
func (b *ruleSet) destinationsOf(events []domain.EventName) []string {
	var ids []string
	for _, rule := range b.rules {
		if slices.ContainsFunc(events, rule.trigger.Hears) {
			ids = append(ids, rule.To...)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// follow moves a source's watermarks to the events that are needed now.
func (a Adapters) follow(source *domain.Source, book *ruleSet, now time.Time) {
	events := book.needs[source.ID]
	if _, remote := a.remote(*source); !remote {
		// Following orders costs such a source no call, and a rule added later finds their state ready.
		events = slices.Concat(events, domain.OrderChanges(), []domain.EventName{domain.OrderCreated})
	}
	if source.Disabled {
		events = nil
	}
	source.State.Since = source.State.Since.Following(events, now)
}
