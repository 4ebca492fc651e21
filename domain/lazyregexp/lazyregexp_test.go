package lazyregexp_test

import (
	"testing"

	"notify/domain/lazyregexp"
)

func TestAMistakeInAPatternFailsEveryTestOfItsPackage(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("an unused pattern with a mistake went unnoticed")
		}
	}()
	lazyregexp.New(`(`)
}
