package domain

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"notify/domain/lazyregexp"
)

var notInID = lazyregexp.New(`[^a-z0-9_]+`)

// Slug makes an id of a name as people type it: "Velké objednávky" gives "velke-objednavky". It may be empty.
func Slug(name string) string {
	const longest = 48
	slug := notInID.ReplaceAllString(Fold(name), "-")
	return strings.Trim(slug[:min(len(slug), longest)], "-")
}

// Fold takes case and accents from a text, so that "kavarna" finds "Kavárna".
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
}

// strokes are the letters that Unicode does not split into a plain one and an accent.
var strokes = strings.NewReplacer("ł", "l", "đ", "d", "ø", "o", "ı", "i", "ß", "ss")

// FoldText gives the same for texts that people take for the same: it is Fold without the differences in spacing.
func FoldText(text string) string {
	return strings.Join(strings.Fields(strokes.Replace(Fold(text))), " ")
}

// FreeID returns id, with a number after it if find knows it already.
func FreeID[P any](id string, find func(id string) *P) string {
	free := id
	for n := 2; find(free) != nil; n++ {
		free = id + "-" + strconv.Itoa(n)
	}
	return free
}
