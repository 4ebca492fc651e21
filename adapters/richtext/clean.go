package richtext

import (
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Parsing Markdown takes quadratic time in the amount of unmatched or nested
// markup. Markup past these bounds, which no message needs, is read as text.
const (
	maxMarkup          = 4096
	maxBracketsPerLine = 128
	maxLinePrefix      = 40
)

var (
	// domain.EscapeMarkdown writes a shop's values with numeric references, so a backslash before one escapes nothing.
	escapes    = regexp.MustCompile(`\\?&#\d{1,7};|&#[xX][0-9a-fA-F]{1,6};|&[A-Za-z][A-Za-z0-9]{1,31};|\\[[:punct:]]`)
	references = regexp.MustCompile(`&#\d{1,7};`)
	// linePrefix matches what opens quotes and lists.
	linePrefix = regexp.MustCompile(`^(?:[ \t>]|[-+*][ \t]|\d{1,9}[.)][ \t])*`)
)

// limitMarkup escapes the markup that lies past the bounds.
func limitMarkup(body string) []byte {
	limited := make([]byte, 0, len(body))
	markup := 0
	for line := range strings.Lines(body) {
		if len(linePrefix.FindString(line)) > maxLinePrefix {
			line = strings.TrimLeft(line, " \t")
			if len(linePrefix.FindString(line)) > maxLinePrefix {
				limited, line = fmt.Appendf(limited, "&#%d;", line[0]), line[1:]
			}
		}
		brackets := 0
		for _, b := range []byte(line) {
			isMarkup := strings.IndexByte("*_~`[]<", b) >= 0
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
	return limited
}

// unescape resolves backslash escapes and character references in one pass, so that nothing is resolved twice.
func unescape(source []byte) string { return resolve(escapes, source) }

// unescapeCode resolves only what domain.EscapeMarkdown writes, since code has no escapes of its own.
func unescapeCode(source []byte) string { return resolve(references, source) }

func resolve(pattern *regexp.Regexp, source []byte) string {
	return clean(pattern.ReplaceAllStringFunc(string(source), func(match string) string {
		if match[0] == '\\' && len(match) == 2 {
			return match[1:]
		}
		// HTML also knows entities without a semicolon, and would read "&notes;" as "¬es;".
		if resolved := html.UnescapeString(match); match[1] == '#' || match[0] == '\\' || utf8.RuneCountInString(resolved) <= 2 {
			return resolved
		}
		return match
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
