package words

import (
	"regexp"
	"strings"
	"testing"
)

func TestOnlyTheCataloguesOwnWordsAreRenamed(t *testing.T) {
	named := In("en").Named("A {0} & B")
	for _, c := range [][2]string{
		{named.Text("activity.unknown", "Notify"), "A {0} & B has not heard of “Notify”"},
		{named.Text("shoptet.open"), "Open A {0} & B"},
		{In("en").Text("shoptet.open"), "Open Notify"},
		{In("cs").Named("Notify Pro").Text("shoptet.open"), "Otevřít službu Notify Pro"},
		{named.Text("sign_in.no_mail"), "This server sends no email. Ask its operator for a sign-in link."},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestEveryEntryReadsWellUnderAnotherName(t *testing.T) {
	const name = "Hlídka"
	// A name cannot be declined, so in Czech and Slovak a noun before it carries the case and the gender.
	carried := regexp.MustCompile(`([Ss]lužb\pL+ |[Dd]opl\pL+ |„)` + name + `|^` + name + ` \(v1\)$`)
	for id := range allEntries(t) {
		for code, language := range languages {
			text := language.Named(name).Text(id, 5)
			if strings.Contains(strings.ToLower(strings.ReplaceAll(text, "notify.test", "")), "notify") {
				t.Errorf("%s names a command or a variable in %s; add %s%s without it: %s", id, code, id, brandedSuffix, text)
			}
			if code != "en" && strings.Contains(carried.ReplaceAllString(text, ""), name) {
				t.Errorf("%s needs a form of „služba“ before the name in %s: %s", id, code, text)
			}
		}
	}
}

func TestALabelMayNeedAnEntryThatIsNotLoadedYet(t *testing.T) {
	Add("test.labelled: \"see {0:key}\"\ntest.label: the label\n")
	labelled := In("en").Labelled(func(_, id string) string { return In("en").Text(id) })
	if got := labelled.Text("test.labelled", "test.label"); got != "see the label" {
		t.Errorf("got %q", got)
	}
}
