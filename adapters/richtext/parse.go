package richtext

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"notify/domain/lazyregexp"
)

// Parse reads a message's body. Only the formatting that docs/rules.md lists is markup.
func Parse(body string) Text {
	return build(readBlocks(strings.Split(limitMarkup(clean(body)), "\n"), false))
}

func build(blocks []block) Text {
	var b builder
	for _, next := range blocks {
		b.block(next)
	}
	return b.text
}

// builder turns blocks into lines.
type builder struct {
	// source is the block that is being read.
	source []byte
	text   Text
	gap    bool
	line   Line
	// pending gathers the line's last span, so that joining many pieces stays linear.
	pending strings.Builder
	// format is the style and URL of the pending text.
	format Span
}

func (b *builder) block(next block) {
	b.line, b.gap = next.Line, b.gap || next.Gap
	switch next.Kind {
	case Quote:
		b.quote(build(readBlocks(next.lines, true)))
	case Preformatted:
		b.write(Span{}, strings.Trim(unescapeCode([]byte(strings.Join(next.lines, "\n"))), "\n"))
	default:
		b.paragraph(next.lines, Span{Style: Style{Bold: next.Kind == Heading}})
	}
	b.endLine()
}

func (b *builder) paragraph(lines []string, format Span) {
	b.source = b.source[:0]
	for _, line := range lines {
		if line != "" {
			b.source = append(append(b.source, keepBackslashes(strings.TrimRight(line, " \t"))...), '\n')
		}
	}
	if len(lines) == 1 && !bytes.ContainsAny(b.source, inlineMarks) { // as most items are, which spares them the parser
		b.write(format, unescape(bytes.TrimSuffix(b.source, []byte("\n"))))
		return
	}
	for node := inlineMarkup.Parse(text.NewReader(b.source)).FirstChild(); node != nil; node = node.NextSibling() {
		b.inlines(node, format)
	}
}

// quote folds all that is quoted into one line, as chat has no blocks inside quotes.
func (b *builder) quote(inner Text) {
	for i, line := range inner {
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
			label := unescapeCode(node.Label(b.source))
			if inner.URL = SafeURL(address); inner.URL == "" {
				label = "<" + label + ">"
			}
			b.write(inner, label)
		case *ast.Link:
			b.link(node, node.Destination, node.Title, format)
		case *ast.Image: // no channel shows one, so it is an exclamation mark and a link
			b.write(format, "!")
			b.link(node, node.Destination, node.Title, format)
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

var scheme = lazyregexp.New(`^\s*[A-Za-z][A-Za-z0-9+.-]*:`)

func (b *builder) link(node ast.Node, destination, title []byte, format Span) {
	address := unescape(destination)
	// Brackets that lead nowhere, as in "[2](ks)", are text. An address that is empty or not safe leaves the label.
	if format.URL = SafeURL(address); format.URL == "" && address != "" && !scheme.MatchString(address) {
		if len(title) > 0 {
			address += ` "` + unescape(title) + `"`
		}
		b.write(format, "[")
		b.inlines(node, format)
		b.write(format, "]("+address+")")
		return
	}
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
