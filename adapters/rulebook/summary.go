package rulebook

import (
	"strings"

	"notify/adapters/rulebook/locale"
	"notify/domain"
)

// summaryCaveats says, in Markdown, what a summary's figures lack. It is added to an owner's own message too.
func (r *compiledRule) summaryCaveats(summary domain.Summary) string {
	var lines []string
	if !summary.CountedSince.IsZero() {
		since := locale.For(r.locale.Language).DateTime(summary.CountedSince.In(r.locale.Zone))
		lines = append(lines, r.say("phrase.counted_since", domain.EscapeMarkdown(since)))
	}
	if len(summary.UnheardSources) > 0 {
		lines = append(lines, r.say("phrase.unheard_sources", domain.EscapeMarkdown(r.sourceNames(summary.UnheardSources))))
	}
	if summary.WithoutTotal > 0 {
		lines = append(lines, r.say("phrase.without_total", summary.WithoutTotal))
	}
	if summary.Unearned > 0 {
		lines = append(lines, r.say("phrase.unearned", summary.Unearned))
	}
	return strings.Join(lines, "\n")
}

func (r *compiledRule) sourceNames(ids []string) string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = r.locale.Names.Of(domain.PartSource, id)
	}
	return strings.Join(names, ", ")
}
