package remote

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/singleflight"

	"notify/domain"
)

const (
	// expiryMargin is how long before its end a token is replaced.
	expiryMargin = time.Minute
	// refreshLease outlasts the request that its holder makes.
	refreshLease = Timeout + 5*time.Second
	// refreshWait is the first wait for another node's token. Each further one is as long as all before.
	refreshWait = 200 * time.Millisecond
	// capWait is how long nobody asks again once a vendor says that too many tokens are in use.
	capWait = 2 * time.Minute
	// maxAbandoned keeps an API that rejects every token from using up those that may be valid at once.
	maxAbandoned = 3
)

// ErrTokensUsedUp is how Tokens.Ask reports that the vendor gives out no more tokens for now.
var ErrTokensUsedUp = errors.New("too many tokens are in use")

// Token is a short-lived access token, as a source's memory keeps it.
type Token struct {
	Value     domain.Secret `json:"api_token,omitempty"`
	ReplaceAt time.Time     `json:"replace_at,omitzero"`
	// Issued is when it was asked for.
	Issued time.Time `json:"issued,omitzero"`
	// LeasedUntil keeps all other workers from asking for one.
	LeasedUntil time.Time `json:"leased_until,omitzero"`
	// Abandoned holds the expiry of each token that the API rejected before its time.
	Abandoned []time.Time `json:"abandoned,omitempty"`
}

// Verdict is what an API made of a token.
type Verdict int

// The verdicts. A token counts as accepted unless another might do better.
const (
	Accepted Verdict = iota
	Rejected
	Expired
)

// rejection is a token that the API did not take.
type rejection struct {
	token   domain.Secret
	expired bool
}

func (t Token) usable(now time.Time, rejected rejection) bool {
	return t.Value != "" && t.Value != rejected.token && now.Before(t.ReplaceAt) && !InFuture(t.Issued, now)
}

// leased ignores a lease that ends later than any should, since a wrong clock set it.
func (t Token) leased(now time.Time) bool {
	return now.Before(t.LeasedUntil) && !InFuture(t.LeasedUntil.Add(-capWait), now)
}

// abandoned lists the rejected tokens that still count against the cap.
func (t Token) abandoned(now time.Time, lifetime time.Duration) []time.Time {
	return slices.DeleteFunc(slices.Clone(t.Abandoned), func(expiry time.Time) bool { return !Recent(expiry.Add(-lifetime), now, lifetime) })
}

// lease claims the right to ask for a token, unless there is no need or another worker has it.
func (t *Token) lease(now time.Time, lifetime time.Duration, rejected rejection) bool {
	t.Abandoned = t.abandoned(now, lifetime)
	if t.Value != "" && t.Value == rejected.token {
		if !rejected.expired {
			t.Abandoned = append(t.Abandoned, t.ReplaceAt.Add(expiryMargin))
		}
		t.Value = ""
	}
	if t.usable(now, rejected) || t.leased(now) {
		return false
	}
	t.LeasedUntil = now.Add(refreshLease)
	return true
}

// Tokens gives one task a source's access token. All tasks and nodes share it, and only one asks for the next.
type Tokens struct {
	// Token is the task's copy of the stored one, and is kept up to date.
	Token *Token
	// Lifetime is how long the vendor's tokens last unless a grant says otherwise.
	Lifetime time.Duration
	// Flights is the process's, and Key names the source and its credentials in it.
	Flights *singleflight.Group
	Key     string
	Now     func() time.Time
	// Ready fails if no token may be asked for now.
	Ready func() error
	// Ask gets a new token from the vendor. A lifetime of zero is the usual one.
	Ask func(ctx context.Context) (token domain.Secret, lifetime time.Duration, err error)
	// Store changes the stored token, and Token with it.
	Store func(ctx context.Context, change func(*Token)) error
}

// Use calls send with a token and, if the API does not take that, once more with a new one.
func (t Tokens) Use(ctx context.Context, send func(token domain.Secret) (Verdict, error)) error {
	var rejected rejection
	for range 2 {
		token, err := t.get(ctx, rejected)
		if err != nil {
			return err
		}
		verdict, err := send(token)
		if err != nil || verdict == Accepted {
			return err
		}
		rejected = rejection{token: token, expired: verdict == Expired}
	}
	return nil
}

func (t Tokens) get(ctx context.Context, rejected rejection) (domain.Secret, error) {
	now := t.Now()
	// With no room for another token, the last one is tried until the API takes it or it expires.
	if !rejected.expired && len(t.Token.abandoned(now, t.Lifetime)) >= maxAbandoned {
		rejected = rejection{}
	}
	if t.Token.usable(now, rejected) {
		return t.Token.Value, nil
	}
	if err := t.Ready(); err != nil {
		return "", err
	}
	shared, err, _ := t.Flights.Do(t.Key+" "+rejected.token.Reveal(), func() (any, error) {
		err := t.replace(ctx, rejected)
		return *t.Token, err
	})
	if token, ok := shared.(Token); ok && err == nil {
		*t.Token = token
	}
	return t.Token.Value, err
}

// replace leaves a usable token in the task's copy, or fails.
func (t Tokens) replace(ctx context.Context, rejected rejection) error {
	now, leased := t.Now(), false
	if !t.Token.leased(now) {
		if err := t.Store(ctx, func(stored *Token) { leased = stored.lease(now, t.Lifetime, rejected) }); err != nil {
			return err
		}
	}
	switch until := t.Token.LeasedUntil; {
	case leased:
		return t.refresh(ctx)
	case t.Token.usable(now, rejected):
		return nil
	case until.Sub(now) > refreshLease:
		return Busy(until, domain.Because("remote.tokens_used_up"))
	default:
		held := refreshLease - until.Sub(now)
		return Busy(domain.Earlier(now.Add(max(held, refreshWait)), until), domain.Because("remote.token_pending"))
	}
}

func (t Tokens) refresh(ctx context.Context) error {
	asked := t.Now()
	token, lifetime, err := t.Ask(ctx)
	var leasedUntil time.Time
	if errors.Is(err, ErrTokensUsedUp) {
		leasedUntil = asked.Add(capWait)
		err = Busy(leasedUntil, domain.Because("remote.tokens_used_up"))
	}
	lifetime = cmp.Or(lifetime, t.Lifetime)
	stored := t.Store(ctx, func(stored *Token) {
		stored.LeasedUntil = leasedUntil
		if err == nil {
			stored.Value, stored.Issued, stored.ReplaceAt = token, asked, asked.Add(lifetime-min(expiryMargin, lifetime/2))
		}
	})
	// If the credentials have changed meanwhile, what was said of the old ones must not count.
	return cmp.Or(stored, err)
}
