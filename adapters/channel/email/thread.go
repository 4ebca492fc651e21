package email

import (
	"crypto/sha256"
	"fmt"

	"github.com/wneessen/go-mail"

	"notify/domain"
)

// thread makes every mail of a conversation, the first too, refer to one made-up root. That holds them
// together even if a relay replaces the first one's Message-ID, or its reader has deleted it.
func thread(message *mail.Msg, conversation domain.Conversation, host string) {
	hash := sha256.Sum256([]byte(conversation.Key))
	references := fmt.Sprintf("<order-%x%s>", hash[:16], host)
	if conversation.First != "" {
		references += " " + conversation.First // one value, since the library would join several with commas
		message.SetGenHeader(mail.HeaderInReplyTo, conversation.First)
	}
	message.SetGenHeader(mail.HeaderReferences, references)
}
