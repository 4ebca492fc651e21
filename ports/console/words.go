package console

import (
	"fmt"
	"io/fs"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"notify/domain"
	shared "notify/templates/words"
)

// words is the console in one language.
type words struct {
	Language domain.Language
	tag      language.Tag
	texts    map[string]string
}

// catalogue reads the files in words/. A line is "key | Czech | Slovak | English". {0} is the
// first argument, and ~ parts the forms for one, for two to four and for more (in English, one and more).
var catalogue = sync.OnceValue(func() map[domain.Language]*words {
	all := map[domain.Language]*words{}
	for _, code := range domain.Languages() {
		all[code] = &words{Language: code, tag: language.Make(string(code)), texts: map[string]string{}}
	}
	for _, line := range wordLines() {
		for i, code := range domain.Languages() {
			all[code].texts[line[0]] = line[i+1]
		}
	}
	return all
})

func wordLines() (lines [][]string) {
	names, _ := fs.Glob(files, "words/*.txt") // they are compiled in
	for _, name := range names {
		content, _ := files.ReadFile(name)
		for line := range strings.Lines(string(content)) {
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
				lines = append(lines, strings.Split(line, " | "))
			}
		}
	}
	return lines
}

var placeholder = regexp.MustCompile(`\{\d\}`)

func fill(text string, args []any) string {
	if len(args) == 0 {
		return text
	}
	return placeholder.ReplaceAllStringFunc(text, func(place string) string {
		if i := int(place[1] - '0'); i < len(args) {
			return fmt.Sprint(args[i])
		}
		return place
	})
}

func (w *words) has(key string) bool { return w.or(key, "") != "" }

// t translates. A missing key shows, so that tests find it.
func (w *words) t(key string, args ...any) string { return fill(w.or(key, "⟦"+key+"⟧"), args) }

// or translates a key that comes from data, and so may have no words.
func (w *words) or(key, otherwise string) string {
	if text := w.texts[key]; text != "" {
		return text
	}
	return shared.In(w.Language).Or(key, otherwise)
}

// count translates with n as {0}, in the form that n calls for.
func (w *words) count(key string, n int, args ...any) string {
	forms := strings.Split(w.t(key), " ~ ")
	form := len(forms) - 1
	switch plural.Cardinal.MatchPlural(w.tag, n, 0, 0, 0, 0) {
	case plural.One:
		form = 0
	case plural.Few:
		form = min(1, form)
	}
	return fill(forms[form], append([]any{w.number(n)}, args...))
}

func (w *words) number(n int) string { return message.NewPrinter(w.tag).Sprint(n) }

// numbered returns the texts of key.1, key.2 and so on.
func (w *words) numbered(key string) (texts []string) {
	for i := 1; w.has(key + "." + strconv.Itoa(i)); i++ {
		texts = append(texts, w.t(key+"."+strconv.Itoa(i)))
	}
	return texts
}

type reportPattern struct {
	key     string
	english *regexp.Regexp
	// places has the number of each placeholder, in the English order.
	places []string
}

// reportPatterns recognise what use cases and adapters say in English: the English of each report.* key is its pattern.
var reportPatterns = sync.OnceValue(func() (patterns []reportPattern) {
	for _, line := range wordLines() {
		if english := line[len(line)-1]; strings.HasPrefix(line[0], "report.") {
			literals := placeholder.Split(english, -1)
			for i := range literals {
				literals[i] = regexp.QuoteMeta(literals[i])
			}
			patterns = append(patterns, reportPattern{
				key: line[0], english: regexp.MustCompile(`(?s)^` + strings.Join(literals, "(.*?)") + `$`), places: placeholder.FindAllString(english, -1),
			})
		}
	}
	return patterns
})

// translated puts an English report into the language, if it is one that the console knows.
func (w *words) translated(english string) (string, bool) {
	const longest = 2000
	if w.Language == domain.English || len(english) > longest {
		return english, w.Language == domain.English
	}
	for _, pattern := range reportPatterns() {
		if match := pattern.english.FindStringSubmatch(english); match != nil {
			args := make([]any, 10)
			for i, place := range pattern.places {
				args[place[1]-'0'], _ = w.translated(match[i+1])
			}
			return w.t(pattern.key, args...), true
		}
	}
	return english, false
}

// report words a mistake or a remark as a sentence. One that has no translation is still shown, since it is the only clue.
func (w *words) report(english string) string {
	if english == "" {
		return ""
	}
	text, known := w.translated(english)
	if !known {
		return w.t("untranslated", sentence(english))
	}
	return sentence(text)
}

// reason words a reason as a sentence.
func (w *words) reason(reason domain.Reason) string {
	if reason.Code == "" {
		return w.report(reason.Text)
	}
	return sentence(reason.In(w.Language))
}

func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	text = string(unicode.ToUpper(first)) + text[size:]
	if !strings.ContainsAny(text[len(text)-1:], ".?!") {
		text += "."
	}
	return text
}
