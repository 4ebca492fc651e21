// Package deliver gets messages to their destinations. The Outbox queues them, the Sender makes
// each attempt through a Channel, and the rest deals with destinations that are slow, down or gone.
package deliver

// MailType is the type of destination by which Notify itself writes to people.
const MailType = "email"
