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
		if choice.Value != r.id() && deliver.CheckTarget(r.Shop, choice.Value) == nil {
			options = append(options, targetOption{choice, r.destinationRow(r.Shop.Destinations[i]).Health})
		}
	}
	return options
}

type movePage struct {
	// URL is the destination's page, unless it was removed.
	URL string
	deliver.Movable
	Targets []targetOption
}

func showMove(r *request) error {
	if !domain.ValidID(r.id()) {
		return errNotFound
	}
	movable, err := r.use.Editor.Mover.Movable(r.ctx, r.Shop, r.id())
	if err != nil {
		return err
	}
	if _, err := r.overview(); err != nil { // for the targets' health
		return err
	}
	shown := movePage{Movable: movable, Targets: r.targetOptions()}
	if own := r.Shop.Destination(r.id()); own != nil {
		shown.URL = r.Base() + "/destinations/" + own.ID
		if movable.Unaddressed > 0 && deliver.CheckTarget(r.Shop, own.ID) == nil {
			present := option{Value: own.ID, Label: r.t("move.to_present", movable.Unaddressed), Note: own.Type}
			shown.Targets = slices.Insert(shown.Targets, 0, targetOption{present, r.destinationRow(*own).Health})
		}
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
	if moved.IsZero() {
		query.Set("trouble", "nothing_moved")
	}
	return r.reportMove(moved, query)
}

// switchDestination leads on to the messages that switching off has stopped, if there are any.
func switchDestination(r *request) error {
	parts := r.use.Editor.DestinationParts()
	var owed deliver.Movable
	if r.form.Get("on") != "true" {
		var err error
		if owed, err = r.use.Editor.Mover.Movable(r.ctx, r.Shop, r.id()); err != nil {
			return err
		}
	}
	if owed.Held+owed.Waiting == 0 {
		return switchPart(parts, "/destinations")(r)
	}
	if err := parts.Switch(r.ctx, r.editing(), r.id(), false); err != nil {
		return err
	}
	return r.done("/destinations/"+r.id()+"/move", "switched_off", "stopped", strconv.Itoa(owed.Held+owed.Waiting), "skipped", "true")
}

// moveURL is set for a message that can only be sent by moving it, since its destination was removed.
func (r *request) moveURL(d domain.Delivery) string {
	if !d.Status.Replayable() || d.Fault.LeavesNoMessage() || r.Shop.Destination(d.Destination) != nil {
		return ""
	}
	page := r.Base() + "/destinations/" + d.Destination + "/move"
	if d.Status == domain.Skipped && d.Fault != domain.FaultRemoved {
		page += "?skipped=true"
	}
	return page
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

// moveReport says what the move, replay or switch before this page did to messages.
func (r *request) moveReport() (banners []banner) {
	add := func(tone, name string, say func(count int) string) {
		if count, _ := strconv.Atoi(r.form.Get(name)); count > 0 { // what is no number is none
			banners = append(banners, banner{tone, say(count)})
		}
	}
	add("good", "moved", func(count int) string { return r.t("move.done", count) })
	add("good", "already", func(count int) string { return r.t("move.already", count) })
	add("good", "had", func(count int) string { return r.t("replay.already", count) })
	add("warn", "stopped", func(count int) string { return r.t("move.stopped", count) })
	add("warn", "busy", func(count int) string { return r.t("move.busy", count) })
	for _, fault := range []domain.Fault{domain.FaultErased, domain.FaultOnlyForPeople, domain.FaultUnconfirmed} {
		add("warn", "left_"+string(fault), func(count int) string { return r.t("move.left", count) + " " + r.Reason(fault) })
	}
	return banners
}
