package query

import (
	"cmp"
	"context"
	"slices"

	"notify/domain"
	"notify/templates/words"
)

// Health knows what is wrong with a shop now.
type Health interface {
	Concerns(ctx context.Context, shop *domain.Shop) ([]domain.Concern, error)
}

// downtimeGaps are the times when no server ran. Each says what becomes of what the shop's sources sent meanwhile.
func (l Log) downtimeGaps(ctx context.Context, shop *domain.Shop) (gaps []Gap, err error) {
	uptime, _, err := l.Store.Uptime(ctx)
	why := []domain.Reason{domain.Because("gap.down")}
	for _, source := range shop.Sources {
		switch own := "missed." + source.Type; {
		case source.Disabled:
		case l.Sources.HasAPI(source):
			why = append(why, domain.Because("gap.down.caught_up", source.ID))
		case words.Has(own):
			why = append(why, domain.Because(own, source.ID))
		default:
			why = append(why, domain.Because("gap.down.source", source.ID))
		}
	}
	for _, down := range uptime.Down(l.Store.Now()) {
		if down.Until.IsZero() || down.Until.After(shop.State.CreatedAt) {
			gaps = append(gaps, Gap{From: domain.Later(down.From, shop.State.CreatedAt), Until: down.Until, Why: domain.Join(" ", why...)})
		}
	}
	return gaps, err
}

// concernGaps are the present concerns that may keep an order from being heard of, but for those that the logged gaps tell of.
func (l Log) concernGaps(ctx context.Context, shop *domain.Shop, logged []Gap) (gaps []Gap, err error) {
	concerns, err := l.Health.Concerns(ctx, shop)
	for _, concern := range concerns {
		switch kind := concern.Kind; {
		case kind == domain.ConcernRefused, kind == domain.ConcernUnreadable, kind == domain.ConcernOldSecret:
		case kind.Part() != domain.PartSource && kind != domain.ConcernNoSource && kind != domain.ConcernNoRules:
		case slices.ContainsFunc(logged, func(gap Gap) bool { return gap.Source == concern.About && gap.Until.IsZero() }):
		default:
			why := domain.Join(". ", concern.Title(), concern.Advice())
			gaps = append(gaps, Gap{Source: concern.About, From: cmp.Or(concern.Since, shop.State.CreatedAt), Why: why})
		}
	}
	return gaps, err
}
