package email

import (
	"archive/zip"
	"bytes"
	"strings"

	"github.com/wneessen/go-mail"

	"notify/domain"
)

// maxPlainAttachment keeps a mail, which encoding makes a third larger, under the 10 MB that many servers take.
const maxPlainAttachment = 5 << 20

// attach adds a table as a CSV file, which is zipped if it is large.
func attach(message *mail.Msg, table domain.Table) error {
	var file bytes.Buffer
	if err := table.WriteCSV(&file); err != nil {
		return err
	}
	if file.Len() <= maxPlainAttachment {
		return message.AttachReader(table.FileName, &file, mail.WithFileContentType(domain.CSVContentType))
	}
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	entry, err := archive.CreateHeader(&zip.FileHeader{Name: table.FileName, Method: zip.Deflate, Modified: table.At})
	if err == nil {
		_, err = file.WriteTo(entry)
	}
	if err == nil {
		err = archive.Close()
	}
	if err != nil {
		return err
	}
	return message.AttachReader(strings.TrimSuffix(table.FileName, ".csv")+".zip", &zipped, mail.WithFileContentType("application/zip"))
}
