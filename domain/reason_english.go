package domain

import "reflect"

// InEnglish returns a copy of the fact in which each reason is its English sentence.
// The API and the command line publish facts in that form; only the store holds codes.
func InEnglish(fact Fact) Fact {
	copied := reflect.New(reflect.TypeOf(fact)).Elem()
	copied.Set(reflect.ValueOf(fact))
	wordReasons(copied)
	return copied.Interface().(Fact)
}

// wordReasons copies whatever v points to before changing it, since the original fact shares that.
func wordReasons(v reflect.Value) {
	switch {
	case !v.CanSet() || v.IsZero():
	case v.Type() == reflect.TypeFor[Reason]():
		v.Set(reflect.ValueOf(Verbatim(v.Interface().(Reason).String())))
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			wordReasons(v.Field(i))
		}
	case v.Kind() == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			wordReasons(v.Index(i))
		}
	case v.Kind() == reflect.Pointer:
		copied := reflect.New(v.Type().Elem())
		copied.Elem().Set(v.Elem())
		wordReasons(copied.Elem())
		v.Set(copied)
	}
}
