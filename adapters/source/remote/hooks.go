package remote

import (
	"slices"
	"strings"
	"time"

	"notify/domain"
)

// Hook is one webhook that is registered with a shop system.
type Hook struct {
	ID, Topic, URL string
	// Marked says that it bears the name that Notify gives to its own.
	Marked bool
	// Disabled says that the vendor has switched it off, and Paused that a person has.
	Disabled, Paused bool
	// Faulty says that it needs repair for another reason, such as a secret that Notify does not know.
	Faulty bool
}

// flaws is the lower, the less it takes to make the webhook work.
func (h Hook) flaws(url string) (flaws int) {
	for _, flawed := range []bool{h.Paused, h.URL != url, h.Disabled, h.Faulty} {
		flaws *= 2
		if flawed {
			flaws++
		}
	}
	return flaws
}

// Differences are how a shop's webhooks differ from those that are wanted.
type Differences struct {
	Missing []string
	// Unneeded are Notify's own that no rule needs, or that double another.
	Unneeded []Hook
	// These are needed, but point at an earlier public URL, need repair, or were paused by a person.
	Elsewhere, Broken, Paused []Hook
}

// Compare finds what it takes for each wanted topic to have one working webhook at url.
// One that somebody else has pointed there serves too, but is never unneeded. All others are left alone.
func Compare(hooks []Hook, wanted []string, url string, own func(Hook) bool) (found Differences) {
	hooks = slices.DeleteFunc(slices.Clone(hooks), func(hook Hook) bool { return hook.URL != url && !own(hook) })
	slices.SortStableFunc(hooks, func(a, b Hook) int { return a.flaws(url) - b.flaws(url) })
	served := map[string]bool{}
	for _, hook := range hooks {
		switch {
		case served[hook.Topic] || !slices.Contains(wanted, hook.Topic):
			if own(hook) {
				found.Unneeded = append(found.Unneeded, hook)
			}
		case hook.Paused:
			found.Paused = append(found.Paused, hook)
		case hook.URL != url:
			found.Elsewhere = append(found.Elsewhere, hook)
		case hook.Disabled || hook.Faulty:
			found.Broken = append(found.Broken, hook)
		}
		served[hook.Topic] = true
	}
	found.Missing = slices.DeleteFunc(slices.Clone(wanted), func(topic string) bool { return served[topic] })
	return found
}

// Any reports whether there is anything to change or to report.
func (d Differences) Any() bool {
	return len(d.Missing)+len(d.Unneeded)+len(d.Elsewhere)+len(d.Broken)+len(d.Paused) > 0
}

// Err is the first thing that keeps a wanted webhook from arriving.
func (d Differences) Err() error {
	switch lacking := slices.Concat(d.Missing, topicsOf(d.Broken)); {
	case len(lacking) > 0:
		return Fail(domain.FaultNotRegistered, "remote.unregistered", strings.Join(lacking, ", "))
	case len(d.Elsewhere) > 0:
		return Fail(domain.FaultPublicURLMoved, "remote.webhooks_elsewhere", HostOf(d.Elsewhere[0].URL))
	case len(d.Paused) > 0:
		return Fail(domain.FaultNotRegistered, "remote.paused", strings.Join(topicsOf(d.Paused), ", "))
	}
	return nil
}

func topicsOf(hooks []Hook) (topics []string) {
	for _, hook := range hooks {
		topics = append(topics, hook.Topic)
	}
	return topics
}

// seenWithin spares a write for each of many checks in a row.
const seenWithin = time.Hour

// Topics are what was last left registered. They tell a webhook that has vanished from one that is newly needed.
type Topics struct {
	Names []string `json:"names,omitempty"`
	// Seen is when, to within an hour.
	Seen time.Time `json:"seen,omitzero"`
}

// Vanished lists those that are now missing or switched off.
func (t Topics) Vanished(found Differences) []string {
	disabled := slices.DeleteFunc(slices.Clone(found.Broken), func(hook Hook) bool { return !hook.Disabled })
	return slices.DeleteFunc(slices.Concat(found.Missing, topicsOf(disabled)), func(topic string) bool { return !slices.Contains(t.Names, topic) })
}

// Among keeps those that are still wanted. Stored before the others are removed, it keeps them from counting as vanished.
func (t Topics) Among(wanted []string) (kept Topics, changed bool) {
	kept = Topics{Seen: t.Seen, Names: slices.DeleteFunc(slices.Clone(t.Names), func(topic string) bool { return !slices.Contains(wanted, topic) })}
	return kept, len(kept.Names) != len(t.Names)
}

// Noting returns the topics that are registered now, and whether they are worth storing.
func (t Topics) Noting(wanted, refused []string, now time.Time) (next Topics, changed bool) {
	names := slices.DeleteFunc(slices.Sorted(slices.Values(wanted)), func(topic string) bool { return slices.Contains(refused, topic) })
	if slices.Equal(names, t.Names) && (len(names) == 0 || now.Sub(t.Seen).Abs() < seenWithin) {
		return t, false
	}
	return Topics{Names: names, Seen: now}, true
}
