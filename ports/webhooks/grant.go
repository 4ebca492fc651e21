package webhooks

import (
	"context"
	"errors"
	"io"
	"net/http"

	"notify/app"
	"notify/domain"
)

const maxGrant = 8 << 10

// grant takes the credentials that a shop posts once its owner has approved. On anything but 200 it withdraws them.
func (h *Handler) grant(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxGrant))
	if err != nil {
		reply(w, http.StatusRequestEntityTooLarge, plain{Error: "the body is too large, or did not arrive"})
		return
	}
	err = h.use.Connector.Finish(context.WithoutCancel(r.Context()), r.PathValue("shop"), r.PathValue("source"), body)
	_, refused := errors.AsType[*domain.SourceError](err)
	switch {
	case err == nil:
		reply(w, http.StatusOK, plain{OK: true})
	case errors.Is(err, app.ErrNoCredential):
		reply(w, http.StatusForbidden, plain{Error: "the token is unknown, used or expired"})
	case refused || domain.CodeOf(err) != domain.Internal:
		h.log.Warn("a shop's credentials were not taken", "shop", r.PathValue("shop"), "source", r.PathValue("source"), "reason", err.Error())
		reply(w, http.StatusForbidden, plain{Error: "the credentials do not work, or the source has changed meanwhile"})
	default:
		h.log.Error("cannot store a shop's credentials", "error", err)
		reply(w, http.StatusServiceUnavailable, plain{Error: "they could not be stored; try again"})
	}
}
