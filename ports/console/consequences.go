package console

import (
	"notify/app/shops"
	"notify/domain"
)

// consequences words what changing the shop into next would stop or erase, for the template "consequences".
func (r *request) consequences(next domain.Shop) ([]string, error) {
	found, err := r.use.Editor.Configurer.Forecaster.Consequences(r.ctx, r.Shop, next)
	return mapped(found, func(c shops.Consequence) string { return r.reason(r.withNames(c.Reason)) }), err
}

// withNames calls rules what the list of rules does, and variables what the editor does.
func (r *request) withNames(reason domain.Reason) domain.Reason {
	if reason.Code == shops.RuleNameCode {
		reason.Args = []domain.Reason{domain.Verbatim(r.RuleName(reason.Args[0].Text))}
		return reason
	}
	if reason.Code == shops.VariableNameCode {
		reason.Args = []domain.Reason{domain.Verbatim(r.variableName(reason.Args[0].Text))}
		return reason
	}
	reason.Args = mapped(reason.Args, r.withNames)
	return reason
}
