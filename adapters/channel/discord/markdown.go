package discord

import (
	"regexp"
	"strings"

	"notify/adapters/richtext"
	"notify/domain/lazyregexp"
)

const (
	// markup is special anywhere, as is the underscore outside a URL.
	markup = "\\*~|`[]<"
	// separator keeps the marks of neighbouring spans from running together.
	separator = "\u200b"
)

var (
	special = lazyregexp.New(`https?://[^\s\p{Z}\x{FEFF}]*|:[A-Za-z]\w*:|[_` + regexp.QuoteMeta(markup) + `]`)
	// blockMarker matches what opens a heading, small print, a list or a quote.
	blockMarker = lazyregexp.New(`(?m)^([ \t]*)(#+\s|-#?\s|>)`)
	listNumber  = lazyregexp.New(`(?m)^([ \t]*\d+)(\.\s)`)
)

// escape makes Discord show text as typed.
// A long message is escaped again for each length that is tried, so a pattern runs only on text that it can match.
func escape(text string) string {
	if strings.ContainsAny(text, markup+"_:") {
		text = escapeInline(text)
	}
	if strings.ContainsAny(text, "#->") {
		text = blockMarker.ReplaceAllString(text, `$1\$2`)
	}
	if strings.Contains(text, ".") {
		text = listNumber.ReplaceAllString(text, `$1\$2`)
	}
	return text
}

func escapeInline(text string) string {
	return special.ReplaceAllStringFunc(text, func(match string) string {
		switch {
		case len(match) == 1:
			return `\` + match
		case match[0] == ':':
			return `\` + strings.ReplaceAll(match[:len(match)-1], "_", `\_`) + `\:`
		case !strings.ContainsAny(match, markup):
			return match
		}
		// Discord would take backslashes for part of the URL, so this one must not read as a URL.
		var escaped strings.Builder
		for _, r := range match {
			if strings.ContainsRune(markup+"_:", r) {
				escaped.WriteByte('\\')
			}
			escaped.WriteRune(r)
		}
		return escaped.String()
	})
}

func markdown(text richtext.Text) string {
	return text.Join(func(line richtext.Line) string {
		if line.Kind == richtext.Preformatted && !strings.Contains(line.Words(), "```") {
			return "```\n" + line.Words() + "\n```"
		}
		out := []byte(escape(line.Marker()))
		for _, span := range line.Spans {
			written := spanMarkdown(span)
			if len(out) > 0 && strings.IndexByte("*~`", out[len(out)-1]) >= 0 && out[len(out)-1] == written[0] {
				out = append(out, separator...)
			}
			out = append(out, written...)
		}
		return string(out)
	})
}

func spanMarkdown(span richtext.Span) string {
	switch {
	case span.URL == "":
		return styled(span, escape)
	case !strings.HasPrefix(span.URL, "http"):
		// Discord links only to the web.
		return styled(richtext.Span{Text: richtext.Text{{Spans: []richtext.Span{span}}}.String(), Style: span.Style}, escape)
	case span.Text == span.URL:
		return "<" + span.URL + ">"
	case escape(span.Text) != span.Text || strings.Contains(span.Text, "://") || strings.Contains(span.Text, "\n") || strings.TrimSpace(span.Text) == "":
		// In a label Discord shows backslashes and refuses URLs, so the address goes after it.
		return styled(span, escape) + " (<" + span.URL + ">)"
	default:
		span.Code = false
		return styled(span, func(label string) string { return "[" + label + "](" + span.URL + ")" })
	}
}

// styled marks each line of a span apart, and leaves the space at its edges outside, where Discord needs it.
func styled(span richtext.Span, write func(string) string) string {
	lines := strings.Split(span.Text, "\n")
	for i, line := range lines {
		words := strings.TrimSpace(line)
		if words == "" {
			continue
		}
		if span.Style == (richtext.Style{}) {
			lines[i] = write(line)
			continue
		}
		written := write(words)
		// Code has no escapes, so text with a backtick goes without the style.
		if span.Code && !strings.Contains(words, "`") {
			written = "`" + words + "`"
		}
		if span.Italic {
			written = "*" + written + "*"
		}
		if span.Bold {
			written = "**" + written + "**"
		}
		if span.Strike {
			written = "~~" + written + "~~"
		}
		lines[i] = strings.Replace(line, words, written, 1)
	}
	return strings.Join(lines, "\n")
}
