package webhooks

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"notify/domain"
)

// probePath lies beside the webhooks, so that a proxy treats it as it does them.
const probePath = "/webhooks/probe"

func (h *Handler) probe(w http.ResponseWriter, r *http.Request) {
	reply(w, http.StatusOK, h.use.Receiver.Prove(r.URL.Query().Get("challenge")))
}

// Probe calls a public URL as a shop system would, and returns how the Notify behind it answers the challenge.
func Probe(ctx context.Context, publicURL, challenge string) (domain.Proof, error) {
	const wait, longestAnswer = 5 * time.Second, 1 << 10
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, publicURL+probePath+"?challenge="+url.QueryEscape(challenge), nil)
	if err != nil {
		return domain.Proof{}, err
	}
	client := http.Client{
		Timeout: wait, Transport: &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	response, err := client.Do(request)
	if err != nil {
		return domain.Proof{}, fmt.Errorf("it does not answer: %w", errors.Unwrap(err))
	}
	defer response.Body.Close()
	if response.StatusCode/100 == 3 {
		return domain.Proof{}, errors.New("it redirects, and shop systems do not follow")
	}
	var answer domain.Proof
	if json.NewDecoder(io.LimitReader(response.Body, longestAnswer)).Decode(&answer) != nil || answer.Proof == "" {
		return domain.Proof{}, fmt.Errorf("something other than Notify answers, with status %d", response.StatusCode)
	}
	return answer, nil
}
