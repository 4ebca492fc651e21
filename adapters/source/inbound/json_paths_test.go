package inbound

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

type everyKind struct {
	Text   Text
	Word   string
	Count  int64
	Flag   bool
	Raw    json.RawMessage
	List   List[string]
	Strict Strict[string]
	Maybe  Optional[bool]
	Inner  struct {
		ID   StrictText `json:"the_id"`
		Word string
	}
}

func TestBothDecodersReadABodyAlike(t *testing.T) {
	names := strings.Fields(`text Word word WORD w\u006frd wo_rd count flag raw list strict maybe inner other`)
	values := append(strings.Fields(`null true 7 -0 1.5 1e2 99999999999999999999 01 "a" "7" "\ud800" "\u0000\/" "\x" [] ["a",1] [1,] {} tru
		{"the_id":1} {"theid":2} {"THE_ID":[]} {"word":"b"} {"word":null} {"a":1,"a":2}`), "\"\xff\"", "\"\n\"")
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		members := make([]string, 1+random.IntN(3))
		for i := range members {
			members[i] = `"` + names[random.IntN(len(names))] + `": ` + values[random.IntN(len(values))]
		}
		body := []byte("{" + strings.Join(members, ",") + []string{"}", "}", "}", "} ", "}{}", ""}[random.IntN(6)])
		got, err := Decode[everyKind](body)
		want, wantErr := decodeOdd[everyKind](body)
		if !reflect.DeepEqual(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
			t.Fatalf("%s: got %+v, %v; want %+v, %v", body, got, err, want, wantErr)
		}
	}
}
