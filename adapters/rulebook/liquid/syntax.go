package liquid

import (
	"slices"
	"strings"
	"unicode"

	"notify/domain"
	"notify/domain/lazyregexp"
)

type nodeKind int

const (
	textNode   nodeKind = iota
	outputNode          // {{ … }}
	tagNode             // {% … %}
)

// node is a piece of a template. A tag that opens a block holds all up to its end.
type node struct {
	kind nodeKind
	line int
	// name is a tag's. text is what follows the name, what is inside {{ }}, or the text itself.
	name, text    string
	body, clauses []*node
}

// blockClauses has the tags that open a block, each with those that divide it.
var blockClauses = map[string][]string{
	"if": {"elsif", "else"}, "unless": {"elsif", "else"}, "case": {"when", "else"}, "for": {"else"}, "capture": nil,
}

var (
	opening = lazyregexp.New(`\{[{%]`)
	tagName = lazyregexp.New(`^(?:\w+|#)`)
	endRaw  = lazyregexp.New(`\{%-?\s*endraw\s*(-?)%\}`)
	// commentEdge finds what matters inside a comment, where other tags need not be well formed.
	commentEdge = lazyregexp.New(`\{%-?\s*(comment|endcomment|raw)\b[^%]*?(-?)%\}`)
)

// scanner cuts a template into text and tags, and applies the dashes that trim space.
type scanner struct {
	rest  string
	line  int
	nodes []*node
}

func (s *scanner) take(length int) string {
	taken := s.rest[:length]
	s.rest, s.line = s.rest[length:], s.line+strings.Count(taken, "\n")
	return taken
}

func (s *scanner) trimIf(dash bool) {
	if dash {
		s.take(len(s.rest) - len(strings.TrimLeftFunc(s.rest, unicode.IsSpace)))
	}
}

func (s *scanner) text(length int, trimEnd bool) {
	next := &node{kind: textNode, line: s.line}
	next.text = s.take(length)
	if trimEnd {
		next.text = strings.TrimRightFunc(next.text, unicode.IsSpace)
	}
	if next.text != "" {
		s.nodes = append(s.nodes, next)
	}
}

func (s *scanner) scan() error {
	for {
		at := opening.FindStringIndex(s.rest)
		if at == nil {
			s.text(len(s.rest), false)
			return nil
		}
		s.text(at[0], strings.HasPrefix(s.rest[at[1]:], "-"))
		line := s.line
		if err := s.markup(); err != nil {
			return atLine(line, err)
		}
	}
}

// markup reads the {{ }} or {% %} that comes next.
func (s *scanner) markup() error {
	next, opens, closes := &node{kind: outputNode, line: s.line}, s.take(2), "}}"
	if opens == "{%" {
		next.kind, closes = tagNode, "%}"
	}
	inside, _, closed := strings.Cut(s.rest, closes)
	if !closed {
		return domain.Because("liquid.unclosed", opens)
	}
	s.take(len(inside) + len(closes))
	inside, dash := strings.CutSuffix(strings.TrimPrefix(inside, "-"), "-")
	next.text = strings.TrimSpace(inside)
	if next.kind == tagNode {
		next.name = tagName.FindString(next.text)
		next.text = next.text[len(next.name):]
	}
	switch {
	case next.kind == tagNode && next.name == "":
		return domain.Because("liquid.missing", domain.Because("liquid.a_name"))
	case next.name == "raw":
		return s.raw(true)
	case next.name == "comment":
		s.nodes = append(s.nodes, next)
		return s.comment()
	case next.name == "" && next.text == "":
		return domain.Because("liquid.unclosed", opens)
	}
	s.nodes = append(s.nodes, next)
	s.trimIf(dash)
	return nil
}

func (s *scanner) raw(keep bool) error {
	end := endRaw.FindStringSubmatchIndex(s.rest)
	if end == nil {
		return domain.Because("liquid.unterminated", "raw", "")
	}
	if keep {
		s.nodes = append(s.nodes, &node{kind: tagNode, name: "raw", line: s.line, text: s.rest[:end[0]]})
	}
	s.take(end[1])
	s.trimIf(end[3] > end[2])
	return nil
}

