package liquid

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// What a line of a body is must follow from the template alone, whatever its values are.

// maxLineStart bounds the look back for the start of a line.
const maxLineStart = 80

// lineSoFar returns the current line of Markdown, if it has only characters of the set.
func (o *output) lineSoFar(set string) (line []byte, ok bool) {
	tail := o.markdown[max(0, len(o.markdown)-maxLineStart):]
	before := bytes.TrimRight(tail, set)
	return tail[len(before):], len(o.markdown) == len(tail) && len(before) == 0 || bytes.HasSuffix(before, []byte("\n"))
}

func escapeFirst(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return "&#" + strconv.Itoa(int(first)) + ";" + text[size:]
}

// afterOwnMarker keeps `> {{ note }}` a quote when the note is "5 kg", though a typed "> 5 kg" is none. Likewise a heading.
func (o *output) afterOwnMarker(markdown string) string {
	first, _ := utf8.DecodeRuneInString(markdown)
	line, starts := o.lineSoFar(" \t>#")
	if line = bytes.TrimSpace(line); starts && len(line) > 0 &&
		(unicode.IsDigit(first) || unicode.Is(unicode.Sc, first) || unicode.IsLower(first) && line[len(line)-1] == '#') {
		return escapeFirst(markdown)
	}
	return markdown
}

// afterEmptyValue keeps `{{ company }} - {{ name }}` from becoming an item when there is no company.
func (o *output) afterEmptyValue(markdown string) string {
	text := strings.TrimLeft(markdown, " \t")
	if !o.emptyOnLine || text == "" {
		return markdown
	}
	o.emptyOnLine = false
	marker := strings.ContainsAny(text[:1], "->#0123456789") || text == "*" || strings.HasPrefix(text, "* ")
	if _, starts := o.lineSoFar(" \t>"); starts && marker {
		return escapeFirst(text)
	}
	return markdown
}

// dropEmptyEmphasis keeps `**{{ name }}**` from leaving four stars when there is no name.
func (o *output) dropEmptyEmphasis(next string) string {
	tail := o.markdown[max(0, len(o.markdown)-maxLineStart):]
	opened := bytes.TrimRight(tail, " ") // between two empty values
	before := bytes.TrimRight(opened, "*_~`")
	marks := string(opened[len(before):])
	opens := len(before) == 0 || before[len(before)-1] == ' ' || before[len(before)-1] == '\n'
	rest, closes := strings.CutPrefix(next, marks)
	if marks == "" || !opens || !closes || len(opened) < len(tail) && rest != "" && !strings.ContainsAny(rest[:1], " \n,.:") {
		return next
	}
	o.markdown = o.markdown[:len(o.markdown)-len(tail)+len(before)]
	return rest
}

// alignRounds returns what to call before each round of a loop. It indents them all like the
// first, so that the indentation of `{% endfor %}` does not put later items inside it.
func (o *output) alignRounds() func() {
	first, starts := o.lineSoFar(" \t")
	indent := string(first)
	return func() {
		if line, blank := o.lineSoFar(" \t"); starts && blank && len(line) > len(indent) {
			o.markdown = append(o.markdown[:len(o.markdown)-len(line)], indent...)
		}
	}
}
