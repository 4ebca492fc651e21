package cli

import (
	"context"
	"errors"
	"fmt"

	"notify/domain"
)

// Archive is the store as an operator handles it.
type Archive interface {
	Verify(ctx context.Context, earlier domain.Head, progress func(entries int)) (domain.Verified, error)
	Rebuild(ctx context.Context, shopID string, progress func(entries int)) error
	Close() error
}

type storeCommands struct {
	Rebuild   rebuildCommand   `cmd:"" help:"Rebuild the projections from the log. Sends nothing."`
	Reprocess reprocessCommand `cmd:"" help:"Process unreadable webhooks again, after an upgrade."`
	Erase     eraseCommand     `cmd:"" help:"Erase a shop, or one buyer's data in it, for good."`
	Backup    backupCommand    `cmd:"" help:"Copy a SQLite store, also while a server runs."`
	Copy      copyCommand      `cmd:"" help:"Copy a stopped SQLite store into an empty PostgreSQL database."`
	Key       keyCommand       `cmd:"" help:"Rotate the master key."`
	Doctor    doctorCommand    `cmd:"" help:"Check the database, key, public URL, mail server and sources, and say what to mend."`
}

type rebuildCommand struct {
	Shop string `placeholder:"SHOP" help:"Only this shop's. Default: every shop's."`
}

func (c rebuildCommand) Run(s *session) error {
	return s.withUseCases(func(use UseCases, archive Archive) error {
		shops, err := use.Log.LoggedShops(s.ctx, c.Shop)
		bar, total := s.progress(-1, "Rebuilding"), 0
		for i := 0; i < len(shops) && err == nil; i++ {
			err = archive.Rebuild(s.ctx, shops[i], func(entries int) {
				total += entries
				_ = bar.Add(entries)
			})
		}
		_ = bar.Finish()
		if err != nil {
			return err
		}
		_, err = fmt.Fprintf(s.Stdout, "Rebuilt the projections of %s from %s.\n", plural(len(shops), "shop", "shops"), plural(total, "entry", "entries"))
		return err
	})
}

type reprocessCommand struct {
	Shop string `placeholder:"SHOP" help:"Only this shop's. Default: every shop's."`
}

func (c reprocessCommand) Run(s *session) error {
	return s.withUseCases(func(use UseCases, _ Archive) error {
		shops, err := use.Log.LoggedShops(s.ctx, c.Shop)
		if err != nil {
			return err
		}
		var routed, unreadable int
		for _, shop := range shops {
			result, failure := use.Router.Reprocess(s.ctx, shop, operator())
			routed, unreadable, err = routed+result.Routed, unreadable+result.StillUnreadable, errors.Join(err, failure)
		}
		fmt.Fprintf(s.Stdout, "%s processed again; %d still unreadable.\n", plural(routed, "webhook", "webhooks"), unreadable)
		return err
	})
}

type backupCommand struct {
	File string `arg:"" help:"The new file to write."`
}

func (c backupCommand) Run(s *session) error {
	if err := s.program.Backup(s.ctx, s.settings, c.File); err != nil {
		return err
	}
	key := "the file secret.key in " + s.settings.DataDir
	if s.settings.SecretKey != "" {
		key = "NOTIFY_SECRET_KEY"
	}
	_, err := fmt.Fprintf(s.Stdout, "Wrote %s. Keep the master key too (%s), in another place: without it the backup cannot be read.\n", c.File, key)
	return err
}
