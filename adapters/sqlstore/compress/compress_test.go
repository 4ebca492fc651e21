package compress

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

const id = "0195934f-6f80-7000-8000-00000000d001"

func roundTrip(t *testing.T, plain []byte) {
	t.Helper()
	if got, err := Unpack(Pack(plain)); err != nil || !bytes.Equal(got, plain) {
		t.Fatalf("%.200q came back as %.200q, %v", plain, got, err)
	}
}

func TestAnyBytesComeBackAsTheyWere(t *testing.T) {
	parts := []string{
		id, strings.ToUpper(id), id[:35], id[1:], "urn:uuid:" + id, "ffffffff-ffff-ffff-ffff-ffffffffffff", "0195934g" + id[8:],
		"2027-03-10T09:00:00", "2027-02-30T09:00:00", "2027-03-10T9:00:00Z", "2027-03-10T23:59:60", "1969-12-31T23:59:59", "2106-02-07T06:28:16",
		"\xfe", "-", "0", "{", "\n", "\x00", "\xff", "Žluťoučký", `"currency":"CZK"`, strings.Repeat("a", short-idLength),
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var plain []byte
		for range random.IntN(8) {
			plain = append(plain, parts[random.IntN(len(parts))]...)
		}
		roundTrip(t, plain)
	}
	noise := make([]byte, 3*window)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	roundTrip(t, noise)
}

func TestUsualFactsShrinkToUnderHalf(t *testing.T) {
	facts := []byte(`{"queued":4711,"delivery":"` + id + `","destination":"sklad","status":"delivered",` +
		`"outcome":{"disposition":"accepted","status":200},"took_ms":31,"counted_as":"slack"}`)
	if packed := Pack(facts); len(packed) > len(facts)/2 {
		t.Errorf("%d bytes became %d", len(facts), len(packed))
	}
}

func TestTheDictionaryNeverChanges(t *testing.T) {
	if got := fmt.Sprintf("%x", sha256.Sum256(dictionary)); got != "a794cb07d440b3ff8bdb98dc392dfdaea9a7c785ea9d8fdfcee1ee36f1d8b6c3" {
		t.Errorf("stored logs cannot be read with a dictionary whose hash is %s", got)
	}
}

func TestDamageIsAnError(t *testing.T) {
	small, large := Pack([]byte(`{"delivery":"`+id+`"}`)), Pack(bytes.Repeat([]byte(id), 100))
	for _, damaged := range [][]byte{nil, {9, 1}, small[:len(small)-1], large[:len(large)-1], {s2First, 0xff, 0xff, 0xff, 0x7f}, {s2First, 1, 0, idMark}, {s2First, 1, 0, timeMark}} {
		if plain, err := Unpack(damaged); err == nil {
			t.Errorf("%q was read as %q", damaged, plain)
		}
	}
}

func FuzzPack(f *testing.F) {
	f.Add([]byte(`{"delivery":"` + id + `"}`))
	f.Add(Pack([]byte(`{"delivery":"` + id + `"}`)))
	f.Fuzz(func(t *testing.T, data []byte) {
		roundTrip(t, data)
		_, _ = Unpack(data) // it must not panic
	})
}

func BenchmarkPack(b *testing.B) {
	facts := []byte(`{"delivery":"` + id + `","at":"2027-03-10T09:00:00Z","destination":"sklad","status":"delivered","outcome":{"disposition":"accepted","status":200}}`)
	for b.Loop() {
		if _, err := Unpack(Pack(facts)); err != nil {
			b.Fatal(err)
		}
	}
}
