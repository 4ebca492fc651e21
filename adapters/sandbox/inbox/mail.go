package inbox

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/mail"
	"strings"
	"unicode/utf8"
)

// readMail decodes a mail, and fails for one that a strict provider would bounce.
func readMail(raw []byte) (Received, error) {
	message, err := mail.ReadMessage(bytes.NewReader(raw))
	if err != nil {
		return Received{}, err
	}
	for _, name := range []string{"From", "To", "Date", "Message-Id", "Subject"} {
		if count := len(message.Header[name]); count != 1 {
			return Received{}, fmt.Errorf("it has %d %s headers", count, name)
		}
	}
	received := Received{Kind: Email, Header: http.Header(message.Header), Body: raw}
	if received.Subject, err = new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject")); err != nil {
		return Received{}, err
	}
	parts := map[string]string{}
	if err := received.readParts(message.Header.Get("Content-Type"), message.Body, parts); err != nil {
		return Received{}, err
	}
	if blank(parts["text/plain"]) || blank(parts["text/html"]) {
		return Received{}, errors.New("it lacks plain text or HTML")
	}
	received.Text, received.HTML = "Subject: "+received.Subject+"\n\n"+parts["text/plain"], parts["text/html"]
	if !utf8.ValidString(received.Text + received.HTML) {
		return Received{}, errors.New("it is not UTF-8")
	}
	return received, nil
}

// readParts keeps a multipart body's files, and puts its other parts into texts by their media types.
func (r *Received) readParts(contentType string, body io.Reader, texts map[string]string) error {
	_, parameters, err := mime.ParseMediaType(contentType)
	if err != nil {
		return err
	}
	reader := multipart.NewReader(body, parameters["boundary"])
	for {
		part, err := reader.NextPart()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = r.readPart(part, texts)
		}
		if err != nil {
			return err
		}
	}
}

func (r *Received) readPart(part *multipart.Part, texts map[string]string) error {
	contentType := part.Header.Get("Content-Type")
	if strings.HasPrefix(contentType, "multipart/") {
		return r.readParts(contentType, part, texts)
	}
	var decoded io.Reader = part // which undoes quoted-printable itself
	if strings.EqualFold(part.Header.Get("Content-Transfer-Encoding"), "base64") {
		decoded = base64.NewDecoder(base64.StdEncoding, part)
	}
	content, err := io.ReadAll(decoded)
	if mediaType, _, _ := strings.Cut(contentType, ";"); part.FileName() != "" {
		r.Attachments = append(r.Attachments, Attachment{Name: part.FileName(), Type: mediaType, Content: content})
	} else {
		texts[mediaType] = strings.TrimSpace(strings.ReplaceAll(string(content), "\r\n", "\n"))
	}
	return err
}
