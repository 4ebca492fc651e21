package shopfile

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml/token"

	"notify/domain"
	"notify/domain/lazyregexp"
)

const exportHeader = `# Every %s is left out. Applying this file keeps
# the stored ones; add the key to change one.
`

var (
	plainText = lazyregexp.New(`^[\pL\d]([\pL\d _.@/+-]*[\pL\d])?$`)
	// blockText is lines that a literal block keeps exactly.
	blockText = lazyregexp.New(`^\S(.*\S)?(\n+.*\S)*\n?$`)
)

// Export writes the shop as a file that Parse reads back the same, but for its
// secrets and state. It fails for a shop that is too large for one file.
func Export(shop domain.Shop, types domain.Types) ([]byte, error) {
	var secrets []string
	for _, setting := range slices.Concat(types.Destinations, types.Sources).Settings() {
		if setting.Secret {
			secrets = append(secrets, setting.Key)
		}
	}
	text := fmt.Sprintf(exportHeader, Listed(secrets, "and")) + spellKeys(reflect.ValueOf(documentOf(shop, types)), "")
	if len(text) > MaxSize {
		return nil, domain.Fail(domain.Invalid, "shop.too_large_for_file", shop.ID, MaxSize>>20)
	}
	return []byte(text), nil
}

// Listed writes names as English does: "a, b and c".
func Listed(names []string, conjunction string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " " + conjunction + " " + names[last]
	}
	return strings.Join(names, "")
}

// spellKeys writes a spec struct. The library's encoder is not used: it lets
// no caller choose a string's quoting without misplacing the indentation.
func spellKeys(spec reflect.Value, indent string) string {
	var text strings.Builder
	for i := range spec.NumField() {
		key, options, _ := strings.Cut(spec.Type().Field(i).Tag.Get("yaml"), ",")
		value := spec.Field(i)
		if settings, ok := value.Interface().(domain.Settings); ok {
			for _, key := range slices.Sorted(maps.Keys(settings)) {
				text.WriteString(indent + key + ":" + spellValue(reflect.ValueOf(settings[key].Plain()), indent+"  "))
			}
			continue
		}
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
	case string, domain.Secret:
		return " " + spellText(value.String(), indent) + "\n"
	case bool, int:
		return fmt.Sprintf(" %v\n", typed)
	case Days:
		return spellValue(reflect.ValueOf([]string(typed)), indent)
	case []string:
		return " [" + strings.Join(each(typed, quoted), ", ") + "]\n"
	case map[string]string, map[string]domain.Secret, map[string]int:
		for _, key := range slices.Sorted(slices.Values(each(value.MapKeys(), reflect.Value.String))) {
			text.WriteString(indent + quoted(key) + ":" + spellValue(value.MapIndex(reflect.ValueOf(key)), indent+"  "))
		}
	case Message:
		text.WriteString(spellKeys(value, indent))
	default:
		if value.Len() == 0 {
			return " []\n"
		}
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
