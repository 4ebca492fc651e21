package rules

import (
	"log/slog"
	"slices"
	"sync"

	"notify/app"
	"notify/app/deliver"
	"notify/app/sources"
	"notify/domain"
)

// Compiler compiles rules, and keeps each shop's latest set.
type Compiler struct {
	Rulebook Rulebook
	Sources  sources.Types
	Channels deliver.Channels
	Log      *slog.Logger

	sets sync.Map // shop id to *Set
}

// For returns the rules of a stored shop.
func (c *Compiler) For(shop *domain.Shop) *Set {
	stored, _ := c.sets.Load(shop.ID)
	cached, _ := stored.(*Set)
	sameShop := cached != nil && cached.created.Equal(shop.State.CreatedAt)
	if sameShop && cached.version == shop.State.Version {
		return cached
	}
	set := c.Compile(shop)
	// A task that began before a change must not push the newer rules out.
	if !sameShop || cached.version < set.version {
		c.sets.Store(shop.ID, set)
		for _, rule := range set.Rules {
			if rule.Broken() {
				// The problems are left out, since they quote what the owner wrote.
				c.Log.Warn("a stored rule is no longer valid, and sends built-in messages; `notify doctor` says why", "shop", shop.ID, "rule", rule.ID)
			}
		}
	}
	return set
}

// Needs implements sources.Needs.
func (c *Compiler) Needs(shop *domain.Shop, sourceID string) []domain.EventName {
	return c.For(shop).Needs[sourceID]
}

// Forget drops what is kept of a shop that was erased.
func (c *Compiler) Forget(shopID string) { c.sets.Delete(shopID) }

// Compile is For without the cache, for a shop that is not stored as it is.
func (c *Compiler) Compile(shop *domain.Shop) *Set {
	set := &Set{created: shop.State.CreatedAt, version: shop.State.Version, Needs: map[string][]domain.EventName{}, Edited: map[string]bool{}}
	unexplained := sync.OnceValue(func() []domain.EventName { return c.unexplainedEvents(shop) })
	for _, rule := range shop.Rules {
		if !rule.Disabled {
			set.Rules = append(set.Rules, c.compileRule(shop, rule, unexplained))
		}
	}
	for _, source := range shop.Sources {
		var needs []domain.EventName
		for _, rule := range set.Rules {
			needs = append(needs, c.Sources.Needs(source, rule.Trigger)...)
			set.Edited[source.ID] = set.Edited[source.ID] || c.edited(shop, source, rule.Trigger, rule.To)
		}
		if set.Edited[source.ID] {
			needs = append(needs, c.editNeeds(source)...)
		}
		slices.Sort(needs)
		set.Needs[source.ID] = slices.Compact(needs)
	}
	return set
}

// compileRule always gives a rule. A broken one listens to what can be saved of its events, or else
// to the given ones, and sends their built-in messages at once.
func (c *Compiler) compileRule(shop *domain.Shop, rule domain.Rule, otherwise func() []domain.EventName) Rule {
	compiled, problems := c.Rulebook.Compile(rule, shop.Locale())
	if len(problems) > 0 {
		compiled = c.standIn(shop, rule, otherwise)
		if c.Rulebook.Narrows(rule) {
			compiled = withholding{compiled}
		}
	}
	people := len(c.Channels.ReadByPeople(shop, rule.To)) > 0
	return Rule{Rule: rule, Compiled: compiled, Trigger: compiled.Trigger(), ReadByPeople: people, Problems: problems}
}

// ForPrograms returns a rule without the destinations that people read.
func (c *Compiler) ForPrograms(shop *domain.Shop, rule Rule) Rule {
	rule.To = slices.DeleteFunc(slices.Clone(rule.To), func(id string) bool { return !c.Channels.IsMachine(shop, id) })
	rule.ReadByPeople = false
	return rule
}

// Versions selects the entries that changed a rule, newest first.
func Versions(ruleID string, page app.Page) app.EntryFilter {
	page.Newest = true
	return app.EntryFilter{Page: page, Subject: domain.RuleSubject(ruleID), Types: domain.TypesOf(domain.RuleChanged{})}
}

// AsItWas compiles one version of a rule, so that a message that is written again keeps its words
// and its wait. Version zero is the last that the rule had.
func (c *Compiler) AsItWas(view app.View, shop *domain.Shop, version domain.RuleVersion) (Rule, error) {
	if rule, exists := c.For(shop).Rule(version.Rule); exists && rule.Version() == version {
		return rule, nil
	}
	rule, err := Stored(view, version)
	if err != nil {
		return Rule{}, err
	}
	if rule == nil {
		rule = &domain.Rule{ID: version.Rule, State: domain.RuleState{Version: version.Version}}
		// A message for a supplier must not be written again as the whole order.
		if now := shop.Rule(version.Rule); now != nil && c.Rulebook.Narrows(*now) {
			rule = now
		}
	}
	return c.compileRule(shop, *rule, domain.Catalogue), nil
}

// Stored reads one version of a rule from the log, or gives nil if that no longer has it.
func Stored(log app.LogReader, version domain.RuleVersion) (*domain.Rule, error) {
	for entry, err := range app.Entries(log, Versions(version.Rule, app.Page{})) {
		if err != nil {
			return nil, err
		}
		changed, _ := entry.Fact.(domain.RuleChanged)
		if changed.Action == domain.Removed || version.Version != 0 && changed.RuleVersion != version {
			continue
		}
		payload, err := log.Payload(entry.ID)
		if domain.CodeOf(err) == domain.NotFound {
			break
		}
		return payload.Rule, err
	}
	return nil, nil
}
