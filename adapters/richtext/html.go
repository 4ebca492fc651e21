package richtext

import (
	"html"
	"html/template"
	"strconv"
	"strings"
)

// HTML returns the text as escaped elements, without classes or styles.
func (t Text) HTML() template.HTML {
	var out strings.Builder
	var lists []string            // the tags of the open lists, each with an open item
	var numbers [maxDepth + 1]int // of the last item at each depth
	closeLists := func(keep int) {
		for ; len(lists) > keep; lists = lists[:len(lists)-1] {
			out.WriteString("</li></" + lists[len(lists)-1] + ">")
		}
	}
	for i, line := range t {
		if line.Kind != Item || line.Gap {
			closeLists(0)
		}
		switch line.Kind {
		case Item:
			tag, start := "ul", ""
			if line.Number > 0 {
				tag, start = "ol", ` start="`+strconv.Itoa(line.Number)+`"`
			}
			closeLists(line.Depth + 1)
			if len(lists) > line.Depth && lists[line.Depth] == tag && (line.Number == 0 || line.Number == numbers[line.Depth]+1) {
				out.WriteString("</li>")
			} else {
				closeLists(line.Depth)
				lists = append(lists, tag)
				out.WriteString("<" + tag + start + ">")
			}
			numbers[line.Depth] = line.Number
			out.WriteString("<li>" + string(line.HTML()))
		case Plain:
			if t.continuesParagraph(i) {
				out.WriteString("<br>")
			} else {
				out.WriteString("<p>")
			}
			out.WriteString(string(line.HTML()))
			if !t.continuesParagraph(i + 1) {
				out.WriteString("</p>")
			}
		case Heading:
			out.WriteString(element("h3", string(line.HTML())))
		case Quote:
			out.WriteString(element("blockquote", string(line.HTML())))
		case Preformatted:
			out.WriteString(element("pre", string(line.HTML())))
		}
	}
	closeLists(0)
	return template.HTML(out.String())
}

func (t Text) continuesParagraph(i int) bool {
	return i > 0 && i < len(t) && t[i-1].Kind == Plain && t[i].Kind == Plain && !t[i].Gap
}

// HTML returns the line's spans as escaped inline elements.
func (l Line) HTML() template.HTML {
	var out strings.Builder
	for _, span := range l.Spans {
		inner := strings.ReplaceAll(html.EscapeString(span.Text), "\n", "<br>")
		if span.Code {
			inner = element("code", inner)
		}
		if span.Strike {
			inner = element("s", inner)
		}
		if span.Italic {
			inner = element("em", inner)
		}
		if span.Bold {
			inner = element("strong", inner)
		}
		if address := SafeURL(span.URL); address != "" {
			inner = `<a href="` + html.EscapeString(address) + `" target="_blank" rel="noopener noreferrer">` + inner + "</a>"
		}
		out.WriteString(inner)
	}
	return template.HTML(out.String())
}

func element(tag, inner string) string { return "<" + tag + ">" + inner + "</" + tag + ">" }
