package deliver

import (
	"context"

	"notify/domain"
)

// Editor is a Channel that can change a message that it has sent.
type Editor interface {
	// Edit makes one attempt to replace the message with the given reference, and pings nobody. A message
	// that needs no change is Accepted. One that is deleted, or can never be changed, is Rejected with FaultMessageGone.
	Edit(ctx context.Context, destination domain.Destination, reference string, msg domain.OutboundMessage) domain.Outcome
}
