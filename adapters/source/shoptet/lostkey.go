package shoptet

import (
	"context"
	"crypto/sha256"
	"slices"
	"sync"
	"time"

	"notify/adapters/source/remote"
	"notify/domain"
)

// A backup from before a renewal holds a key that Shoptet no longer signs with. Anybody can make Notify refuse
// a request, and any outage fills Shoptet's history with failures, so neither proves that. Together they do:
// a notification in the history is the very one that Notify has just refused.

const (
	// maxRefusalsKept and maxRefusedBody bound what forged requests can cost.
	maxRefusalsKept = 128
	maxRefusedBody  = 64 << 10
	// lostKeyPause keeps a fault that no key fixes, such as a proxy that alters bodies, from renewing it again and again.
	lostKeyPause = 24 * time.Hour
	// renewalForLostKey is the keyring's Renewal until Connect has made the new key.
	renewalForLostKey = "lost"
)

type refusedWebhook struct {
	repeatKey [sha256.Size]byte
	at        time.Time
}

// refusedWebhooks holds the latest requests that this process refused, by the key that was in force.
type refusedWebhooks struct {
	mu    sync.Mutex
	byKey map[domain.Secret][]refusedWebhook
}

func (r *refusedWebhooks) note(key domain.Secret, body []byte, now time.Time) {
	if key == "" || len(body) > maxRefusedBody {
		return
	}
	webhook, _ := asWebhook(body)
	if webhook.Topic == "" {
		return
	}
	refused := refusedWebhook{sha256.Sum256([]byte(webhook.RepeatKeys[0])), now}
	r.mu.Lock()
	defer r.mu.Unlock()
	kept := slices.DeleteFunc(r.byKey[key], func(old refusedWebhook) bool { return old.repeatKey == refused.repeatKey })
	r.byKey[key] = append(slices.Delete(kept, 0, max(0, len(kept)+1-maxRefusalsKept)), refused)
}

// explains reports whether a refusal under this key is why the notification failed.
func (r *refusedWebhooks) explains(key domain.Secret, failed notification) bool {
	repeatKey := sha256.Sum256([]byte(failed.webhook.RepeatKeys[0]))
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.ContainsFunc(r.byKey[key], func(refused refusedWebhook) bool {
		// A copy that was sent long after Shoptet's last attempt is no attempt of Shoptet's.
		return refused.repeatKey == repeatKey && (failed.attempted.IsZero() || !failed.attempted.Before(refused.at.Add(-remote.ClockSkew)))
	})
}

// noticeLostKey has the next Connect make a new key if the failed notifications prove the stored one wrong.
func (s *session) noticeLostKey(ctx context.Context, failed []notification) error {
	keys, now := s.memory.Keys, s.now()
	if !keys.currentFor(s.credential()) || remote.Recent(keys.FoundLost, now, lostKeyPause) {
		return nil
	}
	proves := func(n notification) bool {
		// What is older than the key may have been signed with the one before.
		return (keys.Made.After(now) || !n.at.Before(domain.SourceTime(keys.Made))) && s.refused.explains(keys.Current, n)
	}
	if !slices.ContainsFunc(failed, proves) {
		return nil
	}
	s.log().Warn("Shoptet signs with a key that Notify does not have, so a new one will be made")
	return s.remember(ctx, func(m *memory) {
		if m.Keys.Current == keys.Current {
			m.Keys.Renewal, m.Keys.FoundLost = renewalForLostKey, now
		}
	})
}
