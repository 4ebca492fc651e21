package domain

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestAReasonIsStoredAsItsCodeAndWordedWhenShown(t *testing.T) {
	reason := Join("", Verbatim(`["x"]`), DidYouMean("slak", []string{"slack"}))
	stored, err := json.Marshal(reason)
	if want := `["join","","[\"x\"]",["did_you_mean","slack"]]`; err != nil || string(stored) != want {
		t.Fatalf("stored as %s, %v", stored, err)
	}
	var read Reason
	if err := json.Unmarshal(stored, &read); err != nil || !read.Equal(reason) {
		t.Fatalf("read as %#v, %v", read, err)
	}
	if got := read.In(Czech); got != `["x"]; nemysleli jste „slack“?` {
		t.Error(got)
	}
}

func TestAStoredSentenceIsShownAsItWasStored(t *testing.T) {
	var read Reason
	if err := json.Unmarshal([]byte(`"did_you_mean {0}"`), &read); err != nil || read.In(Czech) != "did_you_mean {0}" {
		t.Errorf("%#v, %v", read, err)
	}
}

func TestAnErrorKeepsItsReasonUnlessWordsWereAdded(t *testing.T) {
	failure, reason := Fail(Invalid, "did_you_mean", "a"), Because("did_you_mean", "a")
	if wrapped := fmt.Errorf("%w", failure); !ReasonOf(wrapped).Equal(reason) || !errors.Is(wrapped, reason) || CodeOf(wrapped) != Invalid {
		t.Errorf("%#v", ReasonOf(wrapped))
	}
	if got := ReasonOf(fmt.Errorf("no%w", failure)); !got.Equal(Verbatim("no; did you mean `a`?")) {
		t.Errorf("%#v", got)
	}
}

func TestAFactIsPublishedInEnglishAndStoredInCodes(t *testing.T) {
	const stored = `{"event":"order.paid","occurred":"2026-03-10T08:00:00Z","verdicts":[` +
		`{"rule":"a","version":1,"result":"matched","why":["clause.true","order.paid"]},` +
		`{"rule":"b","version":1,"result":"matched","why":"it was so","fallback":["verdict.no_condition"]}]}`
	fact, err := DecodeFact(EventRaised{}.Type(), []byte(stored))
	if err != nil {
		t.Fatal(err)
	}
	want := strings.NewReplacer(`["clause.true","order.paid"]`, "\"`order.paid` is true\"", `["verdict.no_condition"]`, `"the rule has no condition"`).Replace(stored)
	if published, _ := json.Marshal(InEnglish(fact)); string(published) != want {
		t.Errorf("published as %s", published)
	}
	if again, _ := json.Marshal(fact); string(again) != stored {
		t.Errorf("stored as %s", again)
	}

	problem := SourceError{Fault: FaultSourceDown, Detail: Because("fetch.timeout")}
	for _, fact := range []Fact{SourceChecked{Problem: &problem}, DetailMissing{SourceError: problem}} {
		if published, _ := json.Marshal(InEnglish(fact)); !strings.Contains(string(published), `"detail":"no answer in time"`) || problem.Detail.Code == "" {
			t.Errorf("published as %s", published)
		}
	}
}
