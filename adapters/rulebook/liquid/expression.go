package liquid

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"notify/adapters/rulebook/value"
	"notify/domain"
	"notify/domain/lazyregexp"
)

type evaluator func(*Run) (value.Value, error)

// expression is a typed value in a tag.
type expression struct {
	*value.Type
	eval evaluator
	// literal is its value, if that is written in the template.
	literal value.Value
}

func constant(v value.Value, valueType *value.Type) expression {
	return expression{Type: valueType, literal: v, eval: func(*Run) (value.Value, error) { return v, nil }}
}

var (
	word      = lazyregexp.New(`"(?:[^"\\]|\\.)*"|'[^']*'|-?\d+(?:\.\d+)?|[\pL_][\pL\d_-]*|\.\.|[=!<>]=|<>|\S`)
	unescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\n`, "\n", `\t`, "\t")
	// noValue is nil, and stands for Liquid's blank and empty as well.
	noValue = &value.Type{Kind: value.KindUnknown}
)

// reader compiles the words of one tag.
type reader struct {
	*compiler
	words []string
	next  int
}

func (c *compiler) read(args string) *reader {
	return &reader{compiler: c, words: word.FindAllString(args, -1)}
}

func (p *reader) peek() string {
	if p.next == len(p.words) {
		return ""
	}
	return p.words[p.next]
}

func (p *reader) accept(wanted string) bool {
	if p.peek() != wanted {
		return false
	}
	p.next++
	return true
}

func (p *reader) unexpected(wanted domain.Reason) error {
	if p.peek() == "" {
		return domain.Because("liquid.missing", wanted)
	}
	return domain.Because("liquid.expected", wanted, p.peek())
}

func (p *reader) expect(wanted string) error {
	if p.accept(wanted) {
		return nil
	}
	return p.unexpected(domain.Because("liquid.word", wanted))
}

func (p *reader) end() error {
	if p.peek() == "" {
		return nil
	}
	return p.unexpected(domain.Because("liquid.tag_end"))
}

func (p *reader) name() (string, error) {
	name := p.peek()
	if first, _ := utf8.DecodeRuneInString(name); !unicode.IsLetter(first) && first != '_' {
		return "", p.unexpected(domain.Because("liquid.a_name"))
	}
	p.next++
	return name, nil
}

// since quotes what has been read from a position on.
func (p *reader) since(start int) string { return strings.Join(p.words[start:p.next], "") }

// operand is a literal, a range, a bracketed condition, or a variable with its parts.
func (p *reader) operand() (expression, error) {
	start := p.next
	operand, err := p.primary()
	for err == nil && (p.peek() == "." || p.peek() == "[") {
		path := p.since(start)
		if p.accept("[") {
			operand, err = p.index(operand, path)
			continue
		}
		p.next++
		var name string
		if name, err = p.name(); err == nil {
			operand, err = property(operand, path, name)
		}
	}
	return operand, err
}

func (p *reader) primary() (expression, error) {
	found := p.peek()
	if number, ok := value.ParseNumber(found); ok {
		p.next++
		return constant(number, value.NumberType), nil
	}
	switch {
	case len(found) > 1 && (found[0] == '"' || found[0] == '\''):
		p.next++
		text := found[1 : len(found)-1]
		if found[0] == '"' {
			text = unescaper.Replace(text)
		}
		return constant(value.Text(text), value.TextType), nil
	case p.accept("true"), p.accept("false"):
		return constant(value.Boolean(found == "true"), value.BooleanType), nil
	case p.accept("nil"), p.accept("null"):
		return constant(nil, noValue), nil
	case p.accept("blank"), p.accept("empty"):
		return constant(value.Text(""), noValue), nil
	case found != "" && strings.ContainsAny(found[:1], "0123456789"), strings.ContainsAny(found, "„“”‚‘’"):
		return expression{}, domain.Because("liquid.odd_sign")
	case p.accept("("):
		return p.bracketed()
	}
	name, err := p.name()
	if err != nil {
		return expression{}, p.unexpected(domain.Because("liquid.a_value"))
	}
	if _, own := p.locals[name]; !own && (name == "allow_false" || name == "continue") {
		return expression{}, domain.Because("liquid.no_option", name)
	}
	if own, ok := p.locals[name]; ok {
		return expression{Type: own.Type, eval: func(r *Run) (value.Value, error) { return r.slots[own.slot], nil }}, nil
	}
	variableType, err := p.schema.Lookup(name, slices.Sorted(maps.Keys(p.locals))...)
	return expression{Type: variableType, eval: func(r *Run) (value.Value, error) { return r.scope.Get(name), nil }}, err
}

func (p *reader) bracketed() (expression, error) {
	inner, err := p.condition()
	if err != nil {
		return expression{}, err
	}
	if p.accept("..") {
		last, err := p.operand()
		if err != nil {
			return expression{}, err
		}
		inner = pair(value.ListType(value.NumberType), inner, last, numberRange)
	}
	return inner, p.expect(")")
}

func numberRange(_ *Run, from, to value.Value) (value.Value, error) {
	if from == nil || to == nil {
		return value.List{}, nil
	}
	first, err := value.Whole(from)
	if err != nil {
		return nil, err
	}
	last, err := value.Whole(to)
	return value.List{Len: max(0, last-first+1), At: func(index int) value.Value { return value.Int(first + index) }}, err
}

func pair(result *value.Type, left, right expression, apply func(r *Run, a, b value.Value) (value.Value, error)) expression {
	return expression{Type: result, eval: value.Both(left.eval, right.eval, func(r *Run, a, b value.Value) (value.Value, error) {
		return apply(r, uncaptured(a), uncaptured(b))
	})}
}

func (p *reader) index(list expression, path string) (expression, error) {
	position, err := p.operand()
	if err != nil {
		return expression{}, err
	}
	if err := p.expect("]"); err != nil {
		return expression{}, err
	}
	if name, ok := position.literal.(value.Text); ok {
		return property(list, path, string(name))
	}
	if !fits(list.Type, value.KindList) || !fits(position.Type, value.KindNumber) {
		return expression{}, domain.Because("liquid.index", path)
	}
	return pair(elementOf(list.Type), list, position, func(_ *Run, found, at value.Value) (value.Value, error) {
		index, err := value.Whole(at)
		elements, _ := found.(value.List)
		return elements.Index(index), err
	}), nil
}

// fits reports whether a value of the type may be of the kind.
func fits(t *value.Type, kind value.Kind) bool { return t.Kind == kind || t.Kind == value.KindUnknown }

func elementOf(list *value.Type) *value.Type {
	if list.Element == nil {
		return value.UnknownType
	}
	return list.Element
}

func propertyType(of *value.Type, path, name string) (*value.Type, error) {
	switch {
	case of.Kind == value.KindUnknown:
		return value.UnknownType, nil
	case name == "size" && (of.Kind == value.KindList || of.Kind == value.KindText):
		return value.NumberType, nil
	case of.Kind == value.KindList && (name == "first" || name == "last"):
		return of.Element, nil
	default:
		return of.Part(path, name)
	}
}

func property(of expression, path, name string) (expression, error) {
	partType, err := propertyType(of.Type, path, name)
	return expression{Type: partType, eval: func(r *Run) (value.Value, error) {
		found, err := of.eval(r)
		if err != nil {
			return nil, err
		}
		return r.property(found, name)
	}}, err
}

func (r *Run) property(of value.Value, name string) (value.Value, error) {
	switch of := uncaptured(of).(type) {
	case nil:
		if name == "size" {
			return value.Int(0), nil
		}
	case value.Record:
		part := of.Get(name)
		if text, ok := part.(value.Text); ok && len(text) > maxValue {
			return value.Text(strings.ToValidUTF8(string(text[:maxValue]), "") + "…"), r.budget.Scan(maxValue)
		}
		return part, nil
	case value.Text:
		if name == "size" {
			return value.Int(utf8.RuneCountInString(string(of))), r.budget.Scan(len(of))
		}
	case value.List:
		switch name {
		case "size":
			return value.Int(of.Len), nil
		case "first":
			return of.Index(0), nil
		case "last":
			return of.Index(-1), nil
		}
	}
	return nil, nil
}
