package sourcetest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"

	"notify/adapters/sandbox/vendors"
	"notify/adapters/source/inbound"
	"notify/domain"
)

// Sample is a request that announces something, and the members that it cannot do without.
type Sample struct {
	Request vendors.Request
	// Strict has the paths of its identity, amount and state of payment, such as "data.total".
	Strict []string
}

// ToleratesOddMembers replaces each member and element of a sample with each other JSON type. Only a
// strict one may cost the event or its amount, and none may give it another identity or amount.
func (r *Receiver) ToleratesOddMembers(t *testing.T, sample Sample) {
	t.Helper()
	signals, err := r.Translate(t, sample.Request)
	Must(t, err)
	want := signals[0]
	for _, member := range membersOf(t, sample.Request.Body) {
		strict := slices.ContainsFunc(sample.Strict, func(path string) bool { return strings.HasPrefix(path+".", member.path+".") })
		for _, odd := range []string{`null`, `false`, `true`, `7`, `"odd"`, `[]`, `{}`, `[null,7,{"a":[]}]`} {
			// In a strict member, a text or a number is another value, and null says that there is none.
			if strict && strings.ContainsAny(odd[:1], `n7"`) || kindOf(odd) == kindOf(member.value) {
				continue
			}
			signals, err := r.Translate(t, r.withBody(sample.Request, member.replaced(odd)))
			if strict && (err != nil || signals[0].Detail == nil) {
				continue
			}
			if err != nil || signals[0].Entity != want.Entity || !slices.Equal(signals[0].Events, want.Events) {
				t.Errorf("%s as %s gave %+v, %v", member.path, odd, signals, err)
			} else if got := signals[0].Detail.Amount(); got == nil && !strict || got != nil && !got.Equal(*want.Detail.Amount()) {
				t.Errorf("%s as %s gave the amount %v", member.path, odd, got)
			}
		}
	}
}

// BoundsItsLists fills each list of a sample with tiny elements, and measures what reading it leaves in memory.
func (r *Receiver) BoundsItsLists(t *testing.T, sample Sample) {
	t.Helper()
	const size, maxBodies = 256 << 10, 4
	for _, member := range membersOf(t, sample.Request.Body) {
		if kindOf(member.value) != '[' {
			continue
		}
		for _, element := range []string{`{}`, `""`, `{"id":1}`} {
			request := r.withBody(sample.Request, member.replaced("["+strings.Repeat(element+",", size/(len(element)+1))+element+"]"))
			before := liveBytes()
			signals, _ := r.Translate(t, request)
			if held := liveBytes() - before; held > maxBodies*size {
				t.Errorf("%s full of %s holds %d bytes for a body of %d", member.path, element, held, size)
			}
			runtime.KeepAlive(signals)
			runtime.KeepAlive(request)
		}
	}
}

// BoundsItsTexts makes each text of a sample huge, and checks that none is passed on whole.
func (r *Receiver) BoundsItsTexts(t *testing.T, sample Sample) {
	t.Helper()
	huge := strings.Repeat("ž", inbound.MaxText/2+1)
	for _, member := range membersOf(t, sample.Request.Body) {
		if kindOf(member.value) != '"' {
			continue
		}
		signals, _ := r.Translate(t, r.withBody(sample.Request, member.replaced(`"`+huge+`"`)))
		for _, signal := range signals {
			kept, err := json.Marshal([]any{signal, signal.Detail, signal.Buyer})
			if err != nil || bytes.Contains(kept, []byte(huge)) || bytes.Contains(kept, []byte(`\ufffd`)) {
				t.Errorf("a huge %s was kept whole or cut within a letter: %v", member.path, err)
			}
		}
	}
}

// LimitsItems checks that an order with too many of the given item keeps its total and its count.
func (r *Receiver) LimitsItems(t *testing.T, item string, limit int) {
	t.Helper()
	order := r.Signal(t, r.Signed(r.Changed(t, `"line_items":[`+strings.Repeat(item+",", limit+7)+`{},null]`))).Detail.Order
	Same(t, []int{limit, 7}, []int{len(order.Items), order.MoreItems})
	Same[*domain.Money](t, Money(t, "1210.50", "CZK"), order.Total)
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func (r *Receiver) withBody(request vendors.Request, body string) vendors.Request {
	request.Body = []byte(body)
	return r.Vendor.Repeat(request, Secret, Now)
}

// member is a value somewhere in a body.
type member struct {
	path, value string
	// replaced returns the whole body with another value in the member's place.
	replaced func(string) string
}

func membersOf(t *testing.T, body []byte) (members []member) {
	var walk func(parent member)
	visit := func(parent member, name string, value *json.RawMessage, encode func() ([]byte, error)) {
		own := *value
		child := member{path: strings.TrimPrefix(parent.path+"."+name, "."), value: string(own), replaced: func(other string) string {
			*value = json.RawMessage(other)
			whole, err := encode()
			Must(t, err)
			*value = own
			return parent.replaced(string(whole))
		}}
		members = append(members, child)
		walk(child)
	}
	walk = func(parent member) {
		var object map[string]*json.RawMessage
		var array []json.RawMessage
		switch kindOf(parent.value) {
		case '{':
			Must(t, json.Unmarshal([]byte(parent.value), &object))
		case '[':
			Must(t, json.Unmarshal([]byte(parent.value), &array))
		}
		for _, name := range slices.Sorted(maps.Keys(object)) {
			if object[name] == nil {
				object[name] = new(json.RawMessage("null"))
			}
			visit(parent, name, object[name], func() ([]byte, error) { return json.Marshal(object) })
		}
		for i := range array {
			visit(parent, fmt.Sprint(i), &array[i], func() ([]byte, error) { return json.Marshal(array) })
		}
	}
	walk(member{value: string(bytes.TrimSpace(body)), replaced: func(whole string) string { return whole }})
	return members
}

// kindOf returns one byte for each JSON type.
func kindOf(value string) byte {
	switch first := value[0]; first {
	case '{', '[', '"', 'n', 't':
		return first
	case 'f':
		return 't'
	default:
		return '0'
	}
}
