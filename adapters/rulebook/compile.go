package rulebook

import (
	"fmt"
	"maps"
	"slices"

	"notify/adapters/rulebook/condition"
	"notify/app/rules"
	"notify/domain"
)

// Compile fills in a rule's template and checks its events, timing, condition and message.
// With problems there is no compiled rule.
func (b *Rulebook) Compile(rule domain.Rule, shop domain.Locale) (rules.CompiledRule, domain.Problems) {
	compiled := &compiledRule{book: b, locale: usable(shop)}
	var (
		problems domain.Problems
		ready    *readyRule
		paths    map[string]string
	)
	if rule.Template == "" {
		for _, name := range slices.Sorted(maps.Keys(rule.Params)) {
			problems.Add("params."+name, "ready.params_alone")
		}
	} else {
		ready = b.readyRule(rule.Template, &problems)
		if ready == nil {
			return nil, problems
		}
		compiled.params, paths = ready.bind(&rule, compiled.locale.Language, &problems)
		if len(rule.Events) == 0 {
			rule.Events = slices.Clone(ready.Events)
		}
		if rule.Urgent == nil && ready.Urgent {
			rule.Urgent = new(true)
		}
	}
	if rule.Message.Title == domain.NoPart { // every message has one
		rule.Message.Title = ""
	}
	b.checkMentions(rule.Mentions, &problems)

	// Checks that depend on a wrong event or parameter are skipped, since their problems would mislead.
	paramsFailed, before := len(problems) > 0 && ready != nil, len(problems)
	events := checkEvents(rule.Events, &problems)
	if len(problems) > before {
		return nil, problems
	}
	if !paramsFailed {
		compiled.trigger = checkTiming(rule, events, paths, &problems)
	}
	compiled.condition = compileCondition(&rule, ready, events, &problems)
	compiled.items = compileItems(&rule, ready, events, &problems)
	compiled.message = compileMessage(rule.Message, ready, events, compiled.locale.Language, &problems)
	if len(problems) > 0 {
		return nil, problems
	}
	compiled.rule, compiled.ready = rule, ready
	compiled.standsAlone = ready == nil && (compiled.message.title != nil || compiled.message.body != nil)
	return compiled.finished(), nil
}

// compileCondition returns nil for a rule without a condition. A template's condition is copied into the rule.
func compileCondition(rule *domain.Rule, ready *readyRule, events []domain.EventName, problems *domain.Problems) *condition.Condition {
	inherited := isBlank(rule.When) && ready != nil
	if inherited {
		rule.When = ready.When
	}
	if isBlank(rule.When) {
		return nil
	}
	var compiled *condition.Condition
	var err error
	if inherited && ready.suits(events) {
		compiled, err = ready.condition()
	} else {
		compiled, err = condition.Compile(rule.When, ready.schema(domain.Judged(events)))
	}
	switch {
	case err != nil && inherited:
		problems.Add("events", "ready.condition_unsuited", ready.id, err)
	case err != nil:
		problems.AddError("when", err)
	}
	return compiled
}

// compileMessage returns the rule's own parts over its template's.
func compileMessage(
	source domain.MessageTemplate, ready *readyRule, events []domain.EventName, language domain.Language, problems *domain.Problems,
) layout {
	var own layout
	if !source.IsEmpty() {
		var found domain.Problems
		own, found = compileLayout(source, ready.schema(events))
		problems.Nest("message", found)
	}
	if ready == nil {
		return own
	}

	inherited, found := ready.layouts[language]()
	if !ready.suits(events) {
		inherited, found = compileLayout(unsetParts(source, ready.source(language)), ready.schema(events))
	}
	if len(found) > 0 {
		problems.Add("events", "ready.message_unsuited", ready.id, found[0].Path, found[0].Reason)
	}
	return own.over(inherited)
}

// unsetParts keeps those parts of a template's message that the rule does not replace.
func unsetParts(own, template domain.MessageTemplate) domain.MessageTemplate {
	parts := map[*string]string{&template.Title: own.Title, &template.Body: own.Body, &template.Link: own.Link, &template.Color: own.Color}
	for part, replacement := range parts {
		if !isBlank(replacement) {
			*part = ""
		}
	}
	if len(own.Fields) > 0 || own.NoFields {
		template.Fields = nil
	}
	return template
}

const maxMentions = 20

func (b *Rulebook) checkMentions(mentions []domain.Mention, problems *domain.Problems) {
	if len(mentions) > maxMentions {
		problems.Add("mentions", "mentions.max", maxMentions)
		return
	}
	for i, mention := range mentions {
		path, key := fmt.Sprintf("mentions[%d].", i), "user"
		if mention.Role {
			key = "role"
		}
		switch channel, known := b.mentioning[mention.Channel]; {
		case !known:
			hint := domain.Choices(mention.Channel, slices.Sorted(maps.Keys(b.mentioning)))
			problems.Add(path+"channel", "mentions.unsupported", mention.Channel, hint)
		case !channel.MentionID.MatchString(mention.ID):
			problems.Add(path+key, "mentions.not_an_id", mention.ID, domain.Because("type."+mention.Channel), channel.MentionHint)
		}
	}
}
