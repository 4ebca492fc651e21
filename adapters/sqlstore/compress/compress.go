// Package compress packs the JSON that the log keeps for ever. Most of it is too short to repeat itself, so it is
// compressed against a dictionary of what Notify and the shop systems usually write.
package compress

import (
	_ "embed"
	"errors"
	"fmt"
	"sync"
	"unicode/utf8"

	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zstd"
)

// The first byte of stored data says how to read the rest. Data is never rewritten, so a
// dictionary must never change: a better one is a new file, with new bytes here.
const (
	// plainJSON is the first byte of what was stored without packing.
	plainJSON = '{'
	s2First   = 1
	zstdFirst = 2
)

//go:embed dictionary1.txt
var dictionary []byte

const (
	// short is the length up to which S2 packs nearly as well as Zstandard, in a sixth of the time. It must never be lowered.
	short = 1024
	// usualStart is where S2 first looks in the dictionary. It is part of the format.
	usualStart = `{"source":"`
	// window bounds the encoder's memory.
	window = 128 << 10
	// maxUnpacked is far above what Notify stores, and keeps an altered row from exhausting the memory.
	maxUnpacked = 256 << 20
)

var (
	s2Dictionary = sync.OnceValue(func() *s2.Dict { return s2.MakeDict(dictionary, []byte(usualStart)) })
	// Encryption and the seals find damage, so the frames need no checksum.
	zstdEncoder = sync.OnceValue(func() *zstd.Encoder {
		return must(zstd.NewWriter(nil, zstd.WithEncoderDictRaw(1, dictionary), zstd.WithEncoderLevel(zstd.SpeedDefault),
			zstd.WithWindowSize(window), zstd.WithEncoderCRC(false), zstd.WithEncoderConcurrency(1), zstd.WithLowerEncoderMem(true)))
	})
	zstdDecoder = sync.OnceValue(func() *zstd.Decoder {
		return must(zstd.NewReader(nil, zstd.WithDecoderDictRaw(1, dictionary), zstd.WithDecoderMaxMemory(maxUnpacked)))
	})
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err) // only for an invalid option
	}
	return value
}

// workroom has the buffers for packing a short text.
type workroom struct{ shortened, packed [2 * short]byte }

var workrooms = sync.Pool{New: func() any { return new(workroom) }}

// Pack compresses any bytes.
func Pack(plain []byte) []byte {
	if len(plain) > short || !utf8.Valid(plain) {
		// With room for the worst case, a body that does not compress is not copied again and again as the result grows.
		return zstdEncoder().EncodeAll(plain, append(make([]byte, 0, 1+zstdEncoder().MaxEncodedSize(len(plain))), zstdFirst))
	}
	room, _ := workrooms.Get().(*workroom)
	defer workrooms.Put(room)
	return append([]byte{s2First}, s2Dictionary().Encode(room.packed[:], shorten(room.shortened[:0], plain))...)
}

var errDamaged = errors.New("the compressed data is damaged")

// Unpack undoes Pack, and returns a JSON object that was never packed as it is.
func Unpack(stored []byte) (plain []byte, err error) {
	if len(stored) == 0 {
		return nil, errDamaged
	}
	switch packed := stored[1:]; stored[0] {
	case plainJSON:
		return stored, nil
	case s2First:
		if length, err := s2.DecodedLen(packed); err != nil || length > short {
			return nil, errDamaged
		}
		if plain, err = s2Dictionary().Decode(nil, packed); err == nil {
			return restore(plain)
		}
	case zstdFirst:
		plain, err = zstdDecoder().DecodeAll(packed, nil)
	default:
		return nil, errDamaged
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	return plain, nil
}
