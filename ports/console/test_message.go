package console

import (
	"net/url"
	"strconv"
	"strings"

	"notify/domain"
)

func testDestination(r *request) error { return r.test(r.id(), "") }

// test sends a test message. If it fails, the page still says what was done before.
func (r *request) test(id, done string) error {
	tested, err := r.use.Tester.Test(r.ctx, r.Shop.ID, id, r.Credential.Actor())
	switch {
	case domain.CodeOf(err) == domain.TooFrequent && done != "":
		return r.done("/destinations/"+id, done, "trouble", "too_many_tests")
	case err != nil:
		return err
	case tested.Arrived() == len(tested):
		return r.done(r.afterDestination(id, true), "tested")
	case tested[0].Recipient == "":
		return r.done("/destinations/"+id, done, "trouble", "test", "fault", string(tested.Outcome().Fault))
	}
	// Recipients go by their place in the list, which keeps their addresses out of the browser's history and a proxy's log.
	query := url.Values{"done": {done}, "arrived": {strconv.Itoa(tested.Arrived())}}
	for i, one := range tested {
		if one.Disposition != domain.Accepted {
			query.Add("missed", strconv.Itoa(i)+"."+string(one.Fault))
		}
	}
	return r.redirect(r.Base() + "/destinations/" + id + "?" + query.Encode())
}

// testReport names the recipients whom the test before this page did not reach, with one banner for each reason.
func (r *request) testReport() (banners []banner) {
	if r.Shop == nil || r.Shop.Destination(r.id()) == nil {
		return nil
	}
	query, recipients := r.raw.URL.Query(), r.Shop.Destination(r.id()).To
	if arrived, _ := strconv.Atoi(query.Get("arrived")); arrived > 0 { // what is no number is none
		banners = append(banners, banner{"good", r.t("test.arrived", arrived, len(recipients))})
	}
	var faults []domain.Fault
	missed := map[domain.Fault][]string{}
	for _, one := range query["missed"] {
		place, name, _ := strings.Cut(one, ".")
		i, err := strconv.Atoi(place)
		if err != nil || i < 0 || i >= len(recipients) {
			continue
		}
		fault := domain.Fault(name)
		if missed[fault] == nil {
			faults = append(faults, fault)
		}
		missed[fault] = append(missed[fault], recipients[i])
	}
	for _, fault := range faults {
		banners = append(banners, banner{"warn", joined(" ", r.t("test.missed", strings.Join(missed[fault], ", ")), r.Reason(fault))})
	}
	return banners
}
