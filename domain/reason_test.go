package domain

import (
	"encoding/json"
	"errors"
	"fmt"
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
