package cli

import (
	"fmt"
	"strings"

	"github.com/schollz/progressbar/v3"
)

// Copied is what a copy of the store holds, and where.
type Copied struct {
	Place          string
	Shops, Entries int64
	// Foreign are the tables that are not Notify's, and were left out.
	Foreign []string
	// KeyFile is empty if the operator keeps the master key.
	KeyFile string
}

type copyCommand struct {
	To string `required:"" placeholder:"URL" help:"An empty database: postgres://user@host:5432/notify. Its password may be in PGPASSWORD, where other users cannot see it."`
}

func (c copyCommand) Run(s *session) error {
	to, err := parseDatabaseURL(strings.TrimSpace(c.To))
	if err != nil {
		return usagef("--to takes a URL like postgres://user:password@host:5432/notify")
	}
	if s.settings.DatabaseURL != "" {
		return usagef("this command copies the SQLite store in NOTIFY_DATA_DIR, so unset NOTIFY_DATABASE_URL for it; pg_dump copies a PostgreSQL store")
	}
	progress := copyProgress{session: s}
	copied, err := s.program.Copy(s.ctx, s.settings, to, progress.show)
	if progress.bar != nil {
		_ = progress.bar.Clear()
	}
	if err != nil {
		return err
	}

	out := s.printer(jsonFlag{})
	out.text("Copied %s and %s to %s.", plural(int(copied.Shops), "shop", "shops"), plural(int(copied.Entries), "entry", "entries"), copied.Place)
	if len(copied.Foreign) > 0 {
		out.text("These tables are not Notify's, and were left out: %s.", strings.Join(copied.Foreign, ", "))
	}
	out.text("Before you start the server:")
	out.text("  Set NOTIFY_DATABASE_URL to the URL that you gave as --to, with its password.")
	if copied.KeyFile == "" {
		out.text("  Leave NOTIFY_SECRET_KEY as it is.")
	} else {
		out.text("  Set NOTIFY_SECRET_KEY to the text in %s. With PostgreSQL that file is not read.", copied.KeyFile)
	}
	out.text("The store in %s is unchanged. Start no server on it again: that would send the waiting messages a second time.", s.settings.DataDir)
	return out.flush(nil)
}

// copyProgress shows a bar on a terminal and, since a copy may run long under a service manager, a line for each tenth elsewhere.
type copyProgress struct {
	*session
	bar    *progressbar.ProgressBar
	tenths int64
}

func (p *copyProgress) show(rows, total int64) {
	if p.bar == nil {
		p.bar = p.progress(int(total), "Copying")
		fmt.Fprintf(p.Stderr, "Copying %d rows.\n", total)
	}
	if tenths := rows * 10 / max(total, 1); tenths > p.tenths && !p.onTerminal() {
		fmt.Fprintf(p.Stderr, "%3d%%  %d rows\n", rows*100/total, rows)
	}
	p.tenths = rows * 10 / max(total, 1)
	_ = p.bar.Set64(rows)
}
