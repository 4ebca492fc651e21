package rulebook

import (
	"strconv"
	"strings"

	"notify/adapters/rulebook/locale"
	"notify/domain"
)

// summaryCaveats says, in Markdown, what a summary's figures lack. It is added to an owner's own message too.
func (r *compiledRule) summaryCaveats(summary domain.Summary) string {
	var lines []string
	add := func(phrase, detail string) {
		lines = append(lines, strings.Replace(r.phrase(phrase), "{}", domain.EscapeMarkdown(detail), 1))
	}
	if !summary.CountedSince.IsZero() {
		add("counted_since", locale.For(r.locale.Language).DateTime(summary.CountedSince.In(r.locale.Zone)))
	}
	if len(summary.UnheardSources) > 0 {
		add("unheard_sources", strings.Join(summary.UnheardSources, ", "))
	}
	if summary.WithoutTotal > 0 {
		add("without_total", strconv.Itoa(summary.WithoutTotal))
	}
	if summary.Unearned > 0 {
		add("unearned", strconv.Itoa(summary.Unearned))
	}
	return strings.Join(lines, "\n")
}
