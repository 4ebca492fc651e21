package liquid

import (
	"cmp"
	"reflect"
	"strings"

	standard "github.com/osteele/liquid/filters"
	"github.com/osteele/liquid/values"

	"notify/adapters/rulebook/value"
	"notify/domain"
	"notify/domain/lazyregexp"
)

// library holds the library's own filters by name.
type library map[string]reflect.Value

// AddFilter takes a filter from the library.
func (l library) AddFilter(name string, function any) { l[name] = reflect.ValueOf(function) }

func textFilters() map[string]filter {
	const text, number = value.KindText, value.KindNumber
	from := library{}
	standard.AddStandardFilters(from)

	all := map[string]filter{}
	borrow := func(names string, optional int, args ...value.Kind) {
		for name := range strings.FieldsSeq(names) {
			all[name] = filter{input: text, args: args, optional: optional, result: yields(value.TextType), apply: from.call(name)}
		}
	}
	borrow("upcase downcase capitalize strip_newlines lstrip rstrip url_encode", 0)
	borrow("remove remove_first remove_last", 0, text)
	borrow("replace replace_first replace_last", 0, text, text)
	borrow("truncate truncatewords", 2, number, text)
	borrow("slice", 1, number, number)

	all["split"] = filter{input: text, args: []value.Kind{text}, result: yields(value.ListType(value.TextType)), apply: from.call("split")}
	all["strip_html"] = filter{input: text, result: yields(value.TextType), apply: stripHTML}
	// These three keep the owner's Markdown in captured text.
	all["strip"] = filter{input: text, result: yields(value.TextType), apply: strip}
	all["append"] = filter{input: text, args: []value.Kind{text}, result: yields(value.TextType),
		apply: func(r *Run, input value.Value, args []value.Value) (value.Value, error) {
			return r.concat(input, args[0])
		}}
	all["prepend"] = filter{input: text, args: []value.Kind{text}, result: yields(value.TextType),
		apply: func(r *Run, input value.Value, args []value.Value) (value.Value, error) {
			return r.concat(args[0], input)
		}}
	return all
}

// borrowedSteps is what a call through the library's reflection costs.
const borrowedSteps = 12

// call runs a library filter, having first charged the budget for a result that could be far larger than the input.
func (l library) call(name string) application {
	function := l[name]
	return func(r *Run, input value.Value, args []value.Value) (value.Value, error) {
		text := asText(input)
		if err := cmp.Or(r.budget.Step(borrowedSteps), r.budget.Keep(len(text)+growth(name, text, args))); err != nil {
			return nil, err
		}
		plain := []any{text}
		for i, arg := range args {
			if arg.Kind() == value.KindText {
				plain = append(plain, asText(arg))
				continue
			}
			count, err := value.Whole(arg)
			if err != nil {
				return nil, err
			}
			if name == "slice" && i == 1 { // the library panics on a negative length
				count = max(count, 0)
			}
			plain = append(plain, count)
		}

		result, err := values.Call(function, plain)
		if err != nil { // its message may quote the shop's data
			return nil, domain.Because("filter.failed", name)
		}
		if pieces, ok := result.([]string); ok {
			return value.List{Len: len(pieces), At: func(index int) value.Value { return value.Text(pieces[index]) }}, nil
		}
		changed, _ := result.(string)
		return value.Text(changed), r.budget.Keep(max(0, len(changed)-len(text)))
	}
}

func growth(name, text string, args []value.Value) int {
	switch name {
	case "replace":
		return strings.Count(text, asText(args[0])) * len(asText(args[1]))
	case "split":
		if asText(args[0]) == " " { // splits at any white space
			return len(text) / 2 * value.ElementBytes
		}
		return strings.Count(text, asText(args[0])) * value.ElementBytes
	default:
		return 0
	}
}

// htmlParts are removed one after another, since a single pattern with alternatives could take quadratic time.
var htmlParts = []*lazyregexp.Regexp{
	lazyregexp.New(`(?is)<script.*?</script>`), lazyregexp.New(`(?s)<!--.*?-->`),
	lazyregexp.New(`(?is)<style.*?</style>`), lazyregexp.New(`<[^>]*>`),
}

func stripHTML(r *Run, input value.Value, _ []value.Value) (value.Value, error) {
	text := asText(input)
	for _, part := range htmlParts {
		if err := cmp.Or(r.budget.Step(1), r.budget.Keep(len(text))); err != nil {
			return nil, err
		}
		text = part.ReplaceAllLiteralString(text, "")
	}
	return value.Text(text), nil
}

func strip(r *Run, input value.Value, _ []value.Value) (value.Value, error) {
	if block, ok := input.(captured); ok {
		return captured{strings.TrimSpace(block.plain), strings.TrimSpace(block.markdown)}, r.budget.Scan(len(block.plain))
	}
	return value.Text(strings.TrimSpace(asText(input))), r.budget.Scan(len(asText(input)))
}

func (r *Run) concat(first, second value.Value) (value.Value, error) {
	if len(asText(first))+len(asText(second)) > maxOutput {
		return nil, errOutput
	}
	plain := asText(first) + asText(second)
	_, firstCaptured := first.(captured)
	_, secondCaptured := second.(captured)
	if !firstCaptured && !secondCaptured {
		return r.made(plain, nil)
	}
	markdown := asMarkdown(first) + asMarkdown(second)
	return captured{plain, markdown}, r.budget.Keep(len(plain) + len(markdown))
}

func asMarkdown(v value.Value) string {
	if block, ok := v.(captured); ok {
		return block.markdown
	}
	return domain.EscapeMarkdown(asText(v))
}
