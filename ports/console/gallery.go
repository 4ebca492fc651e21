package console

import (
	"slices"

	"notify/app/rules"
	"notify/domain"
)

// galleryGroup is a heading of the gallery, with its ready rules.
type galleryGroup struct {
	ID, Label string
	Tiles     []galleryTile
}

type galleryTile struct {
	rules.GalleryRule
	Icon string
	// InUse says that the shop has such a rule, and Unserved that none of its sources could fire one.
	InUse, Unserved bool
}

// galleryGroups puts the rules that the shop cannot use last in their group or, without all, leaves them out.
func (r *request) galleryGroups(all bool) (groups []galleryGroup) {
	gallery := r.use.Rulebook.Gallery(r.Language)
	for _, id := range rules.GalleryGroups() {
		var served, unserved []galleryTile
		for _, ready := range gallery {
			if ready.Group != id {
				continue
			}
			tile := galleryTile{
				GalleryRule: ready, Icon: eventIcon(ready.Events[0]), Unserved: !r.use.Validator.Serves(r.Shop, ready),
				InUse: slices.ContainsFunc(r.Shop.Rules, func(rule domain.Rule) bool { return rule.Template == ready.ID }),
			}
			if !tile.Unserved {
				served = append(served, tile)
			} else if all {
				unserved = append(unserved, tile)
			}
		}
		if tiles := slices.Concat(served, unserved); len(tiles) > 0 {
			groups = append(groups, galleryGroup{ID: id, Label: r.t("gallery.group." + id), Tiles: tiles})
		}
	}
	return groups
}
