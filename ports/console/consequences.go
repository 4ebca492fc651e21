package console

import (
	"notify/app/shops"
	"notify/domain"
)

// consequences words what changing the shop into next would stop or erase, for the template "consequences".
func (r *request) consequences(next domain.Shop) ([]string, error) {
	found, err := r.use.Editor.Configurer.Forecaster.Consequences(r.ctx, r.Shop, next)
	return mapped(found, func(c shops.Consequence) string { return r.reason(r.withRuleNames(c.Reason)) }), err
}

// withRuleNames calls rules what the list of rules does.
func (r *request) withRuleNames(reason domain.Reason) domain.Reason {
	if reason.Code == shops.RuleNameCode {
		reason.Args = []domain.Reason{domain.Verbatim(r.RuleName(reason.Args[0].Text))}
		return reason
	}
	reason.Args = mapped(reason.Args, r.withRuleNames)
	return reason
}
