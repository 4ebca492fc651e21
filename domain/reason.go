package domain

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/goccy/go-json"

	"notify/templates/words"
)

// Reason says why, as a code with arguments. It is worded only when it is shown, in the
// reader's language. It is also an error. The zero Reason says nothing.
type Reason struct {
	// Code is the id of an entry in the catalogue, templates/words.
	Code string
	Args []Reason
	// Text stands in a Reason without a code. It is the same in every language: a name,
	// a number, what a user typed, or a sentence that was stored before reasons had codes.
	Text string
}

// Because builds a Reason. An argument that is a Reason, or an error that has one, is
// worded along with it; any other becomes text. Facts outlive erasure, so the
// arguments of their reasons never hold a secret or personal data.
func Because(code string, args ...any) Reason {
	reason := Reason{Code: code}
	for _, arg := range args {
		switch arg := arg.(type) {
		case string:
			reason.Args = append(reason.Args, Verbatim(arg))
		case error:
			reason.Args = append(reason.Args, ReasonOf(arg))
		default:
			reason.Args = append(reason.Args, Verbatim(fmt.Sprint(arg)))
		}
	}
	return reason
}

// Verbatim is a Reason that is shown as it is.
func Verbatim(text string) Reason { return Reason{Text: text} }

// joined is the code of a list of reasons. Its first argument is the separator.
const joined = "join"

// Join lists reasons with a separator between them.
func Join(separator string, reasons ...Reason) Reason {
	switch len(reasons) {
	case 0:
		return Reason{}
	case 1:
		return reasons[0]
	}
	return Reason{Code: joined, Args: append([]Reason{Verbatim(separator)}, reasons...)}
}

// Parts undoes Join.
func (r Reason) Parts() []Reason {
	switch {
	case r.Code == joined:
		return r.Args[1:]
	case r.IsZero():
		return nil
	}
	return []Reason{r}
}

// ReasonOf returns the reason that err is or wraps. Any other error is kept as its text, and so
// is one that was wrapped in further words.
func ReasonOf(err error) Reason {
	if err == nil {
		return Reason{}
	}
	if reason, ok := err.(Reason); ok { //nolint:errorlint // spares the common case the wording below
		return reason
	}
	if reason, ok := errors.AsType[Reason](err); ok && reason.Error() == err.Error() {
		return reason
	}
	return Verbatim(err.Error())
}

// Cut shortens each of the reason's texts to at most length characters.
func (r Reason) Cut(length int) Reason {
	cut := Reason{Code: r.Code, Text: fmt.Sprintf("%.*s", length, r.Text)}
	for _, arg := range r.Args {
		cut.Args = append(cut.Args, arg.Cut(length))
	}
	return cut
}

// In words the reason.
func (r Reason) In(language Language) string { return r.Worded(words.In(language)) }

// Worded is In for owners, whose words come from Brand.Words.
func (r Reason) Worded(say *words.Language) string {
	if r.Code == "" {
		return r.Text
	}
	texts, args := make([]string, len(r.Args)), make([]any, len(r.Args))
	for i, arg := range r.Args {
		texts[i] = arg.Worded(say)
		args[i] = texts[i]
	}
	if r.Code == joined && len(texts) > 0 {
		return strings.Join(texts[1:], texts[0])
	}
	return say.Text(r.Code, args...)
}

// String words the reason in English.
func (r Reason) String() string { return r.In(English) }

func (r Reason) Error() string { return r.String() }

// IsZero reports whether the reason says nothing.
func (r Reason) IsZero() bool { return r.Code == "" && r.Text == "" }

// Or returns the reason or, if it says nothing, the other.
func (r Reason) Or(other Reason) Reason {
	if r.IsZero() {
		return other
	}
	return r
}

// Equal reports whether both have the same code and arguments.
func (r Reason) Equal(other Reason) bool {
	return r.Code == other.Code && r.Text == other.Text && slices.EqualFunc(r.Args, other.Args, Reason.Equal)
}

// Is lets errors.Is recognise a Reason that serves as a sentinel.
func (r Reason) Is(target error) bool {
	other, ok := target.(Reason)
	return ok && r.Equal(other)
}

// MarshalJSON writes the stored form: a string for a text, and otherwise ["code", arguments…].
func (r Reason) MarshalJSON() ([]byte, error) { return json.Marshal(r.stored()) }

func (r Reason) stored() any {
	if r.Code == "" {
		return r.Text
	}
	list := append(make([]any, 0, 1+len(r.Args)), r.Code)
	for _, arg := range r.Args {
		list = append(list, arg.stored())
	}
	return list
}

// UnmarshalJSON reads the stored form.
func (r *Reason) UnmarshalJSON(data []byte) error {
	*r = Reason{}
	if data[0] != '[' {
		return json.Unmarshal(data, &r.Text)
	}
	var list []Reason
	if err := json.Unmarshal(data, &list); err != nil || len(list) == 0 {
		return err
	}
	r.Code, r.Args = list[0].Text, list[1:]
	return nil
}
