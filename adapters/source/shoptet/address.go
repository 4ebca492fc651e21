package shoptet

import (
	"slices"

	"notify/adapters/source/remote"
	"notify/domain"
)

const maxURLLength = 2000

// webhookPorts are those that Shoptet calls; the empty one is the scheme's own.
var webhookPorts = []string{"", "80", "8080", "443", "8443"}

// checkWebhookURL refuses an address that Shoptet would not take or could not reach.
func (a *Adapter) checkWebhookURL(address string) error {
	parsed, err := remote.CheckWebhookURL(address, a.sandboxed)
	switch {
	case err != nil:
		return err
	case len(address) > maxURLLength:
		return remote.Fail(domain.FaultNeedsPublicURL, "shoptet.url_too_long", maxURLLength)
	case !slices.Contains(webhookPorts, parsed.Port()) && !remote.IsLoopback(parsed.Hostname()):
		return remote.Fail(domain.FaultNeedsPublicURL, "shoptet.url_port", parsed.Port())
	default:
		return nil
	}
}
