package console

import (
	"maps"
	"net/url"
	"slices"
	"strconv"

	"notify/app/deliver"
	"notify/domain"
)

// targetOption is a destination that could take another's messages.
type targetOption struct {
	option
	Health chip
}

func (r *request) targetOptions() (options []targetOption) {
	for i, choice := range r.destinationOptions() {
		if deliver.CheckTarget(r.Shop, r.id(), choice.Value) == nil {
			options = append(options, targetOption{choice, r.destinationRow(r.Shop.Destinations[i]).Health})
		}
	}
	return options
}

type movePage struct {
	// URL is the destination's page, unless it was removed.
	URL     string
	Owed    deliver.Owed
	Skipped int
	Targets []targetOption
}

func showMove(r *request) error {
	if !domain.ValidID(r.id()) {
		return errNotFound
	}
	owed, skipped, err := r.use.Editor.Mover.Movable(r.ctx, r.Shop, r.id())
	if err != nil {
		return err
	}
	shown := movePage{Owed: owed, Skipped: skipped, Targets: r.targetOptions()}
	if r.Shop.Destination(r.id()) != nil {
		shown.URL = r.Base() + "/destinations/" + r.id()
	}
	return r.show("move", "destinations", r.t("move.title", r.id()), shown)
}

func moveMessages(r *request) error {
	request := domain.MoveRequested{From: r.id(), To: r.form.Get("to"), Skipped: r.form.Has("skipped")}
	moved, err := r.use.Editor.Mover.Move(r.ctx, deliver.Move{Shop: r.Shop.ID, By: r.Credential.Actor(), MoveRequested: request})
	if err != nil {
		if err := r.form.take(err, nil); err != nil {
			return err
		}
		return showMove(r)
	}
	query := url.Values{}
	if moved.Queued+moved.Already+moved.Busy+len(moved.Left) == 0 {
		query.Set("trouble", "nothing_moved")
	}
	return r.reportMove(moved, query)
}

// reportMove leads to the list of destinations, with the figures that moveReport words.
func (r *request) reportMove(moved deliver.Moved, query url.Values) error {
	counts := map[string]int{"moved": moved.Queued, "already": moved.Already, "busy": moved.Busy}
	for fault, count := range moved.Left {
		counts["left_"+string(fault)] = count
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		if counts[name] > 0 {
			query.Set(name, strconv.Itoa(counts[name]))
		}
	}
	return r.redirect(r.Base() + "/destinations?" + query.Encode())
}

// moveReport says what the move before this page did.
func (r *request) moveReport() (banners []banner) {
	add := func(tone, name string, say func(count int) string) {
		if count, _ := strconv.Atoi(r.form.Get(name)); count > 0 { // what is no number is none
			banners = append(banners, banner{tone, say(count)})
		}
	}
	add("good", "moved", func(count int) string { return r.t("move.done", count) })
	add("good", "already", func(count int) string { return r.t("move.already", count) })
	add("warn", "busy", func(count int) string { return r.t("move.busy", count) })
	for _, fault := range []domain.Fault{domain.FaultErased, domain.FaultOnlyForPeople} {
		add("warn", "left_"+string(fault), func(count int) string { return r.t("move.left", count) + " " + r.Reason(fault) })
	}
	return banners
}
