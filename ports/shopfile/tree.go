package shopfile

import (
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"

	"notify/domain"
)

type shape int

const (
	emptyShape shape = iota
	textShape
	listShape
	keysShape
)

// node is a YAML value with aliases and merge keys resolved, and every scalar
// as it was typed: to the library, 007 is 7 and 1210.50 is a float.
type node struct {
	shape   shape
	line    int
	text    string
	quoted  bool
	items   []*node
	entries []entry

	// values and bytes measure the node with every alias written out.
	values, bytes int
}

type entry struct {
	key   string
	line  int
	value *node
}

func (n *node) count(child *node) {
	// Capped, so that aliases of aliases cannot overflow the sums.
	n.values = min(n.values+child.values+1, maxExpandedValues+1)
	n.bytes = min(n.bytes+child.bytes, maxExpandedBytes+1)
}

func (n *node) tooLarge() bool { return n.values > maxExpandedValues || n.bytes > maxExpandedBytes }

type treeBuilder struct {
	anchors  map[string]*node
	mistakes Mistakes
	// merged counts the entries that merge keys have copied.
	merged int
}

func buildTree(body ast.Node) (*node, Mistakes) {
	builder := treeBuilder{anchors: map[string]*node{}}
	root := builder.build(body)
	if root.tooLarge() {
		return nil, only(0, domain.Because("yaml.max_expanded", maxExpandedValues, maxExpandedBytes>>20))
	}
	if len(builder.mistakes) > 0 {
		return nil, builder.mistakes
	}
	return root, nil
}

func lineOf(source ast.Node) int {
	if tk := source.GetToken(); tk != nil {
		return tk.Position.Line
	}
	return 0
}

func (b *treeBuilder) build(source ast.Node) *node {
	if source == nil {
		return &node{}
	}
	line := lineOf(source)
	switch source := source.(type) {
	case *ast.NullNode:
		return &node{line: line}
	case *ast.LiteralNode:
		return textNode(line, source.Value.Value, true)
	case *ast.TagNode:
		return b.build(source.Value)
	case *ast.MappingKeyNode:
		return b.build(source.Value)
	case *ast.AnchorNode:
		anchored := b.build(source.Value)
		if anchored.shape == emptyShape {
			b.mistakes.add(line, "", domain.Because("yaml.leading_sign", "&"))
		}
		b.anchors[source.Name.GetToken().Value] = anchored
		return anchored
	case *ast.AliasNode:
		return b.alias(source)
	case *ast.SequenceNode:
		list := &node{shape: listShape, line: line}
		for _, value := range source.Values {
			item := b.build(value)
			list.items = append(list.items, item)
			list.count(item)
		}
		return list
	case *ast.MappingNode:
		return b.keys(line, source.Values)
	case *ast.MappingValueNode:
		return b.keys(line, []*ast.MappingValueNode{source})
	default:
		tk := source.GetToken()
		return textNode(line, tk.Value, tk.Type == token.SingleQuoteType || tk.Type == token.DoubleQuoteType)
	}
}

func textNode(line int, text string, quoted bool) *node {
	return &node{shape: textShape, line: line, text: text, quoted: quoted, bytes: len(text)}
}

func (b *treeBuilder) alias(source *ast.AliasNode) *node {
	anchored := b.anchors[source.Value.GetToken().Value]
	if anchored == nil {
		b.mistakes.add(lineOf(source), "", domain.Because("yaml.own_alias"))
		return &node{shape: keysShape} // fits wherever an alias may stand, so no second mistake follows
	}
	here := *anchored
	here.line = lineOf(source)
	return &here
}

func (b *treeBuilder) keys(line int, pairs []*ast.MappingValueNode) *node {
	keys := &node{shape: keysShape, line: line}
	var merges []*node
	for _, pair := range pairs {
		key, value := b.build(pair.Key), b.build(pair.Value)
		keys.count(key)
		keys.count(value)
		switch {
		case !pair.Key.IsMergeKey():
			keys.entries = append(keys.entries, entry{key: key.text, line: key.line, value: value})
		case value.shape == listShape && !value.tooLarge() && b.merged <= maxExpandedValues:
			b.merged += len(value.items)
			merges = append(merges, value.items...)
		default:
			merges = append(merges, value)
		}
	}
	if len(merges) > 0 {
		b.merge(keys, merges)
	}
	return keys
}

// merge adds the keys that are not there yet, so a node's own win, then the earlier source's.
func (b *treeBuilder) merge(keys *node, sources []*node) {
	present := map[string]bool{}
	for _, own := range keys.entries {
		present[own.key] = true
	}
	for _, source := range sources {
		b.merged += len(source.entries)
		if b.merged > maxExpandedValues {
			keys.values = b.merged
			return
		}
		if source.shape != keysShape {
			b.mistakes.add(source.line, "", domain.Because("yaml.merge"))
		}
		for _, inherited := range source.entries {
			if !present[inherited.key] {
				keys.entries = append(keys.entries, inherited)
			}
		}
		for _, inherited := range source.entries {
			present[inherited.key] = true
		}
	}
}
