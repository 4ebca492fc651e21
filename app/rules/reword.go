package rules

import (
	"time"

	"notify/app"
	"notify/domain"
)

// MessageFor implements deliver.Writer.
func (c *Compiler) MessageFor(view app.View, shop *domain.Shop, version domain.RuleVersion, event domain.Event, now time.Time) (domain.Message, error) {
	rule, err := c.AsItWas(view, shop, version)
	if err != nil {
		return domain.Message{}, err
	}
	if rule.Trigger.Wait > 0 {
		rule.Compiled = rule.Compiled.After(now.Sub(event.At))
	}
	// The rule asked for the event then, whatever its condition says now.
	result := domain.Matched
	if rule.Evaluate(event).Result == domain.Unevaluated {
		result = domain.Unevaluated
	}
	message, _ := rule.Compiled.Render(event, result)
	return message, nil
}

// EventFor implements deliver.Writer.
func (c *Compiler) EventFor(view app.View, shop *domain.Shop, version domain.RuleVersion, event domain.Event) (domain.Event, error) {
	rule, err := c.AsItWas(view, shop, version)
	if err != nil {
		return domain.Event{}, err
	}
	part, _ := rule.Compiled.Narrow(event)
	return part, nil
}
