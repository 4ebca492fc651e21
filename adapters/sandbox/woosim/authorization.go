package woosim

import (
	"html"
	"net/http"
	"net/url"
	"slices"
)

// serveAuthorization is the page on which a signed-in administrator gives an application a key. Its buttons
// post answer=approve or answer=deny to the same address. WooCommerce wants the callback on HTTPS; here it is on loopback.
func (s *Server) serveAuthorization(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	for _, name := range []string{"app_name", "scope", "user_id", "return_url", "callback_url"} {
		if query.Get(name) == "" {
			s.refuseAuthorization(w, "Missing parameter "+name)
			return
		}
	}
	back, err := url.Parse(query.Get("return_url"))
	switch {
	case !slices.Contains([]string{"read", "write", "read_write"}, query.Get("scope")):
		s.refuseAuthorization(w, "Invalid scope")
		return
	case err != nil || back.Host == "":
		s.refuseAuthorization(w, "The return_url is not a valid URL")
		return
	case r.Method != http.MethodPost:
		page(w, http.StatusOK, "<h1>"+html.EscapeString(query.Get("app_name"))+` would like to connect to your store</h1><form method="post">`+
			`<button name="answer" value="approve" id="approve">Approve</button> <button name="answer" value="deny" id="deny">Deny</button></form>`)
		return
	}

	result := back.Query()
	result.Set("user_id", query.Get("user_id"))
	result.Set("success", "0")
	if r.PostFormValue("answer") == "approve" {
		if !s.grant(r, query) {
			page(w, http.StatusUnauthorized, "<p>Error: An error occurred in the request and at the time were unable to send the consumer data.</p>")
			return
		}
		result.Set("success", "1")
	}
	back.RawQuery = result.Encode()
	http.Redirect(w, r, back.String(), http.StatusFound)
}

// grant posts a new key, unsigned and without naming the shop. Any answer but 200 deletes the key again.
func (s *Server) grant(r *http.Request, query url.Values) bool {
	key, secret := s.AddKey(Administrator, query.Get("scope"))
	body := encode(object{
		"key_id": s.Keys(), "user_id": query.Get("user_id"), "consumer_key": key, "consumer_secret": secret, "key_permissions": query.Get("scope"),
	})
	if s.post(r.Context(), query.Get("callback_url"), http.Header{"Content-Type": {"application/json;charset=UTF-8"}}, body) != http.StatusOK {
		s.RevokeKey(key)
		return false
	}
	return true
}

func (s *Server) refuseAuthorization(w http.ResponseWriter, why string) {
	defer s.lock()()
	s.mistake("the authorization page: %s", why)
	page(w, http.StatusUnauthorized, "<p>Error: "+why+".</p>")
}
