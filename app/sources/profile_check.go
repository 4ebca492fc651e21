package sources

import (
	"strings"

	"notify/domain"
)

// Missing refuses what a person has left empty in a form, where a default would go unnoticed.
func (p Profile) Missing() (problems domain.Problems) {
	if strings.TrimSpace(p.Name) == "" {
		problems.Add("name", "shop.no_name")
	}
	if p.Language == "" {
		problems.Add("language", "shop.no_language")
	}
	if strings.TrimSpace(p.Timezone) == "" {
		problems.Add("timezone", "shop.no_zone")
	}
	return problems
}
