package console

import (
	"net/url"

	"notify/app/shops"
	"notify/domain"
)

// removePage asks before a source, destination or rule is removed.
type removePage struct {
	Back         string
	Consequences []string
	// Targets could take a destination's place. Otherwise words the choice of none, and is empty if nothing is at stake.
	Targets   []targetOption
	Otherwise string
	// Stranded says that some rule has no other destination.
	Stranded bool
}

// askRemoval shows the page of a source or a rule.
func askRemoval[P any](parts shops.Parts[P], section string) handler {
	return func(r *request) error {
		shown, err := removalOf(r, parts, section)
		if err != nil {
			return err
		}
		return r.show("remove", section, r.t("remove.title", r.names().Of(parts.Kind(), r.id())), shown)
	}
}

func removalOf[P any](r *request, parts shops.Parts[P], section string) (shown removePage, err error) {
	next, err := parts.Without(r.Shop, r.id())
	if err != nil {
		return shown, err
	}
	r.form.Set("revision", parts.Revision(r.Shop, r.id()))
	shown.Back = r.Base() + "/" + section + "/" + r.id()
	shown.Consequences, err = r.consequences(next)
	return shown, err
}

func removePart[P any](parts shops.Parts[P], list string) handler {
	return func(r *request) error {
		if err := parts.Remove(r.ctx, r.editing(), r.id()); err != nil {
			return err
		}
		return r.done(list, "removed")
	}
}

func askDestinationRemoval(r *request) error {
	shown, err := removalOf(r, r.use.Editor.DestinationParts(), "destinations")
	if err != nil {
		return err
	}
	if len(shown.Consequences) > 0 {
		if _, err := r.overview(); err != nil { // for the targets' health
			return err
		}
		shown.Targets, shown.Otherwise = r.targetOptions(), r.t("remove.hand_to_none")
	}
	if stranded := shops.StrandedRules(r.Shop, r.id()); len(stranded) > 0 {
		shown.Stranded, shown.Otherwise = true, r.t("remove.with_rules", joined(", ", mapped(stranded, r.RuleName)...))
	}
	return r.show("remove", "destinations", r.t("remove.title", r.DestinationName(r.id())), shown)
}

// withRules is the choice to remove the rules too. No destination has it as its id.
const withRules = "-rules"

func removeDestination(r *request) error {
	handover := shops.Handover{To: r.form.Get("to")}
	if handover.To == withRules {
		handover = shops.Handover{RemoveRules: true}
	}
	moved, err := r.use.Editor.RemoveDestination(r.ctx, r.editing(), r.id(), handover)
	switch {
	case err != nil:
		if err := r.form.take(err, func(shop *domain.Shop) string { return r.use.Editor.DestinationParts().Revision(shop, r.id()) }); err != nil {
			return err
		}
		return askDestinationRemoval(r)
	case handover.To == "":
		return r.done("/destinations", "removed")
	}
	return r.reportMove(moved, url.Values{"done": {"removed"}})
}
