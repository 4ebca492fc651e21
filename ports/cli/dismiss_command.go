package cli

import (
	"notify/app/health"
	"notify/domain"
)

type dismissCommand struct {
	Shop  string             `required:"" placeholder:"SHOP" help:"The shop's id."`
	Kind  domain.ConcernKind `arg:"" help:"The kind of concern, as doctor gives it."`
	About string             `arg:"" optional:"" help:"The source's or destination's id, unless it is about the whole shop."`
}

func (c dismissCommand) Run(s *session) error {
	return s.withUseCases(func(use UseCases, _ Archive) error {
		err := use.Monitor.Dismiss(s.ctx, c.Shop, operator(), health.Dismissal{Kind: c.Kind, About: c.About})
		out := s.printer(jsonFlag{})
		if err == nil {
			out.text("Dismissed. It shows again if anything new adds to it.")
		}
		return out.flush(err)
	})
}
