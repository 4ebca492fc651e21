package condition

import (
	"github.com/expr-lang/expr/ast"

	"notify/adapters/rulebook/value"
	"notify/domain"
)

// listFunctions take a list and something to work out for each of its elements.
var listFunctions = []string{"any", "all", "none", "one", "count", "filter", "map", "sum"}

// walk is a list with the term to evaluate for each element.
type walk struct {
	list, each term
	steps      int
}

func (c *compiler) overList(name string, args []ast.Node) (term, error) {
	if len(args) == 0 {
		return term{}, domain.Because("condition.needs_list", name)
	}
	list, err := c.typed(&args[0], value.KindList)
	if err != nil {
		return term{}, err
	}
	var body ast.Node = &ast.PointerNode{}
	each := &body
	if predicate, ok := args[len(args)-1].(*ast.PredicateNode); ok {
		each = &predicate.Node
	}

	outer, before := c.element, c.parts
	c.element = list.Element
	w := walk{list: list}
	switch name {
	case "map":
		w.each, err = c.term(each)
	case "sum":
		w.each, err = c.typed(each, value.KindNumber)
	default:
		w.each, err = c.typed(each, value.KindBoolean)
	}
	c.element, w.steps = outer, c.parts-before
	if err != nil {
		return term{}, err
	}

	switch name {
	case "any":
		return term{value.BooleanType, w.finds(true)}, nil
	case "all":
		return term{value.BooleanType, negate(w.finds(false))}, nil
	case "none":
		return term{value.BooleanType, negate(w.finds(true))}, nil
	case "one":
		return test(term{value.NumberType, w.count}, constant(value.Int(1), value.NumberType), value.Equal), nil
	case "count":
		return term{value.NumberType, w.count}, nil
	case "sum":
		return term{value.NumberType, w.sum}, nil
	case "filter":
		return term{list.Type, w.collect(func(element, result value.Value) (value.Value, bool) {
			return element, result == value.Boolean(true)
		})}, nil
	default:
		return term{value.ListType(w.each.Type), w.collect(func(_, result value.Value) (value.Value, bool) {
			return result, true
		})}, nil
	}
}

// visit calls see with each element and its result until see is done. An element that
// cannot be evaluated is skipped; its error is returned only if see never finishes early.
func (w walk) visit(r *run, see func(element, result value.Value) (done bool, err error)) error {
	found, err := w.list.eval(r)
	if err != nil {
		return err
	}
	list, _ := found.(value.List)
	defer func(outer value.Value) { r.element = outer }(r.element)

	var skipped error
	for i := range list.Len {
		if err := r.budget.Step(w.steps); err != nil {
			return err
		}
		r.element = list.At(i)
		result, err := w.each.eval(r)
		if err != nil {
			skipped = err
			continue
		}
		if done, err := see(r.element, result); done || err != nil {
			return err
		}
	}
	return skipped
}

func (w walk) finds(wanted value.Boolean) evaluator {
	return func(r *run) (value.Value, error) {
		found := false
		err := w.visit(r, func(_, result value.Value) (bool, error) {
			found = result == wanted
			return found, nil
		})
		return value.Boolean(found), err
	}
}

func (w walk) count(r *run) (value.Value, error) {
	count := 0
	err := w.visit(r, func(_, result value.Value) (bool, error) {
		if result == value.Boolean(true) {
			count++
		}
		return false, nil
	})
	return value.Int(count), err
}

func (w walk) sum(r *run) (value.Value, error) {
	total := value.Int(0)
	err := w.visit(r, func(_, result value.Value) (_ bool, err error) {
		if number, ok := result.(value.Number); ok {
			total, err = value.Calculate(total, "+", number, &r.budget)
		}
		return false, err
	})
	return total, err
}

func (w walk) collect(pick func(element, result value.Value) (value.Value, bool)) evaluator {
	return func(r *run) (value.Value, error) {
		var picked []value.Value
		err := w.visit(r, func(element, result value.Value) (bool, error) {
			chosen, keep := pick(element, result)
			if !keep {
				return false, nil
			}
			picked = append(picked, chosen)
			return false, r.budget.Keep(value.ElementBytes)
		})
		return value.ListOf(picked), err
	}
}
