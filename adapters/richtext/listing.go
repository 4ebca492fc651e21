package richtext

import (
	"slices"

	"notify/domain"
	"notify/templates/words"
)

// listing is a body that shows the first entries of a list or a digest. It is shortened
// by whole entries, so that one line can say how many more there are.
type listing struct {
	head, tail Text
	entries    []Text
	total      int
}

// readListing takes the entries that are given apart or else, if their number is right, the items of the body's outermost lists.
func readListing(body Text, listed domain.Listing) (listing, bool) {
	found := listing{head: body, total: listed.Total}
	for i, entry := range listed.Entries {
		if lines := Parse(entry); len(lines) > 0 {
			lines[0].Gap = i == 0 && len(body) > 0 || i > 0 && len(found.entries) > 0 && len(found.entries[len(found.entries)-1]) > 1
			found.entries = append(found.entries, lines)
		}
	}
	if len(listed.Entries) > 0 {
		return found, true
	}
	var starts []int
	for i, line := range body {
		if line.Kind == Item && line.Depth == 0 {
			starts = append(starts, i)
		}
	}
	if len(starts) == 0 || len(starts) != listed.Shown {
		return found, false
	}
	end := starts[len(starts)-1] + 1
	for end < len(body) && body[end].Kind == Item {
		end++
	}
	found.head, found.tail = body[:starts[0]], body[end:]
	for i, next := range append(slices.Clone(starts[1:]), end) {
		found.entries = append(found.entries, body[starts[i]:next])
	}
	return found, true
}

// first is the body with so many of the entries.
func (l listing) first(count int, say *words.Language) Text {
	text := slices.Concat(l.head, slices.Concat(l.entries[:count]...))
	if more := l.total - count; more > 0 {
		text = append(text, noteLine(say.Text("left_out.entries", more)))
	}
	return append(text, l.tail...)
}

func noteLine(text string) Line {
	line := PlainLine(text)
	line.Gap = true
	return line
}

// list makes the content's body a listing's. Of one whose entries cannot be told apart it says how many there are in all.
func (c *Content) list(listed domain.Listing) {
	say := words.In(c.Language)
	if found, ok := readListing(c.Body, listed); ok {
		c.listing, c.Body = found, found.first(len(found.entries), say)
	} else if listed.Total > listed.Shown && listed.Shown > 0 {
		c.Body = append(c.Body, noteLine(say.Text("left_out.of_all", listed.Total)))
	}
}

// fitEntries keeps at least one entry, and reports whether the result fits.
func (l listing) fitEntries(ceiling int, fits func(Text) bool, say *words.Language) (Text, bool) {
	within := func(count int) bool {
		text, size := l.first(count, say), 0
		for _, line := range text {
			size += line.length()
		}
		return size <= ceiling && fits(text)
	}
	count := largest(1, len(l.entries), within)
	return l.first(count, say), within(count)
}
