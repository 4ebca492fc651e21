package rules

import (
	"time"

	"notify/domain"
)

// withholding stands in for a broken rule that was about a part of an order. Its built-in message would show the whole.
type withholding struct{ CompiledRule }

func (withholding) Evaluate(domain.Event) domain.Evaluation {
	return domain.Evaluation{Result: domain.Withheld, Why: domain.Because("verdict.withheld", domain.Because("items.invalid_rule"))}
}

func (w withholding) Narrow(event domain.Event) (domain.Event, domain.Evaluation) {
	if order := event.Detail.Order; order != nil {
		event.Detail.Order = new(order.Part(nil))
	}
	return event, w.Evaluate(event)
}

func (w withholding) Render(event domain.Event, result domain.Result) (domain.Message, domain.Reason) {
	part, _ := w.Narrow(event)
	return w.CompiledRule.Render(part, result)
}

func (w withholding) After(elapsed time.Duration) CompiledRule {
	return withholding{w.CompiledRule.After(elapsed)}
}

func (w withholding) Within(effort *domain.Effort) CompiledRule {
	return withholding{w.CompiledRule.Within(effort)}
}
