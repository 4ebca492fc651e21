package app

import (
	"context"
	"sync"

	"notify/domain"
)

// ErrBusy is the refusal of costly work while too much of the same is under way.
var ErrBusy = domain.Fail(domain.TooFrequent, "shop.busy")

// maxTurns is how many callers may run or wait under one key.
const maxTurns = 4

// Turns runs one piece of costly work for each key at a time, in this process, and lets a few more wait.
type Turns struct {
	mutex sync.Mutex
	lines map[string]*line
}

type line struct {
	turn    chan struct{}
	members int
}

// Take waits for the key's turn, or fails with ErrBusy.
func (t *Turns) Take(ctx context.Context, key string) (release func(), err error) {
	t.mutex.Lock()
	if t.lines == nil {
		t.lines = map[string]*line{}
	}
	l := t.lines[key]
	if l == nil {
		l = &line{turn: make(chan struct{}, 1)}
		t.lines[key] = l
	}
	l.members++
	full := l.members > maxTurns
	t.mutex.Unlock()

	leave := func() {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		l.members--
		if l.members == 0 {
			delete(t.lines, key)
		}
	}
	if !full {
		select {
		case l.turn <- struct{}{}:
			return func() { <-l.turn; leave() }, nil
		case <-ctx.Done():
		}
	}
	leave()
	return nil, ErrBusy
}
