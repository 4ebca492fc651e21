package health

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"notify/app"
	"notify/domain"
)

// checkStrays names the shops and sources for which webhooks come though they are not there, the busiest first.
func (in Installation) checkStrays(ctx context.Context) (domain.Finding, error) {
	const named = 50
	finding := domain.Finding{Check: checkStrays, Found: "No webhooks come for a shop or source that is not there."}
	strays, err := in.missing(ctx)
	if len(strays) == 0 || err != nil {
		return finding, err
	}
	slices.SortStableFunc(strays, func(a, b domain.Stray) int { return cmp.Compare(b.Count, a.Count) })
	var names []string
	finding.Since = strays[0].Since
	for _, stray := range strays {
		finding.Since = domain.Earlier(finding.Since, stray.Since)
		names = append(names, fmt.Sprintf("%s/%s (%s, %d)", stray.Shop, stray.Source, stray.Type, stray.Count))
	}
	if len(names) > named {
		names = append(names[:named], fmt.Sprintf("and at least %d more", len(names)-named))
	}
	finding.Found = "Webhooks come for shops or sources that are not there, and get 404: " + strings.Join(names, ", ") + "."
	finding.Fix = "If a restore lost them, restore a newer backup, apply their files again, or have each add-on shop remove the add-on " +
		"and install it again. If one was removed or mistyped, have its webhooks deleted or corrected in the shop system."
	return finding, nil
}

// missing leaves out the strays that have stopped, whose source is there again, or whose shop was erased on purpose.
func (in Installation) missing(ctx context.Context) (missing domain.Strays, err error) {
	strays, _, err := in.Store.Strays(ctx)
	strays = slices.DeleteFunc(strays, func(stray domain.Stray) bool { return stray.Stopped(in.Store.Now()) })
	if len(strays) == 0 || err != nil {
		return nil, err
	}
	ever, err := in.Store.ShopIDs(ctx, true)
	if err != nil {
		return nil, err
	}
	for _, stray := range strays {
		if slices.Contains(ever, stray.Shop) {
			shop, err := app.ShopOrNone(in.Store.View(ctx, stray.Shop))
			if err != nil {
				return nil, err
			}
			if shop.ID == "" || shop.Source(stray.Source) != nil {
				continue
			}
		}
		missing = append(missing, stray)
	}
	return missing, nil
}
