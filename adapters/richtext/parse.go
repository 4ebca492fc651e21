package richtext

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

const maxDepth = 3

// markdown knows no raw HTML and no link definitions: both would make text vanish.
var markdown = parser.NewParser(
	parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 100),
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(parser.NewListParser(), 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
		util.Prioritized(parser.NewBlockquoteParser(), 800),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	),
	parser.WithInlineParsers(
		util.Prioritized(parser.NewCodeSpanParser(), 100),
		util.Prioritized(parser.NewLinkParser(), 200),
		util.Prioritized(parser.NewAutoLinkParser(), 300),
		util.Prioritized(parser.NewEmphasisParser(), 500),
		util.Prioritized(extension.NewStrikethroughParser(), 500),
	),
)

// Parse reads a message's body.
func Parse(body string) Text {
	b := builder{source: limitMarkup(clean(body))}
	for node := markdown.Parse(text.NewReader(b.source)).FirstChild(); node != nil; node = node.NextSibling() {
		b.gap = b.gap || node.HasBlankPreviousLines()
		b.block(node, 0)
	}
	return b.text
}

// builder flattens goldmark's tree into lines.
type builder struct {
	source []byte
	text   Text
	gap    bool
	line   Line
	// pending gathers the line's last span, so that joining many pieces stays linear.
	pending strings.Builder
	// format is the style and URL of the pending text.
	format Span
}

func (b *builder) block(node ast.Node, depth int) {
	switch node := node.(type) {
	case *ast.List:
		b.list(node, depth)
	case *ast.ThematicBreak:
		b.gap = true
	case *ast.Blockquote:
		b.quote(node)
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		b.line.Kind = Preformatted
		b.write(Span{}, strings.Trim(unescapeCode(node.Lines().Value(b.source)), "\n"))
	case *ast.Heading:
		b.line.Kind = Heading
		b.inlines(node, Span{Style: Style{Bold: true}})
	default:
		b.inlines(node, Span{})
	}
	b.endLine()
}

func (b *builder) list(list *ast.List, depth int) {
	number := max(list.Start, 1)
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		child := item.FirstChild()
		if child != nil && (child.Kind() == ast.KindParagraph || child.Kind() == ast.KindTextBlock) {
			b.line = Line{Kind: Item, Depth: min(depth, maxDepth)}
			if list.IsOrdered() {
				b.line.Number = number
			}
			b.inlines(child, Span{})
			b.endLine()
			child = child.NextSibling()
		}
		for ; child != nil; child = child.NextSibling() {
			b.block(child, depth+1)
		}
		number++
	}
}

// quote folds all that is quoted into one line, as chat has no blocks inside quotes.
func (b *builder) quote(quote ast.Node) {
	inner := builder{source: b.source}
	for child := quote.FirstChild(); child != nil; child = child.NextSibling() {
		inner.block(child, 0)
	}
	b.line.Kind = Quote
	for i, line := range inner.text {
		if i > 0 {
			b.write(Span{}, "\n")
		}
		b.write(Span{}, line.Marker())
		for _, span := range line.Spans {
			b.write(span, span.Text)
		}
	}
}

func (b *builder) inlines(parent ast.Node, format Span) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		inner := format
		switch node := node.(type) {
		case *ast.Text:
			b.words(node, format)
		case *ast.AutoLink:
			address := unescapeCode(node.URL(b.source))
			if node.AutoLinkType == ast.AutoLinkEmail {
				address = "mailto:" + address
			}
			inner.URL = SafeURL(address)
			b.write(inner, unescapeCode(node.Label(b.source)))
		case *ast.Link:
			b.link(node, node.Destination, format)
		case *ast.Image:
			b.link(node, node.Destination, format)
		case *ast.Emphasis:
			inner.Bold, inner.Italic = format.Bold || node.Level == 2, format.Italic || node.Level == 1
			b.inlines(node, inner)
		case *extast.Strikethrough:
			inner.Strike = true
			b.inlines(node, inner)
		case *ast.CodeSpan:
			inner.Code = true
			b.inlines(node, inner)
		}
	}
}

func (b *builder) words(node *ast.Text, format Span) {
	if format.Code {
		b.write(format, unescapeCode(node.Value(b.source)))
		return
	}
	b.write(format, unescape(node.Value(b.source)))
	switch {
	case !node.SoftLineBreak() && !node.HardLineBreak():
	case b.line.Kind == Plain:
		b.endLine()
	default:
		b.write(format, "\n")
	}
}

func (b *builder) link(node ast.Node, destination []byte, format Span) {
	format.URL = SafeURL(unescape(destination))
	if node.HasChildren() {
		b.inlines(node, format)
	} else {
		b.write(format, format.URL)
	}
}

func (b *builder) write(format Span, text string) {
	format.Text = ""
	if format != b.format {
		b.endSpan()
		b.format = format
	}
	b.pending.WriteString(text)
}

func (b *builder) endSpan() {
	span := b.format
	span.Text = b.pending.String()
	b.line.Append(span)
	b.pending.Reset()
}

func (b *builder) endLine() {
	b.endSpan()
	line := b.line
	b.line = Line{}
	if trim(line.Words()) == "" {
		return
	}
	line.Gap, b.gap = b.gap && len(b.text) > 0, false
	if last := len(b.text) - 1; last >= 0 && b.text[last].Kind == Item {
		line.Depth = min(line.Depth, b.text[last].Depth+1)
	} else {
		line.Depth = 0
	}
	b.text = append(b.text, line)
}
