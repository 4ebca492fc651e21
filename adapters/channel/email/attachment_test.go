package email

import (
	"archive/zip"
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/wneessen/go-mail"

	"notify/domain"
)

func TestAFileTooLargeForMailIsZipped(t *testing.T) {
	table := domain.Table{
		FileName: "unpaid.csv", Separator: ';', Columns: []domain.Column{{Name: "Zboží"}},
		Rows: slices.Repeat([][]string{{strings.Repeat("káva ", 1000)}}, 1000),
	}
	message := mail.NewMsg()
	if err := attach(message, table); err != nil {
		t.Fatal(err)
	}
	file := message.GetAttachments()[0]
	var content bytes.Buffer
	if _, err := file.Writer(&content); err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(content.Bytes()), int64(content.Len()))
	if err != nil {
		t.Fatal(err)
	}
	if inner := archive.File[0]; file.Name != "unpaid.zip" || inner.Name != "unpaid.csv" || inner.UncompressedSize64 <= maxPlainAttachment {
		t.Errorf("%s holds %s of %d bytes", file.Name, inner.Name, inner.UncompressedSize64)
	}
}
