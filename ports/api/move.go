package api

import (
	"net/http"

	"notify/app/deliver"
	"notify/app/shops"
	"notify/domain"
)

type moveRequest struct {
	To      string `json:"to" doc:"The destination that is to get the messages. If it is the same, its present recipients get the messages of those who have left"`
	Skipped bool   `json:"skipped,omitempty" doc:"Also those that were skipped on purpose, as while the destination was switched off"`
}

type moved struct {
	Queued  int                  `json:"moved" doc:"Queued at the new destination"`
	Already int                  `json:"already" doc:"Not sent again, since the new destination has them"`
	Busy    int                  `json:"busy" doc:"Being sent right now. Those that do not arrive follow by themselves"`
	Left    map[domain.Fault]int `json:"left,omitempty" doc:"Left as they are, by the reason"`
}

func (s *service) addMoves(group string) {
	add(s, group, route{method: http.MethodPost, path: "/destinations/{id}/move", id: "move-messages",
		summary: "Move the held, waiting and failed messages of a destination, also a removed one, to another"},
		func(c call, in *struct {
			One
			Body moveRequest
		}) (*reply[moved], error) {
			request := domain.MoveRequested{From: in.ID, To: in.Body.To, Skipped: in.Body.Skipped}
			done, err := s.use.Editor.Mover.Move(c.ctx, deliver.Move{Shop: c.Shop.ID, By: c.Credential.Actor(), MoveRequested: request})
			return replyWith(moved(done), err)
		})
	add(s, group, route{method: http.MethodDelete, path: "/destinations/{id}", id: "delete-destination", summary: "Remove a destination"},
		func(c call, in *struct {
			One
			IfMatch
			MoveTo      string `query:"move_to" doc:"The destination that takes over its rules and its undelivered messages"`
			RemoveRules bool   `query:"remove_rules" doc:"Also remove the rules that have no other destination"`
		}) (*struct{}, error) {
			_, err := s.use.Editor.RemoveDestination(c.ctx, c.editing(in.Revision), in.ID, shops.Handover{To: in.MoveTo, RemoveRules: in.RemoveRules})
			return nil, err
		})
}