// comment skips to the end of a comment. Comments nest, but one that opens more than it closes ends at its last end.
func (s *scanner) comment() error {
	var ended *scanner
	for depth := 1; depth > 0; {
		edge := commentEdge.FindStringSubmatchIndex(s.rest)
		if edge == nil {
			break
		}
		name, dash := s.rest[edge[2]:edge[3]], edge[5] > edge[4]
		s.take(edge[1])
		switch name {
		case "comment":
			depth++
		case "raw":
			_ = s.raw(false) // without an end it is only a word of the comment
		default:
			depth--
			s.trimIf(dash)
			ended = new(*s)
		}
	}
	if ended == nil {
		return domain.Because("liquid.unterminated", "comment", "")
	}
	*s = *ended
	return nil
}

// parse reads a template into a tree.
func parse(source string) ([]*node, error) {
	s := scanner{rest: source, line: 1}
	if err := s.scan(); err != nil {
		return nil, err
	}
	open := []*node{{}}
	for _, next := range s.nodes {
		block := open[len(open)-1]
		_, opens := blockClauses[next.name]
		switch owners := ownersOf(next.name); {
		case len(owners) > 0 && !slices.Contains(owners, block.name):
			if block.name != "" && slices.ContainsFunc(open, func(outer *node) bool { return slices.Contains(owners, outer.name) }) {
				return nil, atLine(block.line, domain.Because("liquid.unterminated", block.name, ""))
			}
			return nil, atLine(next.line, domain.Because("liquid.out_of_block", next.name, strings.Join(owners, ", ")))
		case next.name == "end"+block.name && block.name != "":
			open = open[:len(open)-1]
			if block.name != "capture" && block.showsNothing() && block.hasSilentTag() {
				block.dropSpace()
			}
		case len(owners) > 0:
			block.clauses = append(block.clauses, next)
		default:
			if len(block.clauses) > 0 {
				block = block.clauses[len(block.clauses)-1]
			}
			block.body = append(block.body, next)
			if opens {
				open = append(open, next)
			}
		}
	}
	if block := open[len(open)-1]; block.name != "" {
		return nil, atLine(block.line, domain.Because("liquid.unterminated", block.name, ""))
	}
	return open[0].body, nil
}

// ownersOf lists the blocks that a tag divides or ends.
func ownersOf(tag string) (owners []string) {
	if tag == "endraw" || tag == "endcomment" {
		return []string{strings.TrimPrefix(tag, "end")}
	}
	for block, clauses := range blockClauses {
		if tag == "end"+block || slices.Contains(clauses, tag) {
			owners = append(owners, block)
		}
	}
	slices.Sort(owners)
	return owners
}

var silentTags = []string{"assign", "capture", "comment"}

func (n *node) children() []*node { return slices.Concat(n.body, n.clauses) }

// showsNothing reports whether a node can write only white space.
func (n *node) showsNothing() bool {
	switch {
	case n.kind == textNode:
		return strings.TrimSpace(n.text) == ""
	case slices.Contains(silentTags, n.name):
		return true
	case blockClauses[n.name] == nil && n.name != "elsif" && n.name != "when" && n.name != "else":
		return false
	default:
		return !slices.ContainsFunc(n.children(), func(child *node) bool { return !child.showsNothing() })
	}
}

func (n *node) hasSilentTag() bool {
	return slices.Contains(silentTags, n.name) || slices.ContainsFunc(n.children(), (*node).hasSilentTag)
}

// dropSpace removes the line breaks and indentation of a block that only calculates. Liquid also
// empties one that holds nothing but space, which an owner would have typed as a separator.
func (n *node) dropSpace() {
	if n.name == "capture" {
		return
	}
	n.body = slices.DeleteFunc(n.body, func(child *node) bool { return child.kind == textNode })
	for _, child := range n.children() {
		child.dropSpace()
	}
}
