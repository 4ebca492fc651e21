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
func showShoptetSettings(v *request) error {
	v.w.Header().Del("Set-Cookie")
	signedOn, err := v.use.SignOns.SignOn(v.ctx, v.form.Get("eshopId"), v.form.Get("code"))
	if err != nil {
		return v.refuseSignOn(err)
	}
	v.w.Header().Set("Content-Security-Policy", policy+strings.Join(signedOn.FrameOrigins, " "))
	v.Shop = signedOn.Shop
	v.prefer(v.Shop.Language)
	overview, err := v.overview()
	if err != nil {
		return err
	}
	return v.show("shoptet", "frame", v.Shop.Name, shoptetPage{
		overviewPage: overview, Enter: v.root + "/enter/" + signedOn.Link.Reveal(),
		HasChat: slices.ContainsFunc(v.Shop.Destinations, func(d domain.Destination) bool { return len(d.To) == 0 }),
	})
}

// refuseSignOn may be framed by anybody: whose shop it is has not been proved, and the page has no data or button.
func (v *request) refuseSignOn(err error) error {
	v.w.Header().Set("Content-Security-Policy", policy+"*")
	text := v.t("shoptet.refused.text")
	problem, atShoptet := errors.AsType[*domain.SourceError](err)
	switch code := domain.CodeOf(err); {
	case v.use.SignOns.Marketplace == nil:
		return errNotFound
	case atShoptet && (problem.Fault == domain.FaultSuspended || problem.Fault == domain.FaultAccessRefused):
		v.form.status, text = http.StatusForbidden, v.Reason(problem.Fault)
	case atShoptet || code == domain.TooFrequent:
		v.form.status, text = http.StatusServiceUnavailable, v.t("shoptet.busy.text")
	case code == domain.Internal:
		return err
	default:
		v.form.status = http.StatusForbidden
	}
	return v.show("note", "frame", v.t("shoptet.refused"), note{Icon: "alert", Tone: "warn", Text: text})
}
