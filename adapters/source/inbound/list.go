package inbound

import (
	"bytes"
	"iter"
	"reflect"
)

// List is a JSON array that stays text until it is walked, one element at a time. So it takes
// no more memory than its text, and the caller stops at its own limit. Any other value is an empty list.
type List[T any] struct{ array []byte }

// UnmarshalJSON implements json.Unmarshaler.
func (l *List[T]) UnmarshalJSON(data []byte) error {
	l.array = nil
	if data[0] == '[' {
		l.array = bytes.Clone(data)
	}
	return nil
}

// Present reports whether the member was an array, even an empty one.
func (l List[T]) Present() bool { return l.array != nil }

// Len counts the elements, odd ones too, without decoding them.
func (l List[T]) Len() int {
	count := 0
	for range l.elements {
		count++
	}
	return count
}

// All yields the elements that can be read. It passes over null, another type than T and an odd Strict member.
func (l List[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for value, err := range l.Each() {
			if err == nil && !yield(value) {
				return
			}
		}
	}
}

// Each yields every element, with an error for one that All would pass over.
func (l List[T]) Each() iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		wantsObject := reflect.TypeFor[T]().Kind() == reflect.Struct
		_, decodesItself := any(new(T)).(interface{ UnmarshalJSON([]byte) error })
		for element := range l.elements {
			var value T
			var err error
			// A body can hold millions of tiny elements, so those with nothing to read skip the decoder.
			switch plain := wantsObject && !decodesItself; {
			case plain && element[0] != '{':
				err = errOtherType
			case !plain || len(element) > len("{}"):
				value, err = decodeValue[T](element)
			}
			if !yield(value, err) {
				return
			}
		}
	}
}

// First returns the first element that can be read, or the zero T.
func (l List[T]) First() (first T) {
	for first = range l.All() {
		break
	}
	return first
}

// elements splits the array at its own commas. encoding/json has checked the syntax.
func (l List[T]) elements(yield func([]byte) bool) {
	depth, start, quoted := 0, 1, false
	for i := 1; i < len(l.array); i++ {
		switch c := l.array[i]; {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' || c == '{':
			depth++
		case depth > 0 && (c == ']' || c == '}'):
			depth--
		case depth == 0 && (c == ',' || c == ']'):
			if element := bytes.TrimSpace(l.array[start:i]); len(element) > 0 && !yield(element) {
				return
			}
			start = i + 1
		}
	}
}
