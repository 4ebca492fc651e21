package cli

import (
	"fmt"
	"strings"

	"notify/app/privacy"
)

type eraseCommand struct {
	Shop string `required:"" placeholder:"SHOP" help:"The shop's id."`
	// A pointer, so that a script's empty variable is told from a flag that was left out.
	Customer  *string `placeholder:"EMAIL" help:"Erase this buyer's data."`
	WholeShop bool    `help:"Erase the whole shop: all its data, its configuration and its key."`
}

var errEmptyCustomer = usagef("--customer is empty; give the buyer's email address")

func (c eraseCommand) Run(s *session) error {
	switch {
	case c.WholeShop == (c.Customer != nil):
		return usagef("say what to erase: either --customer EMAIL or --whole-shop")
	case c.WholeShop:
		return s.withUseCases(func(use UseCases, _ Archive) error { return c.eraseShop(s, use) })
	case strings.TrimSpace(*c.Customer) == "":
		return errEmptyCustomer
	}
	return s.withUseCases(func(use UseCases, _ Archive) error { return c.eraseBuyer(s, use) })
}

const backupsRemain = "Backups made before now still hold that data."

func (c eraseCommand) eraseShop(s *session, use UseCases) error {
	erased, err := use.Eraser.EraseShop(s.ctx, c.Shop, operator())
	if err != nil {
		return unfinishedErasure(erased, err)
	}
	_, err = fmt.Fprintf(s.Stdout, "Shop %s is erased: its key, its configuration and %s. %s\n", c.Shop, plural(erased, "payload", "payloads"), backupsRemain)
	return err
}

func (c eraseCommand) eraseBuyer(s *session, use UseCases) error {
	held, erased, err := use.Buyers.Erase(s.ctx, privacy.Request{Shop: c.Shop, Email: *c.Customer, By: operator()})
	if err != nil {
		return unfinishedErasure(erased, err)
	}
	out := s.printer(jsonFlag{})
	switch {
	case erased == 0 && len(held.StillNamed) > 0:
		out.text("Shop %s holds no order of that address: 0 payloads erased.", c.Shop)
	case erased == 0:
		out.text("Shop %s holds nothing of that address: 0 payloads erased.", c.Shop)
	default:
		out.text("The buyer is erased from %s. %s", plural(erased, "payload", "payloads"), backupsRemain)
	}
	for _, named := range held.StillNamed {
		out.text("The %s %s still names the address, and was left as it is. Change it, and erase again to remove its old version.", named.Part, named.ID)
	}
	return out.flush(nil)
}

// exportBuyer is `notify export` with --customer.
func exportBuyer(s *session, shopID, email string) error {
	if strings.TrimSpace(email) == "" {
		return errEmptyCustomer
	}
	return s.withUseCases(func(use UseCases, _ Archive) error {
		if _, err := use.Log.LoggedShops(s.ctx, shopID); err != nil {
			return err
		}
		export, err := use.Buyers.Export(s.ctx, privacy.Request{Shop: shopID, Email: email, By: operator()})
		if err != nil {
			return err
		}
		return export.WriteJSON(s.Stdout)
	})
}

func unfinishedErasure(erased int, err error) error {
	if erased == 0 {
		return err
	}
	return fmt.Errorf("the erasure is not complete; run the command again: %v", err) //nolint:errorlint // an interruption must say this too
}
