package health

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"notify/domain"
)

// atOnce is how near each other the troubles of several shops must begin to suggest one cause.
const atOnce = time.Hour

// wave is a kind of concern that is each shop's own, unless many have it at once.
type wave struct {
	kind       domain.ConcernKind
	found, fix string
}

var waves = []wave{
	{
		domain.ConcernSource, "are refused by their source's API, or cannot register their webhooks",
		"Check NOTIFY_SHOPTET_CLIENT_SECRET, NOTIFY_PUBLIC_URL, and whether the vendor has blocked this machine or suspended the add-on.",
	},
	{domain.ConcernFetching, "have orders that wait for their source's API", "Check that this machine reaches the API, and the vendor's status page."},
	{
		domain.ConcernRefused, "have webhooks that fail their signature",
		"Check that the proxy passes bodies and headers on unchanged, that the clock is right, and that no old backup was restored.",
	},
	{domain.ConcernPaused, "have a chat that refuses them", "Ask the vendor whether it has blocked this machine."},
	{domain.ConcernOutage, "have a destination that takes no messages", "Check that this machine reaches the internet, and the vendors' status pages."},
}

// onsets notes when each concern that could be part of a wave began. A time that was noted before stands.
func onsets(concerns []domain.Concern, noted map[domain.ConcernKind]time.Time, now time.Time) (began map[domain.ConcernKind]time.Time) {
	for _, concern := range concerns {
		// The mail server has a check of its own.
		if strings.HasPrefix(concern.Topic, sharedPrefix) || !slices.ContainsFunc(waves, func(w wave) bool { return w.kind == concern.Kind }) {
			continue
		}
		at, known := noted[concern.Kind]
		if !known {
			at = now
			if !concern.Since.IsZero() {
				at = domain.Earlier(concern.Since, now)
			}
		}
		if began == nil {
			began = map[domain.ConcernKind]time.Time{}
		}
		began[concern.Kind] = at.UTC()
	}
	return began
}

// checkVendors looks for one trouble in many shops at once. Many is three, or the square root of
// their number, since a large fleet always has a few whose owners have just broken something.
func (in Installation) checkVendors(ctx context.Context) (domain.Finding, error) {
	const named = 5
	finding := domain.Finding{Check: checkVendors, Found: "No trouble has begun in many shops at once."}
	all, err := in.Store.Onsets(ctx)
	if len(all) == 0 || err != nil {
		return finding, err
	}
	ids, err := in.Store.ShopIDs(ctx, false)
	many := max(3, int(math.Sqrt(float64(len(ids)))))
	var found, fixes []string
	for _, w := range waves {
		hit := fromFirstBurst(all[w.kind], many)
		if len(hit) == 0 {
			continue
		}
		var names []string
		for _, onset := range hit[:min(named, len(hit))] {
			names = append(names, onset.Shop)
		}
		found, fixes = append(found, fmt.Sprintf("%d of %d shops %s, first %s.", len(hit), len(ids), w.found, strings.Join(names, ", "))), append(fixes, w.fix)
		if len(found) == 1 || hit[0].At.Before(finding.Since) {
			finding.Since = hit[0].At
		}
	}
	if len(found) > 0 {
		finding.Found, finding.Fix = strings.Join(found, " "), strings.Join(fixes, " ")
	}
	return finding, err
}

// fromFirstBurst returns the onsets from the first time that so many began at once, or none.
func fromFirstBurst(onsets []domain.Onset, many int) []domain.Onset {
	slices.SortStableFunc(onsets, func(a, b domain.Onset) int { return a.At.Compare(b.At) })
	for i := 0; i+many <= len(onsets); i++ {
		if onsets[i+many-1].At.Sub(onsets[i].At) <= atOnce {
			return onsets[i:]
		}
	}
	return nil
}
