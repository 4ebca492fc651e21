package richtext

import (
	"slices"
	"strings"
	"unicode/utf8"

	"notify/domain"
	"notify/templates/words"
)

const (
	// maxFields leaves room for the note on the rest within Discord's 25.
	maxFields = 24
	maxName   = 80
	// minValue is the least that a field is cut to: enough for the note on what was left out.
	minValue = 40
	// minShare is the least of a line worth showing. A shorter line is shown whole or not at all.
	minShare = 160
)

// FitFields shortens the longest values until none passes each, and names and
// values together do not pass total. A total of 3000 or more is always met.
func (c Content) FitFields(each, total int, measure Measure) []domain.Field {
	say := words.In(c.Language)
	fields := slices.Clone(c.Fields[:min(len(c.Fields), maxFields)])
	if rest := len(c.Fields) - len(fields); rest > 0 {
		fields = append(fields, domain.Field{Value: say.Text("left_out.fields", rest)})
	}
	sizes := make([]int, len(fields))
	for i, field := range fields {
		fields[i].Name = Abridge(field.Name, maxName, measure)
		total -= measure(fields[i].Name)
		sizes[i] = each
		if measure.within(field.Value, each) {
			sizes[i] = measure(field.Value)
		}
	}
	limit := min(each, level(sizes, minValue, total))
	for i, field := range fields {
		if measure.within(field.Value, limit) {
			continue
		}
		length := utf8.RuneCountInString(field.Value)
		keeping := func(characters int) string {
			kept := head(field.Value, characters)
			return kept + say.Text("left_out.characters", length-utf8.RuneCountInString(kept))
		}
		fields[i].Value = keeping(largest(0, min(limit, length-1), func(n int) bool { return measure(keeping(n)) <= limit }))
	}
	return fields
}

// FitBody returns as much of the body as fits, and at most ceiling characters.
// The longest paragraphs and lines give way first, so that a long list does not
// push out the note after it. Each cut says how much it left out.
func (c Content) FitBody(ceiling int, fits func(Text) bool) Text {
	say := words.In(c.Language)
	if len(c.listing.entries) > 0 {
		var fitted bool
		if c.Body, fitted = c.listing.fitEntries(ceiling, fits, say); fitted {
			return c.Body
		}
	}
	sections, whole := c.Body.sections(), 0
	sizes := make([]int, len(sections))
	for i, section := range sections {
		sizes[i] = section.size
		whole += section.size
	}
	keeping := func(characters int) Text {
		var kept Text
		rest := len(c.Body)
		for i, share := range allot(sizes, characters) {
			kept = append(kept, sections[i].shorten(share, say)...)
			rest -= len(sections[i].lines)
		}
		return kept.noting(rest, say)
	}
	return keeping(largest(0, min(ceiling, whole), func(n int) bool { return fits(keeping(n)) }))
}

// section is a paragraph, a list or another block, with the sizes of its lines.
type section struct {
	lines Text
	sizes []int
	size  int
}

func (t Text) sections() []section {
	var sections []section
	for i, line := range t {
		if i == 0 || line.Gap || line.Kind != t[i-1].Kind {
			sections = append(sections, section{})
		}
		last, size := &sections[len(sections)-1], line.length()
		last.lines, last.sizes, last.size = append(last.lines, line), append(last.sizes, size), last.size+size
	}
	return sections
}

func (s section) shorten(characters int, say *words.Language) Text {
	var kept Text
	for i, share := range allot(s.sizes, characters) {
		line := s.lines[i]
		if share < s.sizes[i] {
			line = line.cut(share - 1)
			line.Append(Span{Text: say.Text("left_out.characters", s.sizes[i]-line.length())})
		}
		kept = append(kept, line)
	}
	return kept.noting(len(s.lines)-len(kept), say)
}

func (t Text) noting(linesLeftOut int, say *words.Language) Text {
	if linesLeftOut == 0 {
		return t
	}
	return append(t, PlainLine(say.Text("left_out.lines", linesLeftOut)))
}

// cut keeps the line's first characters. A link is kept whole or not at all.
func (l Line) cut(characters int) Line {
	spans := l.Spans
	l.Spans = nil
	for _, span := range spans {
		kept := head(span.Text, characters)
		if len(kept) < len(span.Text) {
			if span.URL == "" {
				span.Text = strings.TrimRight(kept, " ")
				l.Append(span)
			}
			break
		}
		l.Append(span)
		characters -= utf8.RuneCountInString(kept)
	}
	return l
}

// allot shares a budget among parts of the given sizes. Parts at the end that get nothing are not listed.
func allot(sizes []int, budget int) []int {
	sizes = sizes[:min(len(sizes), budget)]
	limit := min(level(sizes, minShare, budget), budget)
	var shares []int
	for _, size := range sizes {
		share := min(size, limit)
		budget -= share
		if budget < 0 {
			break
		}
		shares = append(shares, share)
	}
	return shares
}

// level returns the highest cap, no lower than least, under which the sizes add up to at most budget.
func level(sizes []int, least, budget int) int {
	return largest(least, budget, func(limit int) bool {
		sum := 0
		for _, size := range sizes {
			sum += min(size, limit)
		}
		return sum <= budget
	})
}
