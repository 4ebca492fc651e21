package api

import (
	"cmp"
	"net/http"
	"time"

	"notify/domain"
)

// letter is what became of an invitation or of a request to confirm.
type letter struct {
	Status  domain.LetterStatus `json:"status" enum:"sent,waiting,failed,unknown" doc:"One that is waiting will go by itself"`
	Trouble *trouble            `json:"trouble,omitempty"`
	At      time.Time           `json:"at,omitzero"`
}

func letterTo(email string, states map[string]domain.LetterState) *letter {
	state, awaited := states[email]
	if !awaited {
		return nil
	}
	return &letter{Status: cmp.Or(state.Status, "unknown"), Trouble: troubleOf(state.Fault), At: state.At}
}

type recipient struct {
	Email   string       `json:"email"`
	Barred  domain.Fault `json:"barred,omitempty" doc:"Why they get no mail: unconfirmed or unsubscribed"`
	Request *letter      `json:"request,omitempty" doc:"The latest request to confirm, while they have not"`
}

func (s *service) addLetters() {
	add(s, "access", route{method: http.MethodPost, path: "/owners/{id}/invite-again", id: "invite-owner-again",
		summary: "Repeat the invitation to a colleague, by address, who has not signed in yet"},
		func(c call, in *One) (*struct{}, error) {
			return nil, s.use.Invitations.SendAgain(c.ctx, c.Shop.ID, in.ID, c.Credential.Actor())
		})
	add(s, "destinations", route{method: http.MethodGet, path: "/destinations/{id}/recipients", id: "list-recipients",
		summary: "List an email destination's recipients, and what became of each request to confirm"},
		func(c call, in *One) (*reply[list[recipient]], error) {
			destination, err := s.use.Editor.DestinationParts().Find(c.Shop, in.ID)
			if err != nil {
				return nil, err
			}
			requests, err := s.use.Consents.Requests(c.ctx, c.Shop.ID, *destination)
			return replyWith(list[recipient]{Items: mapped(destination.To, func(email string) recipient {
				return recipient{Email: email, Barred: destination.State.Barred[email], Request: letterTo(email, requests)}
			})}, err)
		})
}
