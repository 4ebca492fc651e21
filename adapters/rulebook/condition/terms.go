package condition

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"

	"notify/adapters/rulebook/value"
	"notify/adapters/rulebook/variables"
	"notify/domain"
)

// term is a typed part of a condition. It yields nil only for a number or time of an entity
// that the event is not about. One that the source left out is an error instead.
type term struct {
	*value.Type
	eval evaluator
}

type compiler struct {
	source []rune
	schema variables.Schema
	// parts counts nodes as they are compiled: `a < b < c` shares b, so the parser's count is too low.
	parts int
	// element is the type of `#`, or nil outside a list function.
	element *value.Type
	// personal says that the current clause reads text that may be about a person.
	personal bool
}

// isNotSupplied reports whether the error is only that the source left a value out.
func isNotSupplied(err error) bool {
	code := domain.ReasonOf(err).Code
	return code == "condition.not_supplied" || code == "condition.no_element"
}

var errNoDetail = domain.Because("condition.no_detail")

// impersonal names the text variables that are safe to show in a verdict, which is stored for ever.
var impersonal = []string{"status", "previous_status", "currency", "sku", "supplier", "brand", "sales_channel",
	"event.name", "event.source", "shop.id"}

func constant(v value.Value, valueType *value.Type) term {
	return term{valueType, func(*run) (value.Value, error) { return v, nil }}
}

func (c *compiler) term(node *ast.Node) (term, error) {
	c.parts++
	if c.parts > maxParts {
		return term{}, domain.Because("condition.max_parts", maxParts)
	}
	switch n := (*node).(type) {
	case *ast.NilNode:
		return constant(nil, value.UnknownType), nil
	case *ast.BoolNode:
		return constant(value.Boolean(n.Value), value.BooleanType), nil
	case *ast.StringNode:
		return constant(value.Text(n.Value), value.TextType), nil
	case *ast.IntegerNode:
		return constant(value.Int(n.Value), value.NumberType), nil
	case *ast.FloatNode, *ast.ConstantNode:
		return c.decimal(node)
	case *ast.ArrayNode:
		return c.list(n)
	case *ast.IdentifierNode:
		return c.variable(n.Value)
	case *ast.PointerNode:
		if c.element != nil && n.Name == "" {
			return term{c.element, func(r *run) (value.Value, error) { return r.element, nil }}, nil
		}
	case *ast.ChainNode:
		return c.term(&n.Node)
	case *ast.MemberNode:
		return c.member(n)
	case *ast.UnaryNode:
		return c.unary(n)
	case *ast.BinaryNode:
		return c.binary(n)
	case *ast.ConditionalNode:
		return c.choice(n)
	case *ast.BuiltinNode:
		return c.call(n, n.Name, n.Arguments)
	case *ast.CallNode:
		if name, ok := n.Callee.(*ast.IdentifierNode); ok {
			return c.call(n, name.Value, n.Arguments)
		}
	}
	at := min((*node).Location().From, len(c.source))
	return term{}, domain.Because("condition.unsupported", at+1, string(c.source[at:]))
}

// typed compiles a node that has to be of one kind.
func (c *compiler) typed(node *ast.Node, kind value.Kind) (term, error) {
	compiled, err := c.term(node)
	if err == nil && compiled.Kind != kind {
		err = domain.Because("condition.needs_kind", *node, compiled.Kind.Phrase(), kind.Phrase())
	}
	return compiled, err
}

func (c *compiler) boolean(node *ast.Node) (evaluator, error) {
	compiled, err := c.typed(node, value.KindBoolean)
	return compiled.eval, err
}

// decimal reads a fraction again from the source, since the parser made a float
// of it, and leaves the digits in the tree so that it is quoted as it was written.
func (c *compiler) decimal(node *ast.Node) (term, error) {
	at := (*node).Location()
	digits := strings.ReplaceAll(string(c.source[at.From:at.To]), "_", "")
	number, ok := value.ParseNumber(digits)
	if !ok {
		return term{}, domain.Because("condition.plain_digits", digits)
	}
	ast.Patch(node, &ast.ConstantNode{Value: json.Number(digits)})
	return constant(number, value.NumberType), nil
}

