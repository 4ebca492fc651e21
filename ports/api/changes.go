package api

import (
	"net/http"
	"time"

	"notify/app/query"
	"notify/domain"
)

type act struct {
	ID      string              `json:"id" doc:"The entry of the log"`
	Type    domain.EntryType    `json:"type"`
	At      time.Time           `json:"at"`
	By      string              `json:"by"`
	Summary string              `json:"summary"`
	Changes []query.ShownChange `json:"changes,omitempty" doc:"For shop.changed: each part, with its old and new values. A secret has neither"`
}

func (s *service) addChanges(group string) {
	add(s, group, route{method: http.MethodGet, path: "/changes", id: "list-changes", summary: "List who changed the configuration or access, and how"},
		func(c call, in *struct {
			InShop
			Stretch
		}) (*reply[list[act]], error) {
			found, err := s.use.Log.ListChanges(c.ctx, c.Shop.ID, in.page())
			return replyWith(listOf(found, func(a query.Act) act {
				return act{ID: a.ID.String(), Type: a.Fact.Type(), At: a.At, By: a.By.String(), Summary: a.Fact.Describe(), Changes: a.Changes}
			}), err)
		})
}
