package richtext

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Measure is the size of a text as a channel counts it, after escaping. It is at least one for each character.
type Measure func(text string) int

// Units counts UTF-16 code units, the stricter reading of a vendor's "characters".
func Units(text string) int {
	units := 0
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

// within reports whether the text fits the limit. One that is far too long is not measured.
func (measure Measure) within(text string, limit int) bool {
	return len(text) <= limit*utf8.UTFMax && measure(text) <= limit
}

// Abridge fits a line to a limit by leaving out its middle, since a number is as likely to end a title as to begin it.
func Abridge(line string, limit int, measure Measure) string {
	if measure.within(line, limit) {
		return line
	}
	keeping := func(characters int) string {
		return head(line, characters-characters/3) + "…" + tail(line, characters/3)
	}
	return keeping(largest(0, min(limit, utf8.RuneCountInString(line)-1), func(n int) bool { return measure(keeping(n)) <= limit }))
}

// head returns at most the first limit code points, ending neither inside what reads as one character nor inside a URL.
func head(text string, limit int) string {
	end, state := 0, -1
	for end < len(text) {
		var cluster string
		cluster, _, _, state = uniseg.FirstGraphemeClusterInString(text[end:], state)
		limit -= utf8.RuneCountInString(cluster)
		if limit < 0 {
			break
		}
		end += len(cluster)
	}
	if next, _ := utf8.DecodeRuneInString(text[end:]); end == len(text) || unicode.IsSpace(next) {
		return text[:end]
	}
	word := strings.LastIndexAny(text[:end], " \t\n") + 1
	for _, scheme := range []string{"https://", "http://"} {
		if at := strings.Index(text[word:min(end+len(scheme)-1, len(text))], scheme); at >= 0 {
			end = word + at
		}
	}
	return text[:end]
}

// tail returns at most the last limit code points, beginning with a whole character.
func tail(text string, limit int) string {
	// Boundaries are found reading forwards: start well before the cut, and before any run of flags, which pair up from its start.
	start := max(0, len(text)-(limit+64)*utf8.UTFMax)
	for start > 0 && !utf8.RuneStart(text[start]) {
		start--
	}
	rest := text[len(strings.TrimRightFunc(text[:start], func(r rune) bool { return unicode.Is(unicode.Regional_Indicator, r) })):]
	for excess, state := utf8.RuneCountInString(rest)-limit, -1; excess > 0; {
		var cluster string
		cluster, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
		excess -= utf8.RuneCountInString(cluster)
	}
	return rest
}

// largest returns a number up to high that fits and is the largest if fits is
// monotonic. It returns low, untried, if it finds none.
func largest(low, high int, fits func(int) bool) int {
	if high <= low || fits(high) {
		return max(low, high)
	}
	return low + sort.Search(high-low-1, func(i int) bool { return !fits(low + i + 1) })
}
