package inbound

import (
	"reflect"
	"strings"

	"notify/domain"
)

// MaxText is how many bytes of any one text are kept, far more than a message shows.
const MaxText = 16 << 10

// Shorten cuts every text in the signals that were read from body to MaxText, and returns them.
// An order's number or status is copied into each entry and message about it, so a huge one would be held many times.
func Shorten(body []byte, signals ...domain.Signal) []domain.Signal {
	if len(body) > MaxText {
		shorten(reflect.ValueOf(signals))
	}
	return signals
}

func shorten(value reflect.Value) {
	switch value.Kind() {
	case reflect.String:
		if value.Len() > MaxText {
			value.SetString(strings.ToValidUTF8(value.String()[:MaxText-len("…")], "") + "…")
		}
	case reflect.Pointer:
		shorten(value.Elem())
	case reflect.Slice:
		for i := range value.Len() {
			shorten(value.Index(i))
		}
	case reflect.Struct:
		for i := range value.NumField() {
			if field := value.Field(i); field.CanSet() {
				shorten(field)
			}
		}
	}
}
