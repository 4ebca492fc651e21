package webhooks

import (
	"io"
	"net/http"

	"notify/app/deliver"
)

// maxBotEvent has room for the longest message, with the one that it replies to.
const maxBotEvent = 1 << 20

// botEvent takes what a chat service posts for the operator's bot. On anything but 200 that sends it again.
func (h *Handler) botEvent(typeName string, bot deliver.Bot) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !bot.Authentic(r.Header) {
			reply(w, http.StatusForbidden, plain{Error: "the secret token is missing or wrong"})
			return
		}
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBotEvent))
		if err != nil {
			reply(w, http.StatusRequestEntityTooLarge, plain{Error: "the body is too large, or did not arrive"})
			return
		}
		event, err := bot.Read(body)
		if err != nil {
			reply(w, http.StatusBadRequest, plain{Error: err.Error()})
			return
		}
		if err := h.use.Chats.HandleEvent(r.Context(), typeName, event); err != nil {
			h.failures.Do(func() { h.log.Error("cannot act on a bot's event", "type", typeName, "error", err) })
			reply(w, http.StatusServiceUnavailable, plain{Error: "it could not be stored; send it again"})
			return
		}
		reply(w, http.StatusOK, plain{OK: true})
	}
}
