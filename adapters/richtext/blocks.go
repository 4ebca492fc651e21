package richtext

import (
	"slices"
	"strconv"
	"strings"

	"notify/domain/lazyregexp"
)

// Lines are sorted here and not by CommonMark's rules, which take dates,
// indentation, "+ 420" and "---" for markup, and lose what was typed.

const (
	maxDepth = 3
	// nestingIndent is how much further than an item another is indented to be inside it.
	nestingIndent = 2
	fence         = "```"
)

var (
	numbered = lazyregexp.New(`^([1-9]\d{0,8})\.(?:[ \t]+|$)`)
	// afterDay matches the rest of a Czech or Slovak date.
	afterDay = lazyregexp.New(`(?i)^(?:\d{1,2}\.(?:\s|$|\d{4}|[,:–-])|(?:[-–]|až?|do) ?\d{1,2}\.|` +
		`(?:ledna|února|března|dubna|května|června|července|srpna|září|října|listopadu|prosince|` +
		`januára|februára|marca|apríla|mája|júna|júla|augusta|septembra|októbra|novembra|decembra)(?:\PL|$))`)
	// heading leaves out "# 5" and "# of items".
	heading = lazyregexp.New(`^(?:#{2,6}[ \t]+(\S.*)|#[ \t]+([^\s\d\p{Ll}].*))`)
	// comparison matches "> 5 kg", ">= a" and ">> a", and quotedList what only looks like the first.
	comparison = lazyregexp.New(`^>(?:[=>]|[ \t]*[-+]?[\d\p{Sc}])`)
	quotedList = lazyregexp.New(`^>[ \t]*\d+\.[ \t]`)
)

// block is a paragraph, a heading, an item, a quote or code, with the inline markup still in its lines.
type block struct {
	Line
	lines []string
}

// openList is a list that the next item may continue.
type openList struct {
	indent int
	// typed is the number that its last item was given, and shown the one that it got.
	typed, shown int
}

type blockReader struct {
	// rest is the lines that have not been read.
	rest   []string
	blocks []block
	lists  []openList
	// gap says that a blank line came last.
	gap, inQuote bool
	// noFence says that no line of the rest closes a fence.
	noFence bool
}

func readBlocks(lines []string, inQuote bool) []block {
	r := blockReader{rest: lines, inQuote: inQuote}
	for len(r.rest) > 0 {
		indent, text := indented(r.rest[0])
		r.rest = r.rest[1:]
		if text == "" {
			r.gap = true
			continue
		}
		if !r.code(indent, text) && !r.quote(text) && !r.item(indent, text) && !r.heading(text) {
			r.plain(indent, text)
		}
		r.gap = false
	}
	return r.blocks
}

// indented splits a line into the width of its indentation and its text.
func indented(line string) (int, string) {
	text := strings.TrimLeft(line, " \t")
	space := line[:len(line)-len(text)]
	return len(space) + 3*strings.Count(space, "\t"), text
}

func (r *blockReader) add(kind Kind, lines ...string) {
	r.blocks = append(r.blocks, block{Line{Kind: kind, Gap: r.gap}, lines})
}

// follows reports whether the line is right under a block of that kind.
func (r *blockReader) follows(kind Kind) bool {
	return !r.gap && len(r.blocks) > 0 && r.blocks[len(r.blocks)-1].Kind == kind
}

func (r *blockReader) extend(text string) {
	last := &r.blocks[len(r.blocks)-1]
	last.lines = append(last.lines, text)
}

func (r *blockReader) plain(indent int, text string) {
	inItem := r.follows(Item) && indent >= r.lists[len(r.lists)-1].indent+nestingIndent
	if inItem || r.follows(Plain) {
		r.extend(text)
	} else {
		r.add(Plain, text)
	}
}

func (r *blockReader) heading(text string) bool {
	if text[0] != '#' {
		return false
	}
	match := heading.FindStringSubmatch(text)
	if match != nil {
		r.add(Heading, match[1]+match[2])
	}
	return match != nil
}

func (r *blockReader) code(indent int, text string) bool {
	if r.noFence || !strings.HasPrefix(text, fence) || strings.ContainsAny(strings.TrimSpace(strings.TrimLeft(text, "`")), "` ") {
		return false
	}
	end := slices.IndexFunc(r.rest, func(line string) bool {
		return strings.Contains(line, fence) && strings.Trim(line, "` \t") == ""
	})
	if r.noFence = end < 0; r.noFence {
		return false
	}
	r.add(Preformatted)
	for _, line := range r.rest[:end] {
		r.extend(line[min(indent, len(line)-len(strings.TrimLeft(line, " \t"))):])
	}
	r.rest = r.rest[end+1:]
	return true
}

func (r *blockReader) quote(text string) bool {
	switch {
	case r.inQuote || text[0] != '>':
		return false
	case r.follows(Quote):
	case comparison.MatchString(text) && !quotedList.MatchString(text):
		return false
	default:
		r.add(Quote)
	}
	r.extend(text[1:])
	return true
}

// marked reads a line that may be an item. A bullet has the number 0.
func marked(text string) (number int, rest string, ok bool) {
	if len(text) > 1 && (text[0] == '-' || text[0] == '*') && (text[1] == ' ' || text[1] == '\t') {
		rest = strings.TrimLeft(text[1:], " \t")
		return 0, rest, rest == "" || strings.Trim(rest, text[:1]+" \t") != "" // not a line like "* * *"
	}
	if text == "" || text[0] < '1' || text[0] > '9' {
		return 0, "", false
	}
	match := numbered.FindStringSubmatch(text)
	if match == nil {
		return 0, "", false
	}
	number, _ = strconv.Atoi(match[1]) // at most nine digits
	rest = text[len(match[0]):]
	return number, rest, match[0] != match[1]+"." && (number > 31 || !afterDay.MatchString(rest))
}

func (r *blockReader) item(indent int, text string) bool {
	number, rest, ok := marked(text)
	inList := len(r.blocks) > 0 && r.blocks[len(r.blocks)-1].Kind == Item
	if text == "-" && inList { // the last item is empty, and the body's end has lost its space
		return true
	}
	if !ok {
		return false
	}
	depth := len(r.lists)
	for depth > 0 && indent < r.lists[depth-1].indent+nestingIndent {
		depth--
	}
	depth = min(depth, maxDepth)
	var above openList
	if depth < len(r.lists) {
		above = r.lists[depth]
	}
	shown := number
	switch {
	case number == 0:
	case number == 1 && above.typed == 1 && inList: // a loop writes "1." before each
		shown = above.shown + 1
	case number != 1 && number != above.shown+1 && !r.comesNext(indent, number+1):
		return false
	}
	if !inList {
		depth = 0
	}
	// The blank lines that a loop leaves between items do not show.
	sameList := shown == 0 && above.shown == 0 || above.shown > 0 && shown == above.shown+1
	r.gap = r.gap && (!inList || depth == 0 && !sameList)
	r.lists = append(r.lists[:depth], openList{indent, number, shown})
	r.add(Item, rest)
	r.blocks[len(r.blocks)-1].Depth, r.blocks[len(r.blocks)-1].Number = depth, shown
	return true
}

// lookAhead bounds the search for a list's second item.
const lookAhead = 20

// comesNext reports whether the next line that is not inside this one is an item of that number.
func (r *blockReader) comesNext(indent, wanted int) bool {
	for _, line := range r.rest[:min(len(r.rest), lookAhead)] {
		if inner, text := indented(line); text != "" && inner < indent+nestingIndent {
			number, _, ok := marked(text)
			return ok && number == wanted
		}
	}
	return false
}
