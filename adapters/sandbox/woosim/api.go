package woosim

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// object is a JSON object.
type object = map[string]any

// request is an authenticated call. id is the last number in its route.
type request struct {
	*http.Request
	query    url.Values
	id, user int
}

// answer is what a route returns. then runs before it is sent, without the lock.
type answer struct {
	status int
	body   any
	header map[string]int
	then   func()
}

func refusal(status int, code string) answer {
	// Messages are in the site's language.
	return answer{status: status, body: struct {
		Code    string `json:"code"`
		Message string `json:"message"`
		Data    object `json:"data"`
	}{code, "Omlouváme se, toto nelze provést.", object{"status": status}}}
}

// endpoint is a route with the parameters that it knows.
type endpoint struct {
	serve      func(*Server, request) answer
	parameters string
}

const (
	paged = "page per_page order orderby "
	dated = "modified_after modified_before dates_are_gmt "
)

var endpoints = map[string]endpoint{
	"GET orders":                {(*Server).listOrders, paged + dated + "status customer search"},
	"GET orders/N":              {(*Server).getOrder, ""},
	"GET orders/N/refunds":      {(*Server).listOrderRefunds, paged},
	"GET products":              {(*Server).listProducts, paged + dated},
	"GET products/N":            {(*Server).getProduct, ""},
	"GET products/N/variations": {(*Server).listVariations, paged},
	"GET products/reviews":      {(*Server).listReviews, paged + "after status"},
	"GET products/reviews/N":    {(*Server).getReview, ""},
	"GET customers":             {(*Server).listCustomers, paged},
	"GET customers/N":           {(*Server).getCustomer, ""},
	"GET webhooks":              {(*Server).listWebhooks, paged + "status"},
	"POST webhooks":             {(*Server).createWebhook, ""},
	"PUT webhooks/N":            {(*Server).updateWebhook, ""},
	"DELETE webhooks/N":         {(*Server).deleteWebhook, "force"},

	"GET settings/products/woocommerce_notify_low_stock_amount": {serve: func(s *Server, _ request) answer {
		return answer{body: object{"id": "woocommerce_notify_low_stock_amount", "value": strconv.Itoa(s.lowStock)}}
	}},
	"GET settings/general/woocommerce_currency": {serve: func(*Server, request) answer {
		return answer{body: object{"id": "woocommerce_currency", "value": "CZK"}}
	}},
}

var numberInRoute = regexp.MustCompile(`/(\d+)`)

func (s *Server) serveAPI(w http.ResponseWriter, r *http.Request, route string, quirks Quirks) {
	reply := s.dispatch(r, route)
	if reply.then != nil {
		reply.then()
	}
	if quirks.Notice != "" {
		fmt.Fprint(w, quirks.Notice)
	} else {
		w.Header().Set("Content-Type", "application/json; charset=UTF-8")
		for name, value := range reply.header {
			w.Header().Set(name, strconv.Itoa(value))
		}
		w.WriteHeader(max(reply.status, http.StatusOK))
	}
	_, _ = w.Write(encode(reply.body)) // the client may have gone
}

// encode escapes slashes, as PHP does.
func encode(value any) []byte {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return []byte(strings.ReplaceAll(string(encoded), "/", `\/`))
}

func (s *Server) dispatch(r *http.Request, route string) answer {
	defer s.lock()()
	if route == "" {
		return answer{body: object{"name": "Kavárna &amp; pražírna", "timezone_string": "Europe/Prague", "namespaces": []string{"wp/v2", "wc/v3"}}}
	}
	call := request{Request: r, query: r.URL.Query()}
	route, versioned := strings.CutPrefix(route, "wc/v3/")
	if found := numberInRoute.FindStringSubmatch(route); found != nil {
		call.id, _ = strconv.Atoi(found[1]) // one that overflows is not found
	}
	name := r.Method + " " + numberInRoute.ReplaceAllString(route, "/N")
	endpoint, known := endpoints[name]
	if !known || !versioned {
		s.mistake("there is no route %s", name)
		return refusal(http.StatusNotFound, "rest_no_route")
	}
	if refused, ok := s.authenticate(&call); !ok {
		return refused
	}
	for parameter := range call.query {
		if !slices.Contains(strings.Fields(endpoint.parameters+" rest_route consumer_key consumer_secret"), parameter) {
			s.mistake("%s has no parameter %s", name, parameter)
		}
	}
	return endpoint.serve(s, call)
}

// key is one for the REST API.
type key struct {
	secret, scope string
	user          int
}

// AddKey makes a key with the scope "read", "write" or "read_write", for a user who may manage the shop.
func (s *Server) AddKey(user int, scope string) (consumerKey, consumerSecret string) {
	defer s.lock()()
	id := s.nextID()
	consumerKey, consumerSecret = fmt.Sprintf("ck_%040d", id), fmt.Sprintf("cs_%040d", id)
	s.users[user], s.keys[consumerKey] = true, &key{secret: consumerSecret, scope: scope, user: user}
	return consumerKey, consumerSecret
}

// RevokeKey deletes a key.
func (s *Server) RevokeKey(consumerKey string) {
	defer s.lock()()
	delete(s.keys, consumerKey)
}

// Keys counts the site's keys.
func (s *Server) Keys() int {
	defer s.lock()()
	return len(s.keys)
}

// DeleteUser ends a user's keys. Their webhooks go on, with an error in place of each body.
func (s *Server) DeleteUser(user int) {
	defer s.lock()()
	delete(s.users, user)
}

// authenticate lets the query's credentials win over the header's.
func (s *Server) authenticate(call *request) (answer, bool) {
	name, secret := call.query.Get("consumer_key"), call.query.Get("consumer_secret")
	if (name == "" || secret == "") && !s.config.StripsAuthorization {
		name, secret, _ = call.BasicAuth()
	}
	right, denied := "read", "view"
	if call.Method != http.MethodGet {
		right, denied = "write", map[string]string{http.MethodPost: "create", http.MethodPut: "edit", http.MethodDelete: "delete"}[call.Method]
	}
	switch key := s.keys[name]; {
	case key == nil || !s.users[key.user]:
		return refusal(http.StatusUnauthorized, "woocommerce_rest_cannot_"+denied), false
	case key.secret != secret || !strings.Contains(key.scope, right):
		return refusal(http.StatusUnauthorized, "woocommerce_rest_authentication_error"), false
	default:
		call.user = key.user
		return answer{}, true
	}
}

func (s *Server) invalid(call request, parameter string) answer {
	s.mistake("%s has a bad %s: %q", call.URL.Path, parameter, call.query.Get(parameter))
	return refusal(http.StatusBadRequest, "rest_invalid_param")
}
