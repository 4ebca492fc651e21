package shopfile

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"notify/domain"
	"notify/domain/lazyregexp"
)

var (
	// showableKey is what may be quoted in a mistake. Anything else could be a misplaced secret.
	showableKey  = lazyregexp.New(`^[\pL_ -]{1,24}\d{0,2}$`)
	showableName = lazyregexp.New(`^[^\s:]+$`)
	curlyQuoted  = lazyregexp.New(`^[“”„‘’‚].*[“”‘’"']$`)
	truths       = map[string]bool{"true": true, "yes": true, "on": true, "false": false, "no": false, "off": false}
)

// reader fills the spec structs from the tree, noting each path's line and every mistake of shape.
type reader struct {
	types    domain.Types
	lookup   func(name string) (string, bool)
	lines    map[string]int
	mistakes Mistakes
	// inSecret is set while a secret setting is read, and expanding while any that may hold ${NAME} is.
	inSecret, expanding bool
}

func (r *reader) refuse(path string, reason domain.Reason) {
	r.mistakes.add(r.lines[path], path, reason)
}

func (r *reader) read(target reflect.Value, value *node, path string) {
	if value.shape == emptyShape {
		return
	}
	if value.shape == textShape && !value.quoted && curlyQuoted.MatchString(value.text) {
		r.refuse(path, domain.Because("yaml.curly_quotes"))
		return
	}
	switch target.Kind() {
	case reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		r.read(target.Elem(), value, path)
	case reflect.Struct:
		r.readStruct(target, value, path)
	case reflect.Map:
		r.readMap(target, value, path)
	case reflect.Slice:
		r.readList(target, value, path)
	case reflect.Bool:
		truth, known := truths[strings.ToLower(value.text)]
		if !known {
			r.refuse(path, domain.Because("shape.boolean"))
		}
		target.SetBool(truth)
	case reflect.Int:
		number, err := strconv.Atoi(value.text)
		if err != nil {
			r.refuse(path, domain.Because("shape.whole_number"))
		}
		target.SetInt(int64(number))
	default:
		r.readText(target, value, path)
	}
}

func (r *reader) readText(target reflect.Value, value *node, path string) {
	switch {
	case value.shape == listShape:
		r.refuse(path, domain.Because("shape.not_list"))
	case value.shape == keysShape:
		r.refuse(path, domain.Because("shape.not_keys"))
	case r.expanding && r.lookup != nil:
		text, failures := expand(value.text, r.lookup)
		for _, failure := range failures {
			r.refuse(path, domain.Verbatim(failure))
		}
		target.SetString(text)
	default:
		target.SetString(value.text)
	}
}

func (r *reader) readList(target reflect.Value, value *node, path string) {
	ofText := target.Type().Elem().Kind() == reflect.String
	items := value.items
	switch {
	case value.shape == listShape:
	case value.shape == keysShape || !ofText:
		r.refuse(path, domain.Because("shape.list"))
	case !value.quoted && strings.ContainsAny(value.text, ",;") && target.Type() != reflect.TypeFor[Days]():
		r.refuse(path, domain.Because("shape.several"))
	default:
		items = []*node{value}
	}
	for i, item := range items {
		itemPath := fmt.Sprintf("%s[%d]", path, i)
		r.lines[itemPath] = item.line
		if item.shape == emptyShape {
			r.refuse(itemPath, domain.Because("shape.empty_item"))
		}
		target.Set(reflect.Append(target, reflect.Zero(target.Type().Elem())))
		r.read(target.Index(i), item, itemPath)
	}
}

func (r *reader) readMap(target reflect.Value, value *node, path string) {
	for _, entry := range r.entries(value, path) {
		if r.inSecret && (entry.value.shape == emptyShape || !showableName.MatchString(entry.key)) {
			// The key may be a secret that has a comma and no quotes, or that lacks its name.
			r.mistakes.add(entry.line, path, domain.Because("shape.secret_pair"))
			continue
		}
		item := reflect.New(target.Type().Elem()).Elem()
		r.readEntry(item, entry, path)
		if entry.value.shape == emptyShape {
			if item.CanInt() {
				r.mistakes.add(entry.line, path, domain.Because("shape.whole_number"))
			}
			continue
		}
		if target.IsNil() {
			target.Set(reflect.MakeMap(target.Type()))
		}
		target.SetMapIndex(reflect.ValueOf(entry.key), item)
	}
}

func (r *reader) readStruct(target reflect.Value, value *node, path string) {
	fields := keysOf(target.Type())
	keys := fields
	settings, values := r.settingsOf(target)
	if at := slices.Index(fields, inline); at >= 0 {
		keys = slices.Concat(fields[:at], each(settings, func(s domain.Setting) string { return s.Key }), fields[at+1:])
	}
	afterSecret := false
	for _, entry := range r.entries(value, path) {
		setting, isSetting := domain.FindSetting(settings, entry.key)
		// A key without a value may be the rest of a secret that has a comma and no quotes.
		afterSecret = setting.Secret || afterSecret && entry.value.shape == emptyShape
		switch index := slices.Index(fields, entry.key); {
		case isSetting:
			*values = values.With(entry.key, r.readSetting(setting, entry, path))
		case index >= 0 && entry.key != inline:
			r.readEntry(target.Field(index), entry, path)
		case path == "" && strings.HasPrefix(entry.key, "x-"):
			// A place to define anchors.
		case unspacedKey.MatchString(entry.key):
			r.mistakes.add(entry.line, path, domain.Because("yaml.space_after_colon"))
		default:
			hint := domain.Choices(entry.key, keys)
			if !afterSecret && showableKey.MatchString(entry.key) && (entry.value.shape != emptyShape || !domain.DidYouMean(entry.key, keys).IsZero()) {
				r.mistakes.add(entry.line, path, domain.Because("shape.unknown_key", entry.key, hint))
			} else {
				r.mistakes.add(entry.line, path, domain.Because("shape.unknown_key_unquoted", hint))
			}
		}
	}
}

func (r *reader) readEntry(target reflect.Value, entry entry, parent string) {
	path := strings.TrimPrefix(parent+"."+entry.key, ".")
	if first, repeated := r.lines[path]; repeated {
		r.mistakes.add(entry.line, path, domain.Because("shape.key_twice", first))
		return
	}
	r.lines[path] = entry.line
	r.read(target, entry.value, path)
}

func (r *reader) entries(value *node, path string) []entry {
	switch value.shape {
	case keysShape:
	case listShape:
		r.refuse(path, domain.Because("shape.keys_not_list"))
	default:
		r.refuse(path, domain.Because("shape.keys"))
	}
	return value.entries
}

// keysOf lists a spec struct's keys in the order of its fields.
func keysOf(spec reflect.Type) []string {
	keys := make([]string, spec.NumField())
	for i := range keys {
		keys[i], _, _ = strings.Cut(spec.Field(i).Tag.Get("yaml"), ",")
	}
	return keys
}