func (c *compiler) list(node *ast.ArrayNode) (term, error) {
	if len(node.Nodes) == 0 {
		return term{}, domain.Because("condition.list_empty")
	}
	elements := make([]term, len(node.Nodes))
	for i := range elements {
		var err error
		if elements[i], err = c.term(&node.Nodes[i]); err != nil {
			return term{}, err
		}
		if kind := elements[i].Kind; !kind.Ordered() || kind != elements[0].Kind {
			return term{}, domain.Because("condition.list_mixed")
		}
	}
	return term{value.ListType(elements[0].Type), func(r *run) (value.Value, error) {
		values, err := evaluateAll(r, elements)
		if err != nil {
			return nil, err
		}
		return value.ListOf(values), r.budget.Keep(len(values) * value.ElementBytes)
	}}, nil
}

func evaluateAll(r *run, terms []term) ([]value.Value, error) {
	values := make([]value.Value, len(terms))
	for i, one := range terms {
		var err error
		if values[i], err = one.eval(r); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (c *compiler) variable(name string) (term, error) {
	variableType, err := c.schema.Lookup(name)
	if err != nil && c.element != nil && c.element.Field(name) != nil {
		err = domain.Because("variable.unknown", name, domain.Because("did_you_mean", "."+name))
	}
	return term{variableType, func(r *run) (value.Value, error) {
		found := r.scope.Get(name)
		if record, ok := found.(value.Record); ok && record.Absent() && string(r.scope.Event.Name.Kind()) == name {
			return nil, errNoDetail
		}
		return found, nil
	}}, err
}

func (c *compiler) member(node *ast.MemberNode) (term, error) {
	whole, err := c.term(&node.Node)
	if err != nil {
		return term{}, err
	}
	property, named := node.Property.(*ast.StringNode)
	if !named {
		return c.index(node, whole)
	}
	name, path := property.Value, masked(node)
	partType, err := whole.Part(strings.TrimPrefix(node.Node.String(), "#"), name)
	if err != nil {
		return term{}, err
	}
	notSupplied := domain.Because("condition.not_supplied", path)
	part := term{partType, func(r *run) (value.Value, error) {
		found, err := whole.eval(r)
		if err != nil {
			return nil, err
		}
		record, ok := found.(value.Record)
		if !ok {
			return nil, notSupplied
		}
		found = record.Get(name)
		if found == nil && !record.Absent() {
			return nil, notSupplied
		}
		return found, nil
	}}

	if partType.Kind == value.KindText && !slices.Contains(impersonal, name) && !slices.Contains(impersonal, path) {
		c.personal = true
		return part, nil
	}
	if name == "order_count" { // it tells of the buyer, not of the order
		return part, nil
	}
	return c.recorded(path, part), nil
}

func (c *compiler) index(node *ast.MemberNode, list term) (term, error) {
	if list.Kind != value.KindList {
		return term{}, domain.Because("variable.not_list", node.Node, list.Kind.Phrase())
	}
	position, err := c.typed(&node.Property, value.KindNumber)
	if err != nil {
		return term{}, err
	}
	return pair(list.Element, list, position, func(_ *run, found, at value.Value) (value.Value, error) {
		index, err := value.Whole(at)
		if err != nil {
			return nil, err
		}
		elements, _ := found.(value.List)
		if element := elements.Index(index); element != nil {
			return element, nil
		}
		return nil, domain.Because("condition.no_element")
	}), nil
}

// recorded notes a term's value for the verdict's reason. What is read once for each element of a list is not noted.
func (c *compiler) recorded(name string, inner term) term {
	if c.element != nil || inner.Kind == value.KindList || inner.Kind == value.KindRecord {
		return inner
	}
	return term{inner.Type, func(r *run) (value.Value, error) {
		found, err := inner.eval(r)
		if err != nil {
			return nil, err
		}
		if note := domain.Because(domain.ClauseValue, name, show(found, r)); !slices.ContainsFunc(r.seen, note.Equal) {
			r.seen = append(r.seen, note)
		}
		return found, nil
	}}
}

func show(v value.Value, r *run) domain.Reason {
	switch v := v.(type) {
	case value.Number:
		return domain.Verbatim(strings.TrimSpace(v.String() + " " + v.Currency))
	case value.Boolean:
		return domain.Verbatim(strconv.FormatBool(bool(v)))
	case value.Text:
		return domain.Verbatim(fmt.Sprintf("%.60q", string(v)))
	case value.Time:
		return domain.Verbatim(v.In(r.scope.Locale.Zone).Format("2006-01-02 15:04"))
	default:
		return domain.Because("condition.other_entity")
	}
}
