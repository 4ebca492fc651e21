package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"notify/app/privacy"
)

// buyerRequest has the address in its body, since a URL ends up in logs.
type buyerRequest struct {
	Email string `json:"email" doc:"The buyer's email address"`
}

type erasure struct {
	privacy.Holdings
	Erased int `json:"erased" doc:"How many records were erased; 0 in a dry run"`
}

func (c call) buyer(named buyerRequest) privacy.Request {
	return privacy.Request{Shop: c.Shop.ID, Email: named.Email, By: c.Credential.Actor()}
}

func (s *service) addBuyers() {
	const group = "Customers"
	add(s, group, route{method: http.MethodPost, path: "/customers/export", id: "export-customer", summary: "Get all that is stored about one buyer"},
		func(c call, in *struct {
			InShop
			Body buyerRequest
		}) (*huma.StreamResponse, error) {
			export, err := s.use.Buyers.Export(c.ctx, c.buyer(in.Body))
			return &huma.StreamResponse{Body: func(out huma.Context) {
				out.SetHeader("Content-Type", "application/json")
				if err := export.WriteJSON(out.BodyWriter()); err != nil {
					s.log.Error("an export was cut short", "shop", c.Shop.ID, "error", err)
					// Only a broken connection tells the caller that the answer is not whole.
					panic(http.ErrAbortHandler)
				}
			}}, err
		})
	add(s, group, route{method: http.MethodPost, path: "/customers/erase", id: "erase-customer", summary: "Erase one buyer's data for good"},
		func(c call, in *struct {
			InShop
			DryRun bool `query:"dry_run" doc:"Only say what would be erased"`
			Body   buyerRequest
		}) (*reply[erasure], error) {
			if in.DryRun {
				held, err := s.use.Buyers.Find(c.ctx, c.buyer(in.Body))
				return replyWith(erasure{Holdings: held}, err)
			}
			// A caller who stops waiting must not leave it half done.
			held, erased, err := s.use.Buyers.Erase(context.WithoutCancel(c.ctx), c.buyer(in.Body))
			return replyWith(erasure{Holdings: held, Erased: erased}, err)
		})
}
