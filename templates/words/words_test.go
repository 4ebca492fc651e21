package words

import (
	"testing"
	"time"
)

// lazy words itself only when it is printed, as a reason does.
type lazy string

func (l lazy) String() string { return In("en").Text(string(l)) }

func TestTextsAreFilledCountedAndCut(t *testing.T) {
	Add(`# A comment
toy.unknown:
  en: unknown {0:.4q}{1}, as in {{ order }}
  cs: „{0}“ neznáme{1:.0}
  sk: „{0}“ nepoznáme{1}
toy.inner: ano
toy.same: "[TEST]"
toy.no_slovak: {en: a, cs: b}
`)
	czech, english := In("cs"), In("de")
	for _, c := range [][2]string{
		{english.Text("toy.unknown", "a\"{1}", "!"), `unknown "a\"{1"!, as in {{ order }}`},
		{czech.Text("toy.unknown", "příliš", "!"), "„příl“ neznáme"},
		{czech.Text("toy.unknown", 1, ""), "„1“ neznáme"},
		{czech.Text("toy.unknown", "{1}", "!"), "„{1}“ neznáme"},
		{czech.Text("toy.unknown", lazy("toy.inner"), ""), "„ano“ neznáme"},
		{czech.Text("toy.same"), "[TEST]"},
		{czech.Text("toy.no_slovak"), "⟦toy.no_slovak⟧"},
		{czech.Or("toy.absent", "other"), "other"},
		{czech.Text("time.days", 1), "1 den"},
		{czech.Text("time.days", "4"), "4 dny"},
		{czech.Text("time.days", 1200), "1\u00a0200 dní"},
		{english.Text("time.days", 1200), "1,200 days"},
		{czech.Duration(time.Hour), "1\u00a0hodinu"},
		{In("sk").Duration(61 * time.Second), "2\u00a0minúty"},
		{czech.Span(250 * time.Millisecond), "0,25\u00a0s"},
		{czech.Plural("1.5", []string{"kus", "kusy", "kusů"}), "kusy"},
		{czech.Plural("1.5", []string{"kus", "kusy", "kusů", "kusu"}), "kusu"},
		{english.Plural("2", []string{"item", "items"}), "items"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
