package liquid

import (
	"slices"
	"strings"

	"notify/adapters/rulebook/value"
	"notify/domain"
)

var comparisons = []string{"==", "!=", "<>", "<", "<=", ">", ">=", "contains"}

// condition is comparisons joined by `and` and `or`, which Liquid groups from the right.
func (p *reader) condition() (expression, error) {
	left, err := p.comparison()
	if err != nil {
		return expression{}, err
	}
	if p.peek() == "&" || p.peek() == "=" {
		return expression{}, domain.Because("liquid.compare")
	}
	either := p.accept("or")
	if !either && !p.accept("and") {
		return left, nil
	}
	right, err := p.condition()
	return connect(left, either, right), err
}

// connect is `or` if either side will do, and otherwise `and`.
func connect(left expression, either bool, right expression) expression {
	return expression{Type: value.BooleanType, eval: func(r *Run) (value.Value, error) {
		holds, err := r.holds(left)
		if err == nil && holds != either {
			holds, err = r.holds(right)
		}
		return value.Boolean(holds), err
	}}
}

func (r *Run) holds(test expression) (bool, error) {
	found, err := test.eval(r)
	if err != nil {
		return false, err
	}
	blank, err := r.blank(found)
	return !blank, err
}

func (p *reader) comparison() (expression, error) {
	left, err := p.filtered()
	operator := p.peek()
	if err != nil || !slices.Contains(comparisons, operator) {
		return left, err
	}
	p.next++
	right, err := p.operand()
	if err != nil {
		return expression{}, err
	}
	return compare(left, strings.Replace(operator, "<>", "!=", 1), right)
}

func compare(left expression, operator string, right expression) (expression, error) {
	equality := operator == "==" || operator == "!="
	if equality && left.Type == noValue {
		left, right = right, left
	}
	if equality && right.Type == noValue {
		return expression{Type: value.BooleanType, eval: func(r *Run) (value.Value, error) {
			holds, err := r.holds(left)
			return value.Boolean(holds == (operator == "!=")), err
		}}, nil
	}
	if !canCompare(left.Type, operator, right.Type) {
		return expression{}, domain.Because("liquid.mismatch", operator, left.Kind.Phrase(), right.Kind.Phrase())
	}
	return pair(value.BooleanType, left, right, func(r *Run, a, b value.Value) (value.Value, error) {
		if operator == "contains" {
			holds, err := value.Contains(a, b, &r.budget)
			return value.Boolean(holds), err
		}
		holds, err := value.Holds(a, operator, b, &r.budget)
		return value.Boolean(holds), err
	}), nil
}

func canCompare(left *value.Type, operator string, right *value.Type) bool {
	switch {
	case left.Kind == value.KindUnknown || right.Kind == value.KindUnknown:
		return true
	case operator == "contains" && left.Kind == value.KindList:
		return canCompare(left.Element, "==", right)
	case operator == "contains":
		return left.Kind == value.KindText && right.Kind == value.KindText
	case left.Kind == value.KindBoolean:
		return right.Kind == value.KindBoolean && (operator == "==" || operator == "!=")
	default:
		return left.Kind == right.Kind && left.Kind.Ordered()
	}
}
