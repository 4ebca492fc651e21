package console

import (
	"errors"
	"net/http"

	"notify/app"
	"notify/domain"
)

const operatorCookie = "notify_operator"

var errNotOperator = refusal{http.StatusForbidden, "operator"}

// registerOperator adds the operator's pages, which are in English. All but the way in need the operator's own session.
func (c *Console) registerOperator(mux Mux) {
	mux.HandleFunc("GET /operator/enter/{link}", c.serve(inEnglish(showOperatorLink)))
	mux.HandleFunc("POST /operator/enter/{link}", c.serve(inEnglish(useOperatorLink)))
	for pattern, handle := range map[string]handler{
		"GET /operator":                       showFleet,
		"GET /operator/usage":                 showUsage,
		"GET /operator/usage.csv":             exportUsage,
		"GET /operator/shops/{id}":            showFleetShop,
		"POST /operator/shops/{id}/open":      openShop,
		"POST /operator/shops/{id}/suspend":   suspendShop,
		"POST /operator/shops/{id}/reinstate": reinstateShop,
		"POST /operator/shops/{id}/quota":     setQuota,
	} {
		mux.HandleFunc(pattern, c.serve(inEnglish(asOperator(handle))))
	}
}

func inEnglish(handle handler) handler {
	return func(r *request) error {
		r.translator = r.translators[domain.English]
		return handle(r)
	}
}

func asOperator(handle handler) handler {
	return func(r *request) (err error) {
		if r.Operator, err = r.operatorSession(); err != nil {
			return err
		}
		return handle(r)
	}
}

func (r *request) operatorSession() (*domain.Credential, error) {
	session, err := r.use.Operators.Authenticate(r.ctx, domain.CredentialOperatorSession, domain.Secret(r.cookie(operatorCookie)))
	switch {
	case errors.Is(err, app.ErrNoCredential):
		return nil, errNotOperator
	case err != nil:
		return nil, err
	}
	return &session, nil
}

// OperatorBase is the address of the operator's list of shops.
func (r *request) OperatorBase() string { return r.root + "/operator" }

// showOperatorLink only asks, because a chat that the link is pasted into opens it.
func showOperatorLink(r *request) error {
	switch _, err := r.use.Operators.Authenticate(r.ctx, domain.CredentialOperatorLink, r.link()); {
	case errors.Is(err, app.ErrNoCredential):
		return errNotOperator
	case err != nil:
		return err
	}
	return r.show("operator_enter", "", "The operator's page", nil)
}

func useOperatorLink(r *request) error {
	session, err := r.use.Operators.SignIn(r.ctx, r.link())
	switch {
	case err == nil:
		r.setCookie(operatorCookie, session.Secret.Reveal(), session.Lifetime)
	case errors.Is(err, app.ErrNoCredential):
		_, err = r.operatorSession() // after a double click, the first has signed this browser in
	}
	if err != nil {
		return err
	}
	return r.redirect(r.OperatorBase())
}

func openShop(r *request) error {
	session, err := r.use.Operators.EnterShop(r.ctx, r.id(), *r.Operator)
	if err != nil {
		return err
	}
	return r.enter(session, "/shops/"+session.Shop)
}
