package app

import (
	"slices"

	"notify/domain"
)

// whyBroken is the verdict of a stored rule that this release cannot compile.
const whyBroken = "the rule is no longer valid; save it again"

// compileRule always gives a rule. A broken one listens to what can be saved of its events, or else
// to the given ones, and sends their built-in messages at once.
func (a Adapters) compileRule(shop *domain.Shop, rule domain.Rule, otherwise func() []domain.EventName) playRule {
	compiled, problems := a.Rules.Compile(rule, shop.Locale())
	if len(problems) > 0 {
		compiled = a.standIn(shop, rule, otherwise)
	}
	return playRule{Rule: rule, compiled: compiled, trigger: compiled.Trigger(), readByPeople: len(a.readByPeople(shop, rule.To)) > 0, problems: problems}
}

func (a Adapters) standIn(shop *domain.Shop, rule domain.Rule, otherwise func() []domain.EventName) CompiledRule {
	compile := func(plain domain.Rule) CompiledRule {
		plain.ID, plain.Urgent = rule.ID, rule.Urgent
		compiled, _ := a.Rules.Compile(plain, shop.Locale())
		return compiled
	}
	named := rule.Events
	for _, ready := range a.Rules.Gallery(shop.Language) {
		if ready.ID == rule.Template && len(named) == 0 {
			named = ready.Events
		}
	}
	var events []domain.EventName
	for _, event := range named {
		if !event.Scheduled() && compile(domain.Rule{Events: []domain.EventName{event}}) != nil {
			events = append(events, event)
		}
	}
	candidates := []domain.Rule{{Events: events}}
	if len(named) > 0 && named[0].Scheduled() {
		clock := named[:1]
		candidates = append(candidates,
			domain.Rule{Events: clock, Template: rule.Template, Params: rule.Params},
			domain.Rule{Events: clock, At: rule.At, Silence: rule.Silence},
			domain.Rule{Events: clock},
			domain.Rule{Events: clock, Silence: domain.Day},
		)
		if rule.At != nil || rule.Silence != 0 {
			candidates = slices.Delete(candidates, 1, 2)
		}
	}
	for _, candidate := range append(candidates, domain.Rule{Events: otherwise()}) {
		if compiled := compile(candidate); compiled != nil {
			return compiled
		}
	}
	return compile(domain.Rule{Events: []domain.EventName{domain.EveryEvent}})
}

// unexplainedEvents guesses what a rule listened to whose template or events are no longer known: those
// that a source is followed for and that no valid rule needs, and new orders, which must never be missed.
func (a Adapters) unexplainedEvents(shop *domain.Shop) []domain.EventName {
	events := []domain.EventName{domain.OrderCreated}
	for _, source := range shop.Sources {
		var explained []domain.EventName
		for _, rule := range shop.Rules {
			if compiled, problems := a.Rules.Compile(rule, shop.Locale()); len(problems) == 0 && !rule.Disabled {
				explained = append(explained, a.needs(source, compiled.Trigger())...)
			}
		}
		for event := range source.State.Since {
			if !slices.Contains(explained, event) {
				events = append(events, event)
			}
		}
	}
	slices.Sort(events)
	return slices.Compact(events)
}

// ruleAsItWas compiles one version of a rule, so that a message that is written again keeps its words
// and its wait. Version zero is the last that the rule had.
func (h *Hub) ruleAsItWas(view View, shop *domain.Shop, version domain.RuleVersion) (playRule, error) {
	if rule, exists := h.ruleSet(shop).rule(version.Rule); exists && rule.version() == version {
		return rule, nil
	}
	rule := domain.Rule{ID: version.Rule, State: domain.RuleState{Version: version.Version}}
	filter := EntryFilter{Page: Page{Newest: true}, Subject: domain.RuleSubject(version.Rule), Types: typesOf(domain.RuleChanged{})}
	for entry, err := range entries(view, filter) {
		if err != nil {
			return playRule{}, err
		}
		changed, _ := entry.Fact.(domain.RuleChanged)
		if changed.Action == domain.Removed || version.Version != 0 && changed.RuleVersion != version {
			continue
		}
		payload, err := view.Payload(entry.ID)
		if err == nil {
			rule = *payload.Rule
		} else if domain.CodeOf(err) != domain.NotFound {
			return playRule{}, err
		}
		break
	}
	return h.compileRule(shop, rule, domain.Catalogue), nil
}
