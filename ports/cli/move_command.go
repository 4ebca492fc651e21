package cli

import (
	"maps"
	"slices"

	"notify/app/deliver"
	"notify/domain"
)

type moveMessagesCommand struct {
	Shop    string `required:"" placeholder:"SHOP" help:"The shop's id."`
	From    string `required:"" placeholder:"ID" help:"The destination that has them. It may have been removed."`
	To      string `required:"" placeholder:"ID" help:"The destination that is to get them. If it is the same, its present recipients get the messages of those who have left."`
	Skipped bool   `help:"Also those that were skipped on purpose, as while the destination was switched off."`
	jsonFlag
}

type movedLine struct {
	Queued  int                  `json:"moved"`
	Already int                  `json:"already"`
	Busy    int                  `json:"busy"`
	Left    map[domain.Fault]int `json:"left,omitempty"`
}

func (c moveMessagesCommand) Run(s *session) error {
	return s.withUseCases(func(use UseCases, _ Archive) error {
		request := domain.MoveRequested{From: c.From, To: c.To, Skipped: c.Skipped}
		moved, err := use.Mover.Move(s.ctx, deliver.Move{Shop: c.Shop, By: operator(), MoveRequested: request})
		if err != nil && moved.Queued+moved.Already == 0 {
			return err
		}
		out := s.printer(c.jsonFlag)
		out.result(movedLine(moved), "%s moved to %s.", plural(moved.Queued, "message", "messages"), c.To)
		if moved.Already > 0 {
			out.text("%d not sent again, since %s has them already.", moved.Already, c.To)
		}
		if moved.Busy > 0 {
			out.text("%d being sent right now. The server moves those that do not arrive.", moved.Busy)
		}
		for _, fault := range slices.Sorted(maps.Keys(moved.Left)) {
			out.text("%d left as they are. %s", moved.Left[fault], fault.Reason())
		}
		return out.flush(err)
	})
}
