package email

import (
	"context"
	"slices"
	"sync"
	"time"
)

const (
	// idleLife is well under the time after which servers and firewalls drop a silent connection.
	idleLife = 10 * time.Second
	// crowdedFor is how long the pool keeps to a limit that the server has shown.
	crowdedFor = time.Minute
)

// pool bounds the connections to the mail server and keeps idle ones for the next mail.
type pool struct {
	size int
	// line is held by the one caller who waits, so that callers are served in order.
	line chan struct{}
	// freed wakes that caller.
	freed chan struct{}

	mu sync.Mutex
	// taken counts the connections that are opening, in use, idle or closing.
	taken        int
	idle         []*session
	crowdedAt    int
	crowdedUntil time.Time
}

func newPool(size int) *pool {
	return &pool{size: size, line: make(chan struct{}, 1), freed: make(chan struct{}, 1)}
}

// take waits for a place, and returns the idle session that is in it, if any. put or drop gives the place back.
func (p *pool) take(ctx context.Context) (*session, error) {
	select {
	case p.line <- struct{}{}:
		defer func() { <-p.line }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	for {
		if idle, ok := p.tryTake(); ok {
			return idle, nil
		}
		select {
		case <-p.freed:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (p *pool) tryTake() (*session, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.idle) - 1; last >= 0 {
		idle := p.idle[last]
		p.idle = p.idle[:last]
		idle.expiry.Stop()
		return idle, true
	}
	if p.taken >= p.size || p.taken >= p.crowdedAt && time.Now().Before(p.crowdedUntil) {
		return nil, false
	}
	p.taken++
	return nil, true
}

// put keeps a session for the next mail.
func (p *pool) put(s *session) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, s)
	s.expiry = time.AfterFunc(idleLife, func() { p.retire(s) })
	p.signal()
}

// drop gives back a place whose connection is closed.
func (p *pool) drop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.taken--
	p.signal()
}

// refused is drop for a connection that the server would not take. If the pool has
// others, the server may allow no more than those: it then keeps to them, and reports true.
func (p *pool) refused() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.taken--
	p.crowdedAt, p.crowdedUntil = p.taken, time.Time{}
	if p.taken > 0 {
		p.crowdedUntil = time.Now().Add(crowdedFor)
	}
	p.signal()
	return p.taken > 0
}

func (p *pool) signal() {
	select {
	case p.freed <- struct{}{}:
	default:
	}
}

// retire ends a session if it is still idle.
func (p *pool) retire(s *session) {
	p.mu.Lock()
	i := slices.Index(p.idle, s)
	if i >= 0 {
		p.idle = slices.Delete(p.idle, i, i+1)
	}
	p.mu.Unlock()
	if i >= 0 {
		s.quit()
		p.drop()
	}
}

func (p *pool) closeIdle() {
	p.mu.Lock()
	idle := slices.Clone(p.idle)
	p.mu.Unlock()
	var closing sync.WaitGroup
	for _, s := range idle {
		closing.Go(func() { p.retire(s) })
	}
	closing.Wait()
}
