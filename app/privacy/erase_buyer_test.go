package privacy

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"notify/app"
	"notify/domain"
)

type plainHashes struct{ Store }

func (plainHashes) Fingerprint(parts ...string) string { return strings.Join(parts, "/") }

func TestWhatIsRememberedOfAnAddressGrowsOnlyWithThePeopleWhoUsedIt(t *testing.T) {
	for people, want := range map[int]int{3: 3 * 3, 500: 500} {
		s := &search{Eraser: Eraser{Store: plainHashes{}}, shop: &domain.Shop{ID: "kavarna"}}
		for i := range people {
			account, name := fmt.Sprint("account", i), fmt.Sprint("name", i)
			version := record{buyers: []string{"address", account}, name: name}
			s.accounts, s.names, s.found = append(s.accounts, account), append(s.names, name), append(s.found, version, version)
		}
		tags := s.namedTags()
		if len(tags) != want || !slices.Contains(tags, app.NamedTags(s.Store, []string{"account2"}, "name2")[0]) {
			t.Errorf("%d people left %d tags, want %d with each one's own", people, len(tags), want)
		}
	}
}
