package webhooks

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"slices"
	"sync"
	"time"
)

const (
	// MaxBody is the largest webhook that is taken.
	MaxBody = 5 << 20

	// A body is in memory before its signature can be checked. Nearly all fit in one piece, and those never
	// wait. Further pieces come from a budget as the bytes arrive, so that strangers cannot fill the memory.
	pieceSize   = 64 << 10
	pieceBudget = 64 << 20 / pieceSize
	// slowAfter is how long a sender may take before it has to give way to one that needs its pieces.
	slowAfter = time.Second
	roomWait  = 2 * time.Second
	roomPoll  = 25 * time.Millisecond
)

var (
	errTooLarge   = errors.New("the body is larger than 5 MiB")
	errIncomplete = errors.New("the body did not arrive in time")
	errCrowded    = errors.New("too many large bodies at once")
)

// bodyReader shares the budget between the large bodies in hand.
type bodyReader struct {
	mutex sync.Mutex
	used  int
	// large is oldest first.
	large []*largeBody
}

type largeBody struct {
	control *http.ResponseController
	pieces  int
	// awaited says that a read from its sender is under way. The time since start leaves out waits for the budget.
	awaited bool
	start   time.Time
}

// read returns the body, and what to call once it is no longer needed.
func (b *bodyReader) read(w http.ResponseWriter, r *http.Request) (body []byte, release func(), err error) {
	release = func() {}
	if r.ContentLength > MaxBody {
		return nil, release, errTooLarge
	}
	// The declared length is trusted only for a little: a stranger may declare much and send nothing.
	first := bytes.NewBuffer(make([]byte, 0, min(max(r.ContentLength, 0), 8<<10)+bytes.MinRead))
	if _, err := first.ReadFrom(io.LimitReader(r.Body, pieceSize)); err != nil {
		return nil, release, errIncomplete
	}
	if first.Len() < pieceSize {
		return first.Bytes(), release, nil
	}

	large := &largeBody{control: http.NewResponseController(w), start: time.Now()}
	b.locked(func() { b.large = append(b.large, large) })
	body, err = b.readRest(large, first.Bytes(), http.MaxBytesReader(w, r.Body, MaxBody-pieceSize))
	return body, func() { b.locked(func() { b.drop(large) }) }, err
}

func (b *bodyReader) readRest(large *largeBody, first []byte, rest io.Reader) ([]byte, error) {
	pieces := [][]byte{first}
	for {
		if err := b.awaitPiece(large); err != nil {
			return nil, err
		}
		piece := bytes.NewBuffer(make([]byte, 0, pieceSize+bytes.MinRead))
		_, err := piece.ReadFrom(io.LimitReader(rest, pieceSize))
		b.locked(func() { large.awaited = false })
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			return nil, errTooLarge
		}
		if err != nil {
			return nil, errIncomplete
		}
		pieces = append(pieces, piece.Bytes())
		if piece.Len() < pieceSize {
			return slices.Concat(pieces...), nil
		}
	}
}

func (b *bodyReader) awaitPiece(large *largeBody) (err error) {
	for asked := time.Now(); ; time.Sleep(roomPoll) {
		b.locked(func() { err = b.takePiece(large, asked) })
		if !errors.Is(err, errCrowded) || time.Since(asked) > roomWait {
			return err
		}
	}
}

func (b *bodyReader) takePiece(large *largeBody, asked time.Time) error {
	now := time.Now()
	if b.used >= pieceBudget {
		isSlow := func(other *largeBody) bool { return other.awaited && now.Sub(other.start) > slowAfter }
		if i := slices.IndexFunc(b.large, isSlow); i >= 0 {
			_ = b.large[i].control.SetReadDeadline(now) // at worst the server's own limit ends it
			b.drop(b.large[i])
		}
	}
	switch place := slices.Index(b.large, large); {
	case place < 0:
		return errIncomplete
	// The oldest may exceed the budget, or half-read bodies would all wait for each other.
	case place > 0 && b.used >= pieceBudget:
		return errCrowded
	}
	b.used++
	large.pieces++
	large.awaited, large.start = true, large.start.Add(now.Sub(asked))
	return nil
}

func (b *bodyReader) drop(large *largeBody) {
	b.large = slices.DeleteFunc(b.large, func(other *largeBody) bool { return other == large })
	b.used, large.pieces = b.used-large.pieces, 0
}

func (b *bodyReader) locked(change func()) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	change()
}
