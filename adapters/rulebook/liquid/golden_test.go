package liquid

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"testing"
	"time"

	"notify/adapters/rulebook/value"
	"notify/adapters/rulebook/variables"
	"notify/domain"
)

// suitePath is golden_liquid.json of github.com/jg-rp/golden-liquid, which records what Shopify's Liquid does.
const suitePath = "../../../../shared/reference/vendor-files/golden-liquid.json"

type goldenCase struct {
	Name, Template, Result string
	Results, Tags          []string
	Data                   map[string]any
	Invalid                bool
}

func goldenCases(t *testing.T) []goldenCase {
	content, err := os.ReadFile(suitePath)
	if errors.Is(err, fs.ErrNotExist) {
		t.Skipf("the golden-liquid suite is not at %s", suitePath)
	}
	var suite struct{ Tests []goldenCase }
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.UseNumber()
	if err := errors.Join(err, decoder.Decode(&suite)); err != nil {
		t.Fatal(err)
	}
	return suite.Tests
}

// typed turns JSON into a value, with the type that a variable of that shape would have.
func typed(data any) (value.Value, *value.Type) {
	switch data := data.(type) {
	case string:
		return value.Text(data), value.TextType
	case bool:
		return value.Boolean(data), value.BooleanType
	case json.Number:
		number, _ := value.ParseNumber(data.String())
		return number, value.NumberType
	case []any:
		elements, shared := make([]value.Value, len(data)), value.UnknownType
		for i, element := range data {
			var own *value.Type
			if elements[i], own = typed(element); i == 0 {
				shared = own
			}
			shared = union(shared, own)
		}
		return value.ListOf(elements), value.ListType(shared)
	case map[string]any:
		record, parts := &value.Type{Kind: value.KindRecord}, []value.Value{}
		for _, name := range slices.Sorted(maps.Keys(data)) {
			part, partType := typed(data[name])
			record.Fields, parts = append(record.Fields, value.Field{Name: name, Type: partType}), append(parts, part)
		}
		return record.With(parts), record
	default:
		return nil, value.UnknownType
	}
}

// union is the type of a list's elements. Groups have the parts of all, as in an event.
func union(a, b *value.Type) *value.Type {
	if a.Kind != value.KindRecord || b.Kind != value.KindRecord {
		return merged(a, b)
	}
	return &value.Type{Kind: value.KindRecord, Fields: slices.Concat(a.Fields, b.Fields)}
}

// renderWith renders plain text. The data become the template's own variables, since an event has only fixed ones.
func renderWith(source string, data map[string]any) (string, error) {
	c, given := compiler{locals: map[string]local{}}, []value.Value{}
	for name, content := range data {
		v, t := typed(content)
		c.locals[name], given = local{t, c.slots}, append(given, v)
		c.slots++
	}
	template, mistakes := c.compile(source)
	if mistakes != nil {
		return "", mistakes[0]
	}
	return NewRun(&variables.Scope{Locale: domain.Locale{Language: domain.English, Zone: time.UTC}}).Text(&Template{
		slots: template.slots,
		body:  func(r *Run) error { copy(r.slots, given); return template.body(r) },
	})
}

// differences maps the words with which docs/rules.md lists a difference to the cases that show it.
var differences = map[string]string{
	"Blank text and an empty list count as false":      `(blank|empty|empty array|empty string) is truthy$`,
	"`nil`, `blank` and `empty` are the same":          `^blank and empty, .*(is not equal to empty|does not equal)`,
	"A number that is not there stays empty":           `coerces to zero$|^filters, (abs|at least|at most|ceil|divided by|floor|minus|modulo|plus|round|slice|times|truncate|truncatewords), undefined|^filters, sum, hashes with some missing`,
	"Division is exact":                                `^filters, divided by, (float division|integer division|issue)$`,
	"A number has no needless zeros":                   `integer value and float arg$|0\.0 is not falsy$|^filters, divided by, (render|zero divided by float)$`,
	"`case` takes only the first `when` that matches":  `^tags, case, (evaluate multiple matching blocks|mix or and comma separated when expression)$`,
	"A block that holds only space keeps it":           `blocks that contain only whitespace are not rendered$|^tags, for, blank empty loops$`,
	"A list can contain `false` and `nil`":             `^tags, if, array contains (false|nil|undefined)$`,
	"A line break that you type is always a line feed": `carriage return, newline and spaces$|^filters, [lr]strip, (left and right|left|right) padded$`,
	"A comment may hold broken tags":                   `^tags, comment, (incomplete tags|malformed tags|unclosed nested comment)`,
	"A group of values is not a list":                  `object with no properties|empty object|array of things$|unhashable items$`,
	"Lists within lists are not flattened":             `nested arrays get flattened$|^filters, sum, nested ints$|^filters, map, array containing a non object$`,
}

// misread matches the valid cases that are refused for their syntax, of which Notify's reason is true.
var misread = regexp.MustCompile(`x\? in|(assign|capture) 123|\{\{ \[|when 'bar' and|else nonsense|\{%-? (doc|#|liquid)`)

// checkRefusal holds a refusal of valid Liquid to its reason.
func checkRefusal(t *testing.T, c goldenCase, err error) {
	reason := domain.ReasonOf(err).String()
	named := func(pattern string) string {
		if match := regexp.MustCompile(pattern).FindStringSubmatch(reason); match != nil {
			return match[1]
		}
		return ""
	}
	_, given := c.Data[named("unknown variable `([^`]+)`")]
	switch {
	case errors.Is(err, value.ErrInternal), given,
		slices.Contains(knownTags, named("unknown tag `([^`]+)`")), slices.Contains(FilterNames(), named("unknown filter `([^`]+)`")),
		named(`(expected|missing|cannot be read|not closed|unterminated|not inside|too long)`) != "" && !misread.MatchString(c.Template):
		t.Errorf("%s: %q is refused for an untrue reason: %s", c.Name, c.Template, reason)
	}
}

func TestGoldenLiquid(t *testing.T) {
	cases, counts := goldenCases(t), map[string]int{}
	for _, c := range cases {
		// An unknown name is refused. Giving the suite's usual one no value tests what is absent instead.
		data := map[string]any{"nosuchthing": nil}
		maps.Copy(data, c.Data)
		got, err := renderWith(c.Template, data)
		switch {
		case c.Invalid && err != nil, !c.Invalid && err == nil && (c.Results == nil && got == c.Result || slices.Contains(c.Results, got)):
			counts["pass"]++
		case err != nil:
			counts["are refused"]++
			checkRefusal(t, c, err)
		default:
			listed := listedDifference(c.Name)
			if counts[listed]++; listed == "" {
				t.Errorf("%s: %q gives %q, want %q %q", c.Name, c.Template, got, c.Result, c.Results)
			}
		}
	}
	for difference := range differences {
		if counts[difference] == 0 {
			t.Errorf("no case shows that %q", difference)
		}
	}
	t.Logf("of %d cases: %v", len(cases), counts)
}

func listedDifference(name string) string {
	for _, difference := range slices.Sorted(maps.Keys(differences)) {
		if regexp.MustCompile(differences[difference]).MatchString(name) {
			return difference
		}
	}
	return ""
}

func TestTheManualListsEveryDifference(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/rules.md")
	if err != nil {
		t.Fatal(err)
	}
	for difference := range differences {
		if !bytes.Contains(manual, []byte(difference)) {
			t.Errorf("docs/rules.md does not say %q", difference)
		}
	}
}
