package cli

import (
	"context"
	"strings"
	"time"

	"notify/domain"
)

// Maintenance is the part of a Program that has to work with a store that may not open.
type Maintenance interface {
	// Doctor reports each check as it is done. Of the shops it checks the one that is named, or else all.
	Doctor(ctx context.Context, settings Settings, shopID string, report func(domain.Finding))
	// RotateKey makes a key itself if next is empty and the key is kept in a file.
	RotateKey(ctx context.Context, settings Settings, next domain.Secret) (Rotation, error)
	// Backup copies the SQLite store to a new file, in whatever format it has.
	Backup(ctx context.Context, settings Settings, path string) error
	// Copy puts the SQLite store into the empty PostgreSQL database at a URL.
	Copy(ctx context.Context, settings Settings, to domain.Secret, progress func(rows, total int64)) (Copied, error)
}

// Rotation is where the keys are after the master key was rotated. Both are empty if the operator keeps them.
type Rotation struct {
	KeyFile, RetiredKeyFile string
}

type doctorCommand struct {
	Shop string `placeholder:"SHOP" help:"Of the shops, check only this one."`
	jsonFlag
}

type findingLine struct {
	OK bool `json:"ok"`
	domain.Finding
}

func (c doctorCommand) Run(s *session) error {
	out, problems := s.printer(c.jsonFlag), 0
	s.program.Doctor(s.ctx, s.settings, c.Shop, func(finding domain.Finding) {
		if s.ctx.Err() != nil {
			return
		}
		line, name := findingLine{OK: finding.Fix == "", Finding: finding}, finding.Name()
		if line.OK {
			out.result(line, "ok    %s: %s", name, oneLine(finding.Found))
		} else {
			problems++
			if !finding.Since.IsZero() {
				finding.Found += " Since " + finding.Since.UTC().Format(time.RFC3339) + "."
			}
			out.result(line, "FAIL  %s: %s\n      %s", name, oneLine(finding.Found), oneLine(finding.Fix))
		}
		_ = out.flush(nil) // the last flush reports a failure
	})
	switch {
	case s.ctx.Err() != nil:
		return s.ctx.Err()
	case problems > 0:
		out.text("%s to mend.", plural(problems, "thing", "things"))
		return out.flush(errReported)
	}
	out.text("Nothing to mend.")
	return out.flush(nil)
}

type keyCommand struct {
	Rotate keyRotateCommand `cmd:"" help:"Replace the master key. Running servers must be restarted afterwards."`
}

type keyRotateCommand struct {
	NewSecretKey string `env:"NOTIFY_NEW_SECRET_KEY" placeholder:"KEY" help:"The new key: 32 bytes in base64. Required where NOTIFY_SECRET_KEY is set."`
}

func (c keyRotateCommand) Run(s *session) error {
	next := domain.Secret(strings.TrimSpace(c.NewSecretKey))
	if next == "" && s.settings.SecretKey != "" {
		return usagef("set NOTIFY_NEW_SECRET_KEY to the new key, and save it first; `openssl rand -base64 32` makes one")
	}
	rotation, err := s.program.RotateKey(s.ctx, s.settings, next)
	if err != nil {
		return err
	}
	out := s.printer(jsonFlag{})
	if rotation.KeyFile == "" {
		out.text("The store is now under the new key. Set NOTIFY_SECRET_KEY to it on every node.")
		out.text("Keep the old key as long as you keep backups made before now.")
	} else {
		out.text("The store is now under the new key in %s. Keep a copy of it in another place.", rotation.KeyFile)
		out.text("The old key is in %s. Backups made before now need it: move it away, or delete it with them.", rotation.RetiredKeyFile)
	}
	out.text("Restart every running server. Until then it serves the shops that it has, and cannot add one.")
	return out.flush(nil)
}
