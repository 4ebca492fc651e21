package liquid

import (
	"strconv"
	"strings"
	"unicode"

	"notify/adapters/rulebook/value"
	"notify/domain"
)

var errOutput = domain.Because("liquid.output", maxOutput>>20)

// captured is text from a capture block in a body. It is kept both ways, so that writing it
// escapes nothing again, while filters and comparisons see the text as it reads.
type captured struct{ plain, markdown string }

func (captured) Kind() value.Kind { return value.KindText }

func uncaptured(v value.Value) value.Value {
	if text, ok := v.(captured); ok {
		return value.Text(text.plain)
	}
	return v
}

// output collects a part of a message, or a capture block.
type output struct {
	wantsPlain, wantsMarkdown, capturing bool
	plain, markdown                      []byte
	// afterEmpty says that the last thing written was an empty value.
	afterEmpty bool
	// emptyOnLine says that only space has been written since an empty value.
	emptyOnLine bool
}

// writeOwn adds the template's own text.
func (r *Run) writeOwn(text string) error {
	if !r.out.wantsMarkdown {
		return r.write(text, "")
	}
	// Character references are for values. One that an owner types is shown as typed.
	markdown := strings.ReplaceAll(text, "&#", "&#38;#")
	if r.out.afterEmpty {
		markdown = r.out.dropEmptyEmphasis(markdown)
	}
	r.out.afterEmpty = false
	return r.write(text, r.out.afterEmptyValue(markdown))
}

// writeValue is the only way by which a value enters a message.
func (r *Run) writeValue(v value.Value) error {
	if block, ok := v.(captured); ok {
		return r.writeEscaped(block.plain, block.markdown)
	}
	text, err := r.text(v)
	if err != nil {
		return err
	}
	if len(text) > maxOutput {
		return errOutput
	}
	if !r.out.wantsMarkdown {
		return r.write(text, "")
	}
	return r.writeEscaped(text, domain.EscapeMarkdown(text))
}

func (r *Run) writeEscaped(plain, markdown string) error {
	if r.out.afterEmpty = markdown == ""; r.out.afterEmpty {
		r.out.emptyOnLine = true
		return r.write(plain, "")
	}
	return r.write(plain, r.out.afterOwnMarker(r.out.afterEmptyValue(markdown)))
}

func (r *Run) write(plain, markdown string) error {
	if !r.out.wantsPlain {
		plain = ""
	}
	if !r.out.wantsMarkdown {
		markdown = ""
	}
	size := len(plain) + len(markdown)
	if err := r.budget.Keep(size); err != nil {
		return err
	}
	if !r.out.capturing {
		r.written += size
	}
	if r.written > maxOutput {
		return errOutput
	}
	r.out.plain = append(r.out.plain, plain...)
	r.out.markdown = append(r.out.markdown, markdown...)
	return nil
}

// text is how a value reads without a filter.
func (r *Run) text(v value.Value) (string, error) {
	switch v := uncaptured(v).(type) {
	case value.Text:
		return string(v), nil
	case value.Number:
		return v.String(), r.budget.Step(formatSteps)
	case value.Boolean:
		return strconv.FormatBool(bool(v)), nil
	case value.Time:
		return r.style.DateTime(v.In(r.scope.Locale.Zone)), r.budget.Step(formatSteps)
	case value.List:
		return r.join(v, ", ", false)
	default:
		return "", nil
	}
}

func (r *Run) join(list value.List, separator string, keepEmpty bool) (string, error) {
	var joined strings.Builder
	first := true
	for i := range list.Len {
		if err := r.budget.Step(1); err != nil {
			return "", err
		}
		text, err := r.text(list.At(i))
		if err != nil {
			return "", err
		}
		if text == "" && !keepEmpty {
			continue
		}
		if err := r.budget.Keep(len(separator) + len(text)); err != nil {
			return "", err
		}
		if !first {
			joined.WriteString(separator)
		}
		first = false
		joined.WriteString(text)
	}
	return joined.String(), nil
}

// blank reports whether a value counts as false: nil, false, a list without elements, or text that shows nothing.
func (r *Run) blank(v value.Value) (bool, error) {
	switch v := uncaptured(v).(type) {
	case nil:
		return true, nil
	case value.Boolean:
		return !bool(v), nil
	case value.Text:
		rest := strings.TrimLeftFunc(string(v), unicode.IsSpace)
		return rest == "", r.budget.Scan(len(v) - len(rest))
	case value.List:
		return v.Len == 0, nil
	case value.Record:
		return v.Absent(), nil
	default:
		return false, nil
	}
}
