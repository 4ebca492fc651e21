package inbound_test

import (
	"fmt"
	"slices"
	"testing"

	"notify/adapters/source/inbound"
)

type line struct {
	Name  string             `json:"name"`
	Price inbound.StrictText `json:"price"`
}

type sample struct {
	ID    inbound.StrictText     `json:"id"`
	Paid  inbound.Strict[*bool]  `json:"paid"`
	Live  inbound.Optional[bool] `json:"live"`
	Title string                 `json:"title"`
	Buyer struct{ Name string }  `json:"buyer"`
	Lines inbound.List[line]     `json:"lines"`
	Tags  inbound.List[string]   `json:"tags"`
	Main  line                   `json:"main"`
}

func TestAnOddMemberIsLeftEmpty(t *testing.T) {
	got, err := inbound.Decode[sample]([]byte(`{"title":false,"buyer":[],"live":"yes","lines":{},"tags":7,"paid":null,"id":820982911946154508}`))
	if err != nil || got.ID.Text != "820982911946154508" || got.Title != "" || got.Live.Value != nil || got.Paid.Value != nil ||
		got.Lines.Present() || got.Tags.Len() != 0 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAnOddStrictMemberIsNamed(t *testing.T) {
	for body, member := range map[string]string{
		`{"title":false,"id":[]}`: "id", `{"id":true}`: "id", `{"buyer":1,"paid":"yes"}`: "paid", `{"main":{"price":{}}}`: "main.price",
	} {
		want := fmt.Sprintf("the member %q has an unexpected type", member)
		if _, err := inbound.Decode[sample]([]byte(body)); err == nil || err.Error() != want {
			t.Errorf("%s gave %v", body, err)
		}
	}
}

func TestAnOddElementCostsOnlyItself(t *testing.T) {
	got, err := inbound.Decode[sample]([]byte(`{"tags":[ "a,]\"\\" , 1, null, {"b":["c"]}, "d" ],
		"lines":[null, {"name":"x}","price":1,"more":[{},[]]}, [], {"name":false,"price":"2"}, {"name":"y","price":[]}, "z", {}]}`))
	if err != nil {
		t.Fatal(err)
	}
	if tags := slices.Collect(got.Tags.All()); !slices.Equal(tags, []string{`a,]"\`, "d"}) {
		t.Errorf("got the tags %q", tags)
	}
	if lines := fmt.Sprint(slices.Collect(got.Lines.All())); lines != "[{x} {1}} { {2}} { {}}]" || got.Lines.Len() != 7 || got.Lines.First().Name != "x}" {
		t.Errorf("got %d lines: %s", got.Lines.Len(), lines)
	}
}
