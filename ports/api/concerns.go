package api

import (
	"time"

	"notify/app/health"
	"notify/domain"
)

type concern struct {
	Kind        domain.ConcernKind `json:"kind"`
	About       string             `json:"about,omitempty" doc:"The source, destination or rule"`
	Name        string             `json:"name,omitempty" doc:"Of what it is about, if its owner has named it"`
	Title       string             `json:"title"`
	Advice      string             `json:"advice" doc:"The cause, and the step that mends it"`
	Count       int                `json:"count,omitempty" doc:"Of what the kind names: messages, requests or recipients"`
	Orders      int                `json:"orders" doc:"How many orders it is known to touch"`
	Since       time.Time          `json:"since,omitzero"`
	Dismissible bool               `json:"dismissible"`
	Trouble     *trouble           `json:"trouble,omitempty"`
}

func concernOf(shop *domain.Shop, c domain.Concern) concern {
	return concern{
		Name: shop.Names().Find(c.Kind.Part(), c.About).Name,
		Kind: c.Kind, About: c.About, Title: c.Title().String(), Advice: c.Advice().String(), Count: c.Count, Orders: c.Orders,
		Since: c.Since, Dismissible: c.Dismissible, Trouble: troubleOf(c.Fault),
	}
}

type dismissal struct {
	Kind  domain.ConcernKind `json:"kind"`
	About string             `json:"about,omitempty"`
}

func (s *service) dismiss(c call, in *struct {
	InShop
	Body dismissal
}) (*struct{}, error) {
	return nil, s.use.Monitor.Dismiss(c.ctx, c.Shop.ID, c.Credential.Actor(), health.Dismissal{Kind: in.Body.Kind, About: in.Body.About})
}
