package console

import (
	"notify/app/shops"
	"notify/domain"
)

// consequences words what changing the shop into next would stop or erase, for the template "consequences".
func (r *request) consequences(next domain.Shop) ([]string, error) {
	found, err := r.use.Editor.Configurer.Forecaster.Consequences(r.ctx, r.Shop, next)
	return mapped(found, func(c shops.Consequence) string { return r.reason(c.Reason) }), err
}
