package console

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"notify/app/deliver"
	"notify/domain"
)

// replay sends the named deliveries again or, without an id, all that a concern counts or the activity's filter selects.
func replay(r *request) error {
	replayed, err := r.replaySelected()
	if err != nil {
		return err
	}
	back, result, atOnce := "/activity", r.filterValues(), replayed.Queued
	if entry := entryID(r.form.Get("entry")); entry != 0 {
		back += "/" + entry.String()
	}
	for _, hold := range slices.Sorted(maps.Keys(replayed.Held)) {
		result.Add("held", fmt.Sprint(hold, ":", replayed.Held[hold]))
		atOnce -= replayed.Held[hold]
	}
	for _, fault := range slices.Sorted(maps.Keys(replayed.Left)) {
		result.Add("left", fmt.Sprint(fault, ":", replayed.Left[fault]))
	}
	if replayed.Already > 0 {
		result.Set("had", strconv.Itoa(replayed.Already))
	}
	switch {
	case atOnce > 0:
		result.Set("done", "replayed")
		result.Set("n", strconv.Itoa(atOnce))
	case replayed.Queued+replayed.Already+len(replayed.Left) == 0:
		result.Set("trouble", "nothing_to_replay")
	}
	return r.redirect(r.Base() + back + "?" + result.Encode())
}

func (r *request) replaySelected() (deliver.Replayed, error) {
	filter, by := r.activityFilter(), r.Credential.Actor()
	if len(r.form.Mistakes) > 0 {
		return deliver.Replayed{}, refusal{http.StatusBadRequest, "unreadable"}
	}
	if ids := r.form.Values["delivery"]; len(ids) > 0 {
		return r.use.Replayer.Replay(r.ctx, deliver.Replay{Shop: r.Shop.ID, By: by, IDs: ids})
	}
	var entries []domain.EntryID
	var err error
	if kind := domain.ConcernKind(r.form.Get("concern")); kind != "" {
		entries, err = r.use.Monitor.Counted(r.ctx, r.Shop, kind, filter.Destination)
	} else {
		entries, err = r.use.Log.Undelivered(r.ctx, r.Shop.ID, filter)
	}
	if err != nil {
		return deliver.Replayed{}, err
	}
	return r.use.Replayer.ReplaySelected(r.ctx, r.Shop.ID, by, entries)
}

// Unsent says how many messages a replay could not send at once, and why. As with Banners, the query only picks among fixed words.
func (r *request) Unsent() (texts []string) {
	add := func(name string, say func(code string, count int) string) {
		for _, value := range r.raw.URL.Query()[name] {
			code, number, _ := strings.Cut(value, ":")
			if count, _ := strconv.Atoi(number); count > 0 {
				texts = append(texts, say(code, count))
			}
		}
	}
	add("held", func(hold string, count int) string {
		return joined(" ", r.t("replay.held", count), r.or("hold."+hold, ""))
	})
	add("left", func(fault string, count int) string {
		return joined(" ", r.t("replay.left", count), r.Reason(domain.Fault(fault)))
	})
	return texts
}
