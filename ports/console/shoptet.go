package console

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"notify/domain"
)

type shoptetPage struct {
	overviewPage
	// Enter is where its buttons post. The link is in no address of the frame, and the page needs no cookie.
	Enter   string
	HasChat bool
}

// showShoptetSettings is the page in the frame of Shoptet's administration.
func showShoptetSettings(r *request) error {
	r.w.Header().Del("Set-Cookie")
	signedOn, err := r.use.SignOns.SignOn(r.ctx, r.form.Get("eshopId"), r.form.Get("code"))
	if err != nil {
		return r.refuseSignOn(err)
	}
	r.w.Header().Set("Content-Security-Policy", r.policy+strings.Join(signedOn.FrameOrigins, " "))
	r.Shop = signedOn.Shop
	r.prefer(r.Shop.Language)
	overview, err := r.overview()
	if err != nil {
		return err
	}
	return r.show("shoptet", "frame", r.Shop.Name, shoptetPage{
		overviewPage: overview, Enter: r.root + "/enter/" + signedOn.Link.Reveal(),
		HasChat: slices.ContainsFunc(r.Shop.Destinations, func(d domain.Destination) bool { return len(d.To) == 0 }),
	})
}

// refuseSignOn may be framed by anybody: whose shop it is has not been proved, and the page has no data or button.
func (r *request) refuseSignOn(err error) error {
	r.w.Header().Set("Content-Security-Policy", r.policy+"*")
	text := r.t("shoptet.refused.text")
	problem, atShoptet := errors.AsType[*domain.SourceError](err)
	switch code := domain.CodeOf(err); {
	case r.use.SignOns.Marketplace == nil:
		return errNotFound
	case atShoptet && (problem.Fault == domain.FaultSuspended || problem.Fault == domain.FaultAccessRefused):
		r.form.status, text = http.StatusForbidden, r.Reason(problem.Fault)
	case atShoptet || code == domain.TooFrequent:
		r.form.status, text = http.StatusServiceUnavailable, r.t("shoptet.busy.text")
	case code == domain.Internal:
		return err
	default:
		r.form.status = http.StatusForbidden
	}
	return r.show("note", "frame", r.t("shoptet.refused"), note{Icon: "alert", Tone: "warn", Text: text})
}
