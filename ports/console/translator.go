package console

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"notify/domain"
	"notify/templates/words"
)

// translator is the console in one language.
type translator struct {
	Language  domain.Language
	catalogue *words.Language
}

// translators name the languages. A page is worded by its console's own, which know the brand.
var translators = translatorsOf(domain.Brand{})

func translatorsOf(brand domain.Brand) map[domain.Language]*translator {
	all := map[domain.Language]*translator{}
	for _, language := range domain.Languages() {
		all[language] = &translator{language, brand.Words(language)}
	}
	return all
}

// t words an entry of the catalogue.
func (tr *translator) t(code string, args ...any) string { return tr.catalogue.Text(code, args...) }

// or words a code that comes from data, and so may have no entry.
func (tr *translator) or(code, otherwise string) string { return tr.catalogue.Or(code, otherwise) }

func (tr *translator) number(n int) string { return tr.t("number", n) }

// numbered returns the texts of code.1, code.2 and so on.
func (tr *translator) numbered(code string) (texts []string) {
	for i := 1; words.Has(code + "." + strconv.Itoa(i)); i++ {
		texts = append(texts, tr.t(code+"."+strconv.Itoa(i)))
	}
	return texts
}

// reason words a reason as a sentence. One without a code is English, and is still shown, since it is the only clue.
func (tr *translator) reason(reason domain.Reason) string {
	if reason.Code == "" && reason.Text != "" {
		return tr.t("untranslated", sentence(reason.Text))
	}
	return sentence(reason.Worded(tr.catalogue))
}

func sentence(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	text = string(unicode.ToUpper(first)) + text[size:]
	if !strings.ContainsAny(text[len(text)-1:], ".?!") {
		text += "."
	}
	return text
}
