package woocommerce

import (
	"html"
	"strings"

	"notify/domain/lazyregexp"
)

const attribute = `\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+)`

var (
	// entity needs its semicolon: a browser would also turn the "&copy" of "Print&copy" into a sign.
	entity    = lazyregexp.New(`&#?\w+;`)
	lineBreak = lazyregexp.New(`(?i)</?br\s*/?>\r?\n?`)
	tag       = lazyregexp.New(`</?([A-Za-z][A-Za-z\d]*)(?:` + attribute + `(?:` + attribute + `|\s+[\w-]+)*)?\s*/?>`)

	// elements has the markup that shops and plug-ins put into names, and what stands in for each of its tags.
	elements = map[string]string{
		"a": "", "abbr": "", "b": "", "bdi": "", "big": "", "code": "", "del": "", "em": "", "font": "", "i": "", "ins": "",
		"label": "", "mark": "", "s": "", "small": "", "span": "", "strong": "", "sub": "", "sup": "", "u": "", "wbr": "",
		"br": " ", "center": " ", "dd": " ", "div": " ", "dl": " ", "dt": " ", "hr": " ", "img": " ", "li": " ", "ol": " ", "p": " ", "ul": " ",
		"h1": " ", "h2": " ", "h3": " ", "h4": " ", "h5": " ", "h6": " ", "table": " ", "tbody": " ", "td": " ", "th": " ", "tr": " ",
	}
	voidElements = map[string]bool{"br": true, "hr": true, "img": true, "wbr": true}
)

// unescape decodes the HTML entities that WordPress stores in text.
func unescape(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	return entity.ReplaceAllStringFunc(text, html.UnescapeString)
}

// plainNote reads what a buyer wrote. The only markup in it that is not the buyer's own words is a line break.
func plainNote(text string) string { return unescape(lineBreak.ReplaceAllString(text, "\n")) }

// plainLabel reads what the shop wrote, which WooCommerce shows as HTML. An HTML parser would
// lose the honest "<" of "T-shirt <S>" or "a<b", so only what is unmistakably markup is removed.
func plainLabel(text string) string {
	if !strings.Contains(text, "<") {
		return unescape(text)
	}
	lower, closed := strings.ToLower(text), map[string]bool{}
	for name := range elements {
		closed[name] = strings.Contains(lower, "</"+name+">")
	}
	stripped := tag.ReplaceAllStringFunc(text, func(found string) string {
		name := strings.ToLower(tag.FindStringSubmatch(found)[1])
		standIn, known := elements[name]
		if known && (voidElements[name] || closed[name] || strings.Contains(found, "=")) {
			return standIn
		}
		return found
	})
	if stripped == text {
		return unescape(text)
	}
	var words strings.Builder
	for word := range strings.FieldsSeq(stripped) {
		words.WriteString(word + " ")
	}
	return unescape(strings.TrimSpace(words.String()))
}
