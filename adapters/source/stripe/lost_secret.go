package stripe

import (
	"slices"
	"sync"
	"time"

	"notify/adapters/source/inbound"
	"notify/adapters/source/remote"
	"notify/domain"
)

// A secret that is rolled in the Dashboard leaves the endpoint looking as it did. Anybody can have a request refused, so that
// proves nothing. It does once the API lists an event of that very id, which a stranger cannot know, as still undelivered.

const (
	// maxRefusals and maxRefusedBody bound what forged requests can cost.
	maxRefusals    = 256
	maxRefusedBody = 64 << 10
	// lostSecretPause keeps a fault that no secret fixes, such as a proxy that alters bodies, from replacing endpoints again and again.
	lostSecretPause = domain.Day
)

// refusals holds the ids of the latest events that this process refused, by the secret that was in force.
type refusals struct {
	mu       sync.Mutex
	bySecret map[domain.Secret][]string
}

func (r *refusals) note(secret domain.Secret, body []byte) {
	if secret == "" || len(body) > maxRefusedBody {
		return
	}
	claimed, _ := inbound.Decode[head](body)
	r.mu.Lock()
	defer r.mu.Unlock()
	if id, kept := claimed.ID.ID(), r.bySecret[secret]; id != "" && !slices.Contains(kept, id) {
		if r.bySecret == nil {
			r.bySecret = map[domain.Secret][]string{}
		}
		r.bySecret[secret] = append(kept[max(len(kept)+1-maxRefusals, 0):], id)
	}
}

func (r *refusals) has(secret domain.Secret, id string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Contains(r.bySecret[secret], id)
}

// provesSecretLost reports whether Notify's own endpoint must have sent an event under a secret that Notify lacks.
func (s *session) provesSecretLost(e listedEvent, now time.Time) bool {
	own := s.Memory.Endpoint
	// An event from before the endpoint was sent by an earlier one.
	return !own.Lost && !remote.Recent(s.Memory.FoundLost, now, lostSecretPause) && e.at().After(own.Made) &&
		e.Pending != "0" && s.refused.has(own.Secret, e.ID.ID())
}
