package console

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"

	"notify/domain"
)

// typeTile offers a type of source or destination.
type typeTile struct{ Type, Name, About, URL string }

func (r *request) tiles(types domain.Descriptions, path string) []typeTile {
	return mapped(types, func(d domain.Description) typeTile {
		return typeTile{Type: d.Type, Name: r.TypeName(d.Type), About: r.or("type."+d.Type+".about", ""), URL: r.Base() + path + "?type=" + d.Type}
	})
}

func (r *request) sourceTiles() []typeTile { return r.tiles(r.types.Sources, "/new-source") }

func (r *request) destinationTiles() []typeTile {
	tiles := r.tiles(r.types.Destinations, "/new-destination")
	for i, tile := range tiles {
		if r.use.Chats.Apps.Offers(tile.Type) {
			tiles[i].About = joined(" ", tile.About, r.t("connect.tile"))
		}
	}
	return tiles
}

// TypeIcons has each type's icon, or else that of its section. Adapters are compiled in, so their markup is trusted.
func (c *Console) TypeIcons() map[string]template.HTML {
	icons := map[string]template.HTML{}
	for section, types := range map[string]domain.Descriptions{"sources": c.types.Sources, "destinations": c.types.Destinations} {
		for _, d := range types {
			icons[d.Type] = template.HTML(cmp.Or(d.Icon, `<use href="#i-`+section+`"/>`))
		}
	}
	return icons
}

// typesCSS colours each type's badge and styles its previews.
func (c *Console) typesCSS() (css string) {
	for _, d := range slices.Concat(c.types.Sources, c.types.Destinations) {
		css += fmt.Sprintf(".%s { --tone: %s; }\n%s", d.Type, cmp.Or(d.Color, "var(--brand)"), d.CSS)
	}
	return css
}
