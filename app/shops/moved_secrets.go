package shops

import (
	"fmt"
	"slices"

	"notify/domain"
)

// explainUnbound says which stored secrets a change leaves behind at an old address. A required one is a
// problem, in place of the bare one that it is missing. So is a source's access to its API, since its webhooks would
// go with it. Any other is a warning.
func (v Validator) explainUnbound(stored, next domain.Shop, problems, warnings domain.Problems) (_, _ domain.Problems) {
	explain := func(part string, left []domain.Setting, needsAPI bool) {
		for _, setting := range left {
			path := part + "." + setting.Key
			found := len(problems)
			problems = slices.DeleteFunc(problems, func(problem domain.Problem) bool { return problem.Path == path })
			if len(problems) < found || needsAPI && setting.API {
				problems.Add(path, "settings.secret_again", setting.Key)
			} else {
				warnings.Add(path, "settings.secret_dropped", setting.Key)
			}
		}
	}
	types := v.Types()
	for i, source := range next.Sources {
		if old := stored.Source(source.ID); old != nil && old.Type == source.Type {
			described := types.Sources.Of(old.Type)
			needsAPI := described.NamesAddress(source.Settings) && !described.HasCredentials(source.Settings)
			explain(fmt.Sprintf("sources[%d]", i), described.Unbound(old.Settings, source.Settings), needsAPI)
		}
	}
	for i, destination := range next.Destinations {
		if old := stored.Destination(destination.ID); old != nil && old.Type == destination.Type {
			explain(fmt.Sprintf("destinations[%d]", i), types.Destinations.Of(old.Type).Unbound(old.Settings, destination.Settings), false)
		}
	}
	return problems, warnings
}
