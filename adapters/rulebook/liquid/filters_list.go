package liquid

import (
	"cmp"
	"slices"

	"notify/adapters/rulebook/value"
	"notify/domain"
)

func listFilters() map[string]filter {
	const text, list, anything = value.KindText, value.KindList, value.KindUnknown
	sameList := func(input *value.Type, args []expression) (*value.Type, error) {
		_, err := keyType(input, args)
		return input, err
	}
	part := func(name string, input value.Kind) filter {
		return filter{input: input,
			result: func(of *value.Type, _ []expression) (*value.Type, error) { return propertyType(of, "the value", name) },
			apply:  func(r *Run, of value.Value, _ []value.Value) (value.Value, error) { return r.property(of, name) }}
	}
	return map[string]filter{
		"size": part("size", anything), "first": part("first", list), "last": part("last", list),
		"join": {input: list, args: []value.Kind{text}, optional: 1, apply: join,
			result: func(input *value.Type, _ []expression) (*value.Type, error) {
				return value.TextType, showable(input, domain.Because("filter.join_input"))
			}},
		"map": {input: list, args: []value.Kind{text}, apply: keyed(pickKeys),
			result: func(input *value.Type, args []expression) (*value.Type, error) {
				key, err := keyType(input, args)
				return value.ListType(key), err
			}},
		"reverse": {input: list, result: sameList, apply: keyed(reverse)},
		"where":   {input: list, args: []value.Kind{text, anything}, optional: 1, result: sameList, apply: keyed(where)},
		"sort":    {input: list, args: []value.Kind{text}, optional: 1, result: byKey(value.Kind.Ordered, nil), apply: keyed(sortByKey)},
		"uniq":    {input: list, args: []value.Kind{text}, optional: 1, result: byKey(value.Kind.Ordered, nil), apply: keyed(unique)},
		"sum": {input: list, args: []value.Kind{text}, optional: 1, apply: keyed(sum),
			result: byKey(func(kind value.Kind) bool { return kind == value.KindNumber }, value.NumberType)},
	}
}

// keyType is the type of the part that the first argument names, or of the elements if there is none.
func keyType(list *value.Type, args []expression) (*value.Type, error) {
	if len(args) == 0 {
		return elementOf(list), nil
	}
	name, ok := args[0].literal.(value.Text)
	if !ok {
		return nil, domain.Because("filter.key_quoted")
	}
	return propertyType(elementOf(list), "item", string(name))
}

// byKey types a filter that needs keys of some kinds. Without a result it yields the same sort of list.
func byKey(takes func(value.Kind) bool, result *value.Type) typing {
	return func(input *value.Type, args []expression) (*value.Type, error) {
		key, err := keyType(input, args)
		if err == nil && key.Kind != value.KindUnknown && !takes(key.Kind) {
			err = domain.Because("filter.key_kind", key.Kind.Phrase())
		}
		return cmp.Or(result, input), err
	}
}

func join(r *Run, input value.Value, args []value.Value) (value.Value, error) {
	separator := " "
	if len(args) > 0 {
		separator = asText(args[0])
	}
	joined, err := r.join(input.(value.List), separator, true)
	return value.Text(joined), err
}

// entry is an element with the part of it that a filter goes by.
type entry struct{ element, key value.Value }

// keyed pairs each element with its key for apply. It charges the budget for the whole list before reading it.
func keyed(apply func(*Run, []entry, []value.Value) (value.Value, error)) application {
	return func(r *Run, input value.Value, args []value.Value) (value.Value, error) {
		list := input.(value.List)
		if err := cmp.Or(r.budget.Step(2*list.Len), r.budget.Keep(2*list.Len*value.ElementBytes)); err != nil {
			return nil, err
		}
		entries := make([]entry, list.Len)
		for i := range entries {
			element := list.At(i)
			entries[i] = entry{element, element}
			if len(args) > 0 {
				var err error
				if entries[i].key, err = r.property(element, asText(args[0])); err != nil {
					return nil, err
				}
			}
		}
		return apply(r, entries, args)
	}
}

func elements(entries []entry) value.List {
	return value.List{Len: len(entries), At: func(index int) value.Value { return entries[index].element }}
}

func pickKeys(_ *Run, entries []entry, _ []value.Value) (value.Value, error) {
	return value.List{Len: len(entries), At: func(index int) value.Value { return entries[index].key }}, nil
}

func reverse(_ *Run, entries []entry, _ []value.Value) (value.Value, error) {
	slices.Reverse(entries)
	return elements(entries), nil
}

func where(r *Run, entries []entry, args []value.Value) (value.Value, error) {
	var kept []entry
	for _, next := range entries {
		blank, err := r.blank(next.key)
		keep := !blank
		if len(args) > 1 {
			keep, err = value.Equal(next.key, uncaptured(args[1]), &r.budget)
		}
		if err != nil {
			return nil, err
		}
		if keep {
			kept = append(kept, next)
		}
	}
	return elements(kept), nil
}

// sortByKey puts elements without a key last.
func sortByKey(r *Run, entries []entry, _ []value.Value) (value.Value, error) {
	var failure error
	slices.SortStableFunc(entries, func(a, b entry) (order int) {
		failure = cmp.Or(failure, r.budget.Step(1))
		switch {
		case failure != nil, a.key == nil && b.key == nil:
		case a.key == nil:
			order = 1
		case b.key == nil:
			order = -1
		default:
			order, failure = value.Compare(a.key, b.key, &r.budget)
		}
		return order
	})
	return elements(entries), failure
}

func unique(r *Run, entries []entry, _ []value.Value) (value.Value, error) {
	var kept []entry
	seen := map[string]bool{}
	for _, next := range entries {
		text, err := r.text(next.key)
		if err := cmp.Or(err, r.budget.Scan(len(text))); err != nil {
			return nil, err
		}
		if !seen[text] {
			seen[text], kept = true, append(kept, next)
		}
	}
	return elements(kept), nil
}

// sum yields nothing if a part is not there, rather than a total that is too low.
func sum(r *Run, entries []entry, _ []value.Value) (value.Value, error) {
	total := value.Int(0)
	for _, next := range entries {
		number, ok := next.key.(value.Number)
		if !ok {
			return nil, nil
		}
		var err error
		if total, err = value.Calculate(total, "+", number, &r.budget); err != nil {
			return nil, err
		}
	}
	return total, nil
}
