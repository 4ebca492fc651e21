package shopfile

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml/token"

	"notify/domain"
)

const exportHeader = `# Every url, secret and private_token is left out. Applying this file keeps
# the stored ones; add the key to change one.
`

var (
	plainText = regexp.MustCompile(`^[\pL\d]([\pL\d _.@/+-]*[\pL\d])?$`)
	// blockText is lines that a literal block keeps exactly.
	blockText = regexp.MustCompile(`^\S(.*\S)?(\n+.*\S)*\n?$`)
)

// Export writes the shop as a file that Parse reads back the same, but for its
// secrets and state. It fails for a shop that is too large for one file.
func Export(shop domain.Shop) ([]byte, error) {
	text := exportHeader + spellKeys(reflect.ValueOf(documentOf(shop)), "")
	if len(text) > MaxSize {
		return nil, domain.Errorf(domain.Invalid, "shop %s does not fit a shop file, whose limit is %d MiB; shorten or remove some rules", shop.ID, MaxSize>>20)
	}
	return []byte(text), nil
}

// spellKeys writes a spec struct. The library's encoder is not used: it lets
// no caller choose a string's quoting without misplacing the indentation.
func spellKeys(spec reflect.Value, indent string) string {
	var text strings.Builder
	for i := range spec.NumField() {
		key, options, _ := strings.Cut(spec.Type().Field(i).Tag.Get("yaml"), ",")
		value := spec.Field(i)
		collection := value.Kind() == reflect.Slice || value.Kind() == reflect.Map
		if options == "omitempty" && (value.IsZero() || collection && value.Len() == 0) {
			continue
		}
		spelt := spellValue(reflect.Indirect(value), indent+"  ")
		if indent == "" && strings.HasPrefix(spelt, "\n") {
			text.WriteString("\n")
		}
		text.WriteString(indent + key + ":" + spelt)
	}
	return text.String()
}

// spellValue writes all that follows a key's colon.
func spellValue(value reflect.Value, indent string) string {
	var text strings.Builder
	switch typed := value.Interface().(type) {
	case string:
		return " " + spellText(typed, indent) + "\n"
	case bool:
		return fmt.Sprintf(" %t\n", typed)
	case []string:
		return " [" + strings.Join(each(typed, quoted), ", ") + "]\n"
	case map[string]string:
		for _, key := range slices.Sorted(maps.Keys(typed)) {
			text.WriteString(indent + quoted(key) + ": " + quoted(typed[key]) + "\n")
		}
	case map[string]int:
		for _, key := range slices.Sorted(maps.Keys(typed)) {
			fmt.Fprintf(&text, "%s%s: %d\n", indent, quoted(key), typed[key])
		}
	case Message:
		text.WriteString(spellKeys(value, indent))
	default:
		for _, item := range value.Seq2() {
			text.WriteString(indent + "- " + strings.TrimLeft(spellKeys(item, indent+"  "), " "))
		}
	}
	return "\n" + text.String()
}

func spellText(text, indent string) string {
	if !strings.Contains(text, "\n") || !blockText.MatchString(text) || !printable(strings.ReplaceAll(text, "\n", "")) {
		return quoted(text)
	}
	block := []string{token.LiteralBlockHeader(text)}
	for line := range strings.Lines(text) {
		block = append(block, strings.TrimRight(indent+line, " \n"))
	}
	return strings.Join(block, "\n")
}

// quoted writes text on one line, with as few quotes and escapes as keep it exact.
func quoted(text string) string {
	switch {
	case plainText.MatchString(text) && !token.IsNeedQuoted(text):
		return text
	case printable(text) && strings.ContainsAny(text, `"\`) && !strings.Contains(text, "'"):
		return "'" + text + "'"
	default:
		return strconv.Quote(text)
	}
}

func printable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) })
}
