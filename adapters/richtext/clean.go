package richtext

import (
	"bytes"
	"html"
	"strconv"
	"strings"
	"unicode"

	"notify/domain/lazyregexp"
)

// Parsing Markdown takes quadratic time in the amount of unmatched
// markup. Markup past these bounds, which no message needs, is read as text.
const (
	maxMarkup          = 4096
	maxBracketsPerLine = 128
)

const inlineMarks = "*_~`[]<"

var (
	// references are how domain.EscapeMarkdown writes a shop's values. Named ones, such as &amp;, are text.
	references = lazyregexp.New(`&#\d{1,7};`)
	// escapes adds the backslashes that keepBackslashes has left.
	escapes = lazyregexp.New(`&#\d{1,7};|\\[[:punct:]]`)
)

// limitMarkup escapes the markup that lies past the bounds.
func limitMarkup(body string) string {
	limited := make([]byte, 0, len(body))
	markup := 0
	for line := range strings.Lines(body) {
		brackets := 0
		for _, b := range []byte(line) {
			isMarkup := strings.IndexByte(inlineMarks, b) >= 0
			if isMarkup {
				markup++
			}
			if b == '[' {
				brackets++
			}
			if isMarkup && markup > maxMarkup || b == '[' && brackets > maxBracketsPerLine {
				limited = append(strconv.AppendInt(append(limited, "&#"...), int64(b), 10), ';')
			} else {
				limited = append(limited, b)
			}
		}
	}
	return string(limited)
}

// unescape resolves backslash escapes and character references in one pass, so that nothing is resolved twice.
func unescape(source []byte) string { return resolve(escapes, source) }

// unescapeCode resolves only what domain.EscapeMarkdown writes, since code has no escapes of its own.
func unescapeCode(source []byte) string { return resolve(references, source) }

func resolve(pattern *lazyregexp.Regexp, source []byte) string {
	if !bytes.ContainsAny(source, `&\`) { // most text has neither, which spares it the pattern
		return clean(string(source))
	}
	return clean(pattern.ReplaceAllStringFunc(string(source), func(match string) string {
		if match[0] == '\\' {
			return match[1:]
		}
		return html.UnescapeString(match)
	}))
}

// clean returns valid UTF-8 whose only control characters are line feeds and tabs.
func clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\u2028', r == '\u2029':
			return '\n'
		case unicode.IsControl(r) && r != '\n' && r != '\t':
			return -1
		default:
			return r
		}
	}, text)
}

func oneLine(text string) string {
	parts := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("\r\n\t\u2028\u2029", r) })
	return trim(clean(strings.Join(parts, " ")))
}

// trim drops the space around text, and all of a text in which nothing can be seen.
func trim(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r) }) {
		return ""
	}
	return strings.TrimSpace(text)
}
