package condition

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"strings"

	"github.com/expr-lang/expr/ast"

	"notify/adapters/rulebook/value"
	"notify/domain"
)

// The size of a pattern after `matches`, as written and as compiled.
const (
	maxPatternBytes        = 200
	maxPatternInstructions = 500
)

// pair makes a term of two others, which both have to have a value.
func pair(result *value.Type, left, right term, apply func(r *run, a, b value.Value) (value.Value, error)) term {
	return term{result, value.Both(left.eval, right.eval, apply)}
}

func test(left, right term, holds func(a, b value.Value, budget *value.Budget) (bool, error)) term {
	return pair(value.BooleanType, left, right, func(r *run, a, b value.Value) (value.Value, error) {
		result, err := holds(a, b, &r.budget)
		return value.Boolean(result), err
	})
}

func (c *compiler) unary(node *ast.UnaryNode) (term, error) {
	if isNegation(node.Operator) {
		operand, err := c.boolean(&node.Node)
		return term{value.BooleanType, negate(operand)}, err
	}
	operand, err := c.typed(&node.Node, value.KindNumber)
	return arithmetic(constant(value.Int(0), value.NumberType), node.Operator, operand), err
}

func (c *compiler) binary(node *ast.BinaryNode) (term, error) {
	if isConnective(node.Operator) {
		eval, err := connect(node, c.boolean)
		return term{value.BooleanType, eval}, err
	}
	spellCurrencies(node)
	left, err := c.term(&node.Left)
	if err != nil {
		return term{}, err
	}
	right, err := c.term(&node.Right)
	if err != nil {
		return term{}, err
	}
	both := func(kind value.Kind) bool { return left.Kind == kind && right.Kind == kind }

	switch operator := node.Operator; operator {
	case "==", "!=", "<", "<=", ">", ">=":
		if compared, ok := comparison(left, operator, right); ok {
			return compared, nil
		}
	case "+", "-", "*", "/", "%":
		if both(value.KindNumber) {
			return arithmetic(left, operator, right), nil
		}
	case "in":
		if holdsKind(right, left.Kind) {
			return test(right, left, value.Contains), nil
		}
	case "contains":
		if both(value.KindText) || holdsKind(left, right.Kind) {
			return test(left, right, value.Contains), nil
		}
	case "startsWith", "endsWith":
		if both(value.KindText) {
			return affix(left, operator, right), nil
		}
	case "matches":
		if both(value.KindText) {
			return matches(left, node.Right)
		}
	case "??":
		if both(value.KindNumber) || both(value.KindText) || both(value.KindTime) {
			return orElse(left, right), nil
		}
	case "..":
		return term{}, domain.Because("condition.range")
	default:
		return term{}, domain.Because("condition.unsupported_operator", operator)
	}
	return term{}, mismatch(node, left.Kind, right.Kind)
}

func holdsKind(list term, kind value.Kind) bool {
	return list.Kind == value.KindList && list.Element.Kind == kind && kind.Ordered()
}

func mismatch(node *ast.BinaryNode, left, right value.Kind) error {
	var hint domain.Reason
	switch {
	case left == value.KindText && right == value.KindNumber:
		hint = domain.Because("condition.hint_quote")
	case left == value.KindNumber && right == value.KindText:
		hint = domain.Because("condition.hint_unquote")
	case left == value.KindText && right == value.KindText && node.Operator == "in":
		hint = domain.Because("condition.hint_contains")
	}
	return domain.Because("condition.mismatch", node, node.Operator, left.Phrase(), right.Phrase(), hint)
}

func comparison(left term, operator string, right term) (term, bool) {
	equality := operator == "==" || operator == "!="
	switch {
	case equality && right.Kind == value.KindUnknown && left.Kind.Ordered():
		left = orElse(left, right)
	case equality && left.Kind == value.KindUnknown && right.Kind.Ordered():
		right = orElse(right, left)
	case left.Kind != right.Kind:
		return term{}, false
	case left.Kind == value.KindNumber, left.Kind == value.KindTime:
	case equality && (left.Kind == value.KindText || left.Kind == value.KindBoolean):
	default:
		return term{}, false
	}
	return test(left, right, func(a, b value.Value, budget *value.Budget) (bool, error) {
		return value.Holds(a, operator, b, budget)
	}), true
}

// orElse stands in for what was not supplied. A missing detail stays an error.
func orElse(first, second term) term {
	return term{first.Type, func(r *run) (value.Value, error) {
		found, err := first.eval(r)
		if isNotSupplied(err) || err == nil && (found == nil || found == value.Text("")) {
			return second.eval(r)
		}
		return found, err
	}}
}

func arithmetic(left term, operator string, right term) term {
	return pair(value.NumberType, left, right, func(r *run, a, b value.Value) (value.Value, error) {
		first, hasFirst := a.(value.Number)
		second, hasSecond := b.(value.Number)
		if !hasFirst || !hasSecond {
			return nil, nil
		}
		return value.Calculate(first, operator, second, &r.budget)
	})
}

func text(v value.Value) string {
	found, _ := v.(value.Text)
	return string(found)
}

func affix(left term, operator string, right term) term {
	has := strings.HasPrefix
	if operator == "endsWith" {
		has = strings.HasSuffix
	}
	return test(left, right, func(a, b value.Value, budget *value.Budget) (bool, error) {
		return has(text(a), text(b)), budget.Scan(len(text(b)))
	})
}

func matches(subject term, node ast.Node) (term, error) {
	literal, ok := node.(*ast.StringNode)
	if !ok || len(literal.Value) > maxPatternBytes {
		return term{}, domain.Because("condition.pattern", maxPatternBytes)
	}
	parsed, err := syntax.Parse(literal.Value, syntax.Perl)
	if invalid, ok := errors.AsType[*syntax.Error](err); ok {
		return term{}, domain.Because("condition.pattern_invalid", invalid.Code, invalid.Expr)
	} else if err != nil {
		return term{}, err
	}
	program, err := syntax.Compile(parsed.Simplify())
	if err != nil || len(program.Inst) > maxPatternInstructions {
		return term{}, domain.Because("condition.pattern_repeats", literal)
	}
	pattern, err := regexp.Compile(literal.Value)
	size := len(program.Inst)
	return term{value.BooleanType, func(r *run) (value.Value, error) {
		found, err := subject.eval(r)
		if err != nil {
			return nil, err
		}
		// Matching may visit every instruction for every byte, so it is paid for first.
		if err := r.budget.Scan(len(text(found)) * size); err != nil {
			return nil, err
		}
		return value.Boolean(pattern.MatchString(text(found))), nil
	}}, err
}

// choice is `test ? a : b`.
func (c *compiler) choice(node *ast.ConditionalNode) (term, error) {
	holds, err := c.boolean(&node.Cond)
	if err != nil {
		return term{}, err
	}
	then, err := c.term(&node.Exp1)
	if err != nil {
		return term{}, err
	}
	if !then.Kind.Ordered() && then.Kind != value.KindBoolean {
		return term{}, domain.Because("condition.choice_kind", node.Exp1, then.Kind.Phrase())
	}
	otherwise, err := c.typed(&node.Exp2, then.Kind)
	return term{then.Type, func(r *run) (value.Value, error) {
		switch chosen, err := holds(r); {
		case err != nil:
			return nil, err
		case chosen == value.Boolean(true):
			return then.eval(r)
		default:
			return otherwise.eval(r)
		}
	}}, err
}
