package rulebook

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"notify/adapters/rulebook/locale"
	"notify/adapters/rulebook/value"
	"notify/adapters/rulebook/variables"
	"notify/domain"
)

// maxEntriesBytes is more than any channel shows.
const maxEntriesBytes = 100_000

// digestFacts is the variable `digest` of the built-in digest.
type digestFacts struct {
	Headline string         `json:"headline" doc:"How many of what"`
	Kinds    []digestKind   `json:"kinds" doc:"The same for each event, if there are several"`
	Totals   []domain.Money `json:"totals" doc:"The sum in each currency, if there is one event"`
	From     time.Time      `json:"from" doc:"When the window opened"`
	To       time.Time      `json:"to" doc:"When it closed"`
}

type digestKind struct {
	Count  string         `json:"count" doc:"How many of what"`
	Totals []domain.Money `json:"totals" doc:"Their sum in each currency"`
}

var digestType = value.RecordType[digestFacts]()

func (r *compiledRule) RenderDigest(digest domain.Digest) domain.Message {
	// Test events are left out of the count, unless there is nothing else.
	counted := cmp.Or(digest.Count-digest.Uncounted, digest.Count)
	facts := digestFacts{Headline: r.say("phrase.counted_events", counted), From: digest.From, To: digest.To}
	names := slices.SortedFunc(maps.Keys(digest.Events), func(a, b domain.EventName) int {
		return cmp.Or(cmp.Compare(digest.Events[b], digest.Events[a]), cmp.Compare(a, b))
	})
	for _, name := range names {
		facts.Kinds = append(facts.Kinds, digestKind{Count: r.countEvents(name, digest.Events[name]), Totals: digest.Totals[name]})
	}
	if len(facts.Kinds) == 1 {
		facts.Headline, facts.Totals, facts.Kinds = facts.Kinds[0].Count, facts.Kinds[0].Totals, nil
	}
	// Reminders are not news: "3 new orders" would announce them again.
	if r.trigger.Wait > 0 {
		facts.Headline, facts.Kinds = r.say("phrase.counted_reminders", counted), nil
	}

	scope := &variables.Scope{Event: domain.Event{At: digest.To}, Locale: r.locale, Extra: value.Read(digestType, &facts)}
	message := r.book.builtIn(digestMessage, r.locale.Language).render(scope)
	if digest.WithoutAmount > 0 {
		message.Body = r.say("phrase.without_amount", digest.WithoutAmount) + "\n\n" + message.Body
	}
	if uncounted := digest.Count - counted; uncounted > 0 {
		message.Body = r.say("phrase.uncounted", uncounted) + "\n\n" + message.Body
	}
	message.Body, message.Mentions = tidyBody(message.Body), r.rule.Mentions
	message.Listing = &domain.Listing{Total: digest.Count, Entries: r.digestEntries(digest.Lines), Linked: r.items == nil && !isNone(r.rule.Message.Link)}
	message.Listing.Shown = len(message.Listing.Entries)
	return stamp(message, scope)
}

// DigestLine keeps the body that an owner wrote, and that of a part of an order, which has the goods that its reader needs.
func (r *compiledRule) DigestLine(message domain.Message) domain.DigestLine {
	line := domain.DigestLine{Title: message.Title, URL: message.Link.URL, Fields: message.Fields}
	if r.keepsBody() {
		line.Body = message.Body
	}
	return line
}

func (r *compiledRule) keepsBody() bool { return r.items != nil || !isBlank(r.rule.Message.Body) }

func (r *compiledRule) digestEntries(lines []domain.DigestLine) (entries []string) {
	size := 0
	for _, line := range lines[:min(len(lines), domain.MaxShown)] {
		entry := r.digestEntry(line)
		if size += len(entry); size > maxEntriesBytes && len(entries) > 0 {
			break
		}
		entries = append(entries, entry)
	}
	return entries
}

// digestEntry is an item of a list or, if it has more than a title, a paragraph under that.
func (r *compiledRule) digestEntry(line domain.DigestLine) string {
	title := domain.EscapeMarkdown(oneLine(line.Title))
	if address := webLink(line.URL); address != "" {
		title = "[" + title + "](" + domain.EscapeMarkdown(address) + ")"
	}
	var rest []string
	if r.keepsBody() && line.Body != "" {
		rest = append(rest, line.Body)
	}
	if r.items != nil || len(r.rule.Message.Fields) > 0 {
		for _, field := range line.Fields {
			rest = append(rest, domain.EscapeMarkdown(strings.TrimSuffix(field.Name, ":")+": "+field.Value))
		}
	}
	if len(rest) == 0 {
		return "- " + title
	}
	return "**" + title + "**\n" + strings.Join(rest, "\n")
}

// countEvents says how many there were of one event: "3 nové objednávky".
func (r *compiledRule) countEvents(event domain.EventName, count int) string {
	if words := r.book.builtIn(string(event), r.locale.Language).counted; words != "" {
		return r.count(count, words)
	}
	return r.say("phrase.counted_events", count) + " " + string(event)
}

// count writes a number with the right one of the words, which are parted by " | ".
func (r *compiledRule) count(count int, words string) string {
	style, number := locale.For(r.locale.Language), value.Int(count)
	return style.Number(number) + " " + style.Plural(number, strings.Split(words, " | "))
}
