package slack

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strings"

	"notify/adapters/outbound"
	"notify/domain"
)

const (
	defaultAPIURL = "https://slack.com/api"
	// maxAnswerBytes leaves room for a full page of channels.
	maxAnswerBytes = 8 << 20
)

// webAPI makes the few calls itself, since slack-go takes a 200 with `{}` for a success.
type webAPI struct {
	client *outbound.Client
	url    string
}

// call makes one attempt at a method that takes JSON.
func (w webAPI) call(ctx context.Context, method string, token domain.Secret, arguments any) outbound.Reply {
	return w.client.Attempt(ctx, outbound.Target{}, func(ctx context.Context, client *http.Client) error {
		body, err := json.Marshal(arguments)
		if err != nil {
			return err
		}
		request, err := w.request(ctx, method, token, "application/json; charset=utf-8", bytes.NewReader(body))
		if err != nil {
			return err
		}
		response, err := client.Do(request)
		if err != nil {
			return err
		}
		return response.Body.Close()
	})
}

// ask calls a method that takes a form, and decodes its answer whatever the status. Its errors quote nothing that was sent.
func (w webAPI) ask(ctx context.Context, method string, token domain.Secret, form url.Values, answer any) error {
	ctx, cancel := context.WithTimeout(ctx, outbound.AttemptTimeout)
	defer cancel()
	request, err := w.request(ctx, method, token, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()))
	if err != nil {
		return errNoAnswer
	}
	response, err := w.client.Transport(outbound.Target{}).RoundTrip(request)
	if err != nil {
		return errNoAnswer
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusTooManyRequests {
		return errBusy
	}
	if json.NewDecoder(io.LimitReader(response.Body, maxAnswerBytes)).Decode(answer) != nil {
		return errNoAnswer
	}
	return nil
}

func (w webAPI) request(ctx context.Context, method string, token domain.Secret, contentType string, body io.Reader) (*http.Request, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.url+"/"+method, body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", contentType)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token.Reveal())
	}
	return request, nil
}
