package inbound

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	jsonv2 "github.com/go-json-experiment/json"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"notify/domain"
)

var errNotAnObject = domain.Because("inbound.not_json")

// Decode reads a vendor's JSON object. Plug-ins and API versions change members' types, so a member
// of another type than its field is left empty, unless the field is Strict or StrictText.
// Errors name a member but never quote the body.
//
// T holds a List in place of a slice, which could take a hundred times the body's size, and
// an Optional in place of a pointer, which an odd member would leave pointing at a zero.
func Decode[T any](body []byte) (T, error) {
	var value T
	if !bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")) {
		return value, errNotAnObject
	}
	if jsonv2.Unmarshal(body, &value, inOnePass) == nil {
		return value, nil
	}
	return decodeOdd[T](body)
}

// inOnePass reads what encoding/json reads, in a third of the time, but stops at the first member of another type.
var inOnePass = jsonv2.JoinOptions(jsonv1.DefaultOptionsV1(), jsonv1.ReportErrorsWithLegacySemantics(false))

// decodeOdd reads on past members of another type.
func decodeOdd[T any](body []byte) (T, error) {
	var value T
	err := json.Unmarshal(body, &value)
	mismatch, isMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case isMismatch && mismatch.Value == strictValue:
		return value, domain.Because("inbound.member_type", mismatch.Field)
	case isMismatch || err == nil:
		return value, nil
	default:
		return value, errNotAnObject
	}
}

// strictValue marks the type errors that Decode does not pass over.
const strictValue = "value of a strict member"

// strictError is of the one type to which encoding/json adds the member's path.
func strictError[T any]() error {
	return &json.UnmarshalTypeError{Value: strictValue, Type: reflect.TypeFor[T]()}
}

// Strict is a member that must not be guessed: identity, an amount or the state of payment.
// It may be missing or null, but another type than T fails the decoding.
type Strict[T any] struct{ Value T }

// UnmarshalJSON implements json.Unmarshaler.
func (s *Strict[T]) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &s.Value) != nil {
		return strictError[T]()
	}
	return nil
}

// Optional is a member whose absence differs from its zero. Value is nil if it is missing, null or of another type.
type Optional[T any] struct{ Value *T }

// UnmarshalJSON implements json.Unmarshaler.
func (o *Optional[T]) UnmarshalJSON(data []byte) error {
	o.Value = nil
	if value, err := decodeValue[T](data); err == nil {
		o.Value = &value
	}
	return nil
}

var errOtherType = errors.New("the value has an unexpected type")

// decodeValue reads any valid JSON value but null. An object is read as leniently as by Decode.
func decodeValue[T any](data []byte) (value T, err error) {
	switch {
	case data[0] == '{' && reflect.TypeFor[T]().Kind() == reflect.Struct:
		return Decode[T](data)
	case data[0] == 'n' || json.Unmarshal(data, &value) != nil:
		return value, errOtherType
	}
	return value, nil
}

// Text is a JSON string, or a number exactly as it was written. Anything else is empty.
type Text string

// UnmarshalJSON keeps numbers out of floats, which would round a 64-bit id.
func (t *Text) UnmarshalJSON(data []byte) error {
	switch first := data[0]; {
	case first == '"' && bytes.IndexByte(data, '\\') < 0 && utf8.Valid(data):
		*t = Text(data[1 : len(data)-1])
	case first == '"':
		return json.Unmarshal(data, (*string)(t))
	case first == '-' || first >= '0' && first <= '9':
		*t = Text(data)
	}
	return nil
}

// StrictText is Strict for a Text: anything but a string, a number or null fails the decoding.
type StrictText struct{ Text }

// UnmarshalJSON implements json.Unmarshaler.
func (t *StrictText) UnmarshalJSON(data []byte) error {
	if !isText(data) {
		return strictError[Text]()
	}
	return t.Text.UnmarshalJSON(data)
}

func isText(data []byte) bool { return strings.IndexByte("{[tf", data[0]) < 0 }

// Scalar is a Text that is strict only where it is used. One of another type does not pass
// for a missing one: it is Odd, no id and no time, and reading it as an amount fails.
type Scalar struct{ Text }

const odd Text = "\x00"

// UnmarshalJSON implements json.Unmarshaler.
func (s *Scalar) UnmarshalJSON(data []byte) error {
	if !isText(data) {
		s.Text = odd
		return nil
	}
	return s.Text.UnmarshalJSON(data)
}

// Odd reports whether the member was there, but neither a string, a number nor null.
func (s Scalar) Odd() bool { return s.Text == odd }

// ID returns the text if it can identify an entity, and otherwise nothing.
func (t Text) ID() string {
	const longest = 200
	if len(t) > longest || strings.ContainsFunc(string(t), unicode.IsControl) {
		return ""
	}
	return string(t)
}

// Time reads the text in a layout, as UTC if that has no zone. It is zero if the text is no such time.
func (t Text) Time(layout string) time.Time {
	parsed, err := time.Parse(layout, string(t))
	if err != nil || parsed.Unix() <= 0 || parsed.UTC().Year() > 9999 {
		return time.Time{}
	}
	return parsed.UTC()
}
