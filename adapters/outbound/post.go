package outbound

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
)

// PostJSON makes one attempt to post a payload.
func (c *Client) PostJSON(ctx context.Context, target Target, payload any) Reply {
	return c.Attempt(ctx, target, func(ctx context.Context, client *http.Client) error {
		var body bytes.Buffer
		encoder := json.NewEncoder(&body)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(payload); err != nil {
			return err
		}
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, target.URL.String(), &body)
		if err != nil {
			return err
		}
		request.Header.Set("Content-Type", "application/json")
		response, err := client.Do(request)
		if err != nil {
			return err
		}
		return response.Body.Close()
	})
}
