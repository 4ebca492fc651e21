package console

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// draftedPages are those whose forms keep what is typed in the browser. The shop file's has secrets anywhere
// in its text, and the privacy page a buyer's address, which erasure could not reach there.
var draftedPages = []string{
	"/setup", "/new-rule", "/rules/{id}", "/new-destination", "/destinations/{id}", "/new-source", "/sources/{id}",
	"/settings", "/settings/colleagues", "/settings/tokens",
}

// drafts is what assets/drafts.js needs to know of a page.
type drafts struct {
	// Shop and Person say whose the drafts are, without naming them.
	Shop, Person string
	// Outcome is "shown" for a page that was asked for, and "answered" for the answer to a form that was not saved.
	Outcome string
	Kept    bool
	// Secrets names the fields that are never kept, with spaces between.
	Secrets string
}

// Drafts is for the pages of a shop.
func (r *request) Drafts() drafts {
	hash := func(parts ...any) string { return fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendf(nil, "%q", parts))) }
	// A shop that is made under an erased one's id is another shop.
	shop, by := hash(r.Base(), r.Shop.State.CreatedAt.UTC().String()), r.Credential.Actor()
	_, route, _ := strings.Cut(r.raw.Pattern, "/shops/{shop}")
	shown := drafts{Shop: shop, Person: hash(shop, by.Via, by.Name), Outcome: "shown", Kept: slices.Contains(draftedPages, route)}
	for _, described := range slices.Concat(r.types.Sources, r.types.Destinations) {
		for _, setting := range described.Settings {
			if setting.Secret && shown.Kept {
				shown.Secrets = joined(" ", shown.Secrets, setting.Key)
			}
		}
	}
	if r.raw.Method == http.MethodPost {
		shown.Outcome = "answered"
	}
	return shown
}
