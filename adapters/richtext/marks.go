package richtext

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// inlineMarkup reads one paragraph. It knows no raw HTML and no link definitions: both would make text vanish.
var inlineMarkup = parser.NewParser(
	parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1000)),
	parser.WithInlineParsers(
		util.Prioritized(parser.NewCodeSpanParser(), 100),
		util.Prioritized(parser.NewLinkParser(), 200),
		util.Prioritized(parser.NewAutoLinkParser(), 300),
		util.Prioritized(deliberate{parser.NewEmphasisParser()}, 500),
		util.Prioritized(deliberate{extension.NewStrikethroughParser()}, 500),
	),
)

// deliberate keeps a parser of *, _ or ~ from the marks in sizes, sums, codes and addresses.
type deliberate struct{ parser.InlineParser }

func (d deliberate) Parse(parent ast.Node, reader text.Reader, context parser.Context) ast.Node {
	before := reader.PrecendingCharacter()
	line, _ := reader.PeekLine()
	after, _ := utf8.DecodeRune(bytes.TrimLeft(line, string(line[:1])))
	node := d.InlineParser.Parse(parent, reader, context)
	marks, ok := node.(*parser.Delimiter)
	if !ok {
		return node
	}
	betweenDigits := unicode.IsNumber(before) && unicode.IsDigit(after)
	inWord := unicode.IsLetter(before) || unicode.IsNumber(before)
	// A value's last sign is a character reference, which ends in a semicolon.
	multiplies := strings.ContainsRune(`)]%;"'°.`, before) && (unicode.IsDigit(after) || after == '(')
	switch {
	case marks.Char == '~' && marks.Length != 2, betweenDigits && marks.Length == 1:
		marks.CanOpen, marks.CanClose = false, false
	case betweenDigits, marks.Length != 2 && (inWord || multiplies), marks.Char == '_' && strings.ContainsRune("/=.-;", before):
		marks.CanOpen = false
	}
	return marks
}

// keepBackslashes turns each backslash into a character reference, unless it is
// before a sign that could be markup there. One in a path such as C:\*.txt is always kept.
func keepBackslashes(line string) string {
	if !strings.Contains(line, `\`) {
		return line
	}
	var kept strings.Builder
	inPath, lineStart := false, len(line)-len(strings.TrimLeft(line, " \t"))
	for i := range len(line) {
		if line[i] != '\\' {
			inPath = inPath && line[i] != ' '
			kept.WriteByte(line[i])
			continue
		}
		escapable := "*_~`[]"
		switch {
		case i == lineStart:
			escapable += "->#"
		case line[i-1] >= '0' && line[i-1] <= '9':
			escapable += "."
		case line[i-1] == ':':
			inPath = true
		}
		if inPath = inPath || i+1 == len(line) || strings.IndexByte(escapable, line[i+1]) < 0; inPath {
			kept.WriteString("&#92;")
		} else {
			kept.WriteByte('\\')
		}
	}
	return kept.String()
}
