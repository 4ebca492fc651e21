package shops

import (
	"context"
	"slices"
	"strings"

	"notify/app"
	"notify/app/access"
	"notify/app/sources"
	"notify/domain"
)

// Configured is the result of a change of configuration.
type Configured struct {
	Shop     domain.Shop
	Changes  []domain.Change
	Warnings domain.Problems
	added    access.Newcomers
}

// Configurer saves shops' configurations, with all that follows from a change.
type Configurer struct {
	Store        app.Store
	Validator    Validator
	Members      access.Members
	Upkeep       Upkeep
	Forecaster   Forecaster
	Disconnecter sources.Disconnecter
}

// Apply makes a shop match a file. Undoing what was changed elsewhere takes overwrite.
func (c Configurer) Apply(ctx context.Context, file domain.Shop, by domain.Actor, overwrite bool) (Configured, error) {
	var left domain.LeftOut
	return c.configure(ctx, file.ID, by, func(current domain.Shop) (wanted domain.Shop, err error) {
		wanted, left = c.withLeftOut(current, file)
		if overwrite {
			return wanted, nil
		}
		return wanted, refuseUndoing(current, current.ChangesTo(current.Reconfigured(wanted, c.Validator.Types(), c.Store.Now())))
	}, func(shop *domain.Shop) error {
		shop.State.LeaveOut(left)
		return nil
	})
}

// PlanApply says what Apply would change, and what that would stop or erase.
func (c Configurer) PlanApply(ctx context.Context, file domain.Shop, overwrite bool) (Configured, []Consequence, error) {
	current, err := app.ShopOrNone(c.Store.View(ctx, file.ID))
	if err != nil {
		return Configured{}, nil, err
	}
	wanted, _ := c.withLeftOut(current, file)
	plan, err := c.plan(&current, wanted)
	if err == nil && !overwrite {
		err = refuseUndoing(current, plan.Changes)
	}
	if err != nil {
		return Configured{}, nil, err
	}
	consequences, err := c.Forecaster.Consequences(ctx, &current, plan.Shop)
	return plan, consequences, err
}

// plan is what saving a configuration would give.
func (c Configurer) plan(current *domain.Shop, wanted domain.Shop) (Configured, error) {
	next := current.Reconfigured(wanted, c.Validator.Types(), c.Store.Now())
	problems, warnings := c.Validator.CheckChange(*current, next)
	return Configured{Shop: next, Changes: current.ChangesTo(next), Warnings: warnings}, problems.Err()
}

func refuseUndoing(current domain.Shop, changes []domain.Change) error {
	var undone []string
	for _, change := range changes {
		if slices.Contains(current.State.Edited, change.Target()) {
			undone = append(undone, change.Target())
		}
	}
	if len(undone) == 0 {
		return nil
	}
	return domain.Errorf(domain.Conflict,
		"this would undo edits made in the console or API to: %s. Start from `notify export %s`, or pass --overwrite",
		strings.Join(undone, ", "), current.ID)
}

// withLeftOut keeps the language and zone that a file leaves to the shop system, and returns which those are.
func (c Configurer) withLeftOut(current, wanted domain.Shop) (domain.Shop, domain.LeftOut) {
	left := current.State.LeftOut
	for _, source := range wanted.Sources {
		if c.Validator.Sources.HasAPI(source) && current.ID == "" {
			left = domain.LeftOut{Language: true, Timezone: true}
		}
	}
	left.Language, left.Timezone = left.Language && wanted.Language == "", left.Timezone && wanted.Timezone == ""
	if left.Language {
		wanted.Language = current.Language
	}
	if left.Timezone {
		wanted.Timezone = current.Timezone
	}
	return wanted, left
}

// CheckAgainstStored is Check for a file that may leave out secrets that are stored.
func (c Configurer) CheckAgainstStored(ctx context.Context, wanted domain.Shop) (problems, warnings domain.Problems, err error) {
	stored, err := app.ShopOrNone(c.Store.View(ctx, wanted.ID))
	if err != nil {
		return nil, nil, err
	}
	problems, warnings = c.Validator.CheckChange(stored, stored.Reconfigured(wanted, c.Validator.Types(), c.Store.Now()))
	return problems, warnings, nil
}

// Configure implements sources.Configurer.
func (c Configurer) Configure(
	ctx context.Context, shopID string, by domain.Actor, edit func(domain.Shop) (domain.Shop, error), amend func(*domain.Shop) error,
) error {
	_, err := c.configure(ctx, shopID, by, edit, amend)
	return err
}

// Create implements access.ShopCreator.
func (c Configurer) Create(view app.View, change *app.Change, shop domain.Shop, by domain.Actor) error {
	_, err := c.save(view, change, change.Shop.Reconfigured(shop, c.Validator.Types(), change.Now), by)
	return err
}

// configure changes a shop, all or nothing. Mistakes come back as domain.Problems. amend may be nil.
func (c Configurer) configure(
	ctx context.Context, shopID string, by domain.Actor, edit func(domain.Shop) (domain.Shop, error), amend func(*domain.Shop) error,
) (result Configured, err error) {
	err = app.RetryOnConflict(func() error {
		view := c.Store.View(ctx, shopID)
		old, err := app.Admit(view, by)
		if domain.CodeOf(err) == domain.NotFound {
			old, err = &domain.Shop{Revision: app.NoShop}, nil
		}
		if err != nil {
			return err
		}
		wanted, err := edit(old.Clone())
		if err != nil {
			return err
		}
		wanted.ID = shopID
		change := app.NewChange(old, c.Store.Now())
		next := old.Reconfigured(wanted, c.Validator.Types(), change.Now)
		if amend != nil {
			if err := amend(&next); err != nil {
				return err
			}
		}
		if result, err = c.save(view, change, next, by); err == nil {
			_, err = c.Store.Commit(ctx, change)
		}
		return err
	})
	if err != nil {
		return Configured{}, err
	}
	c.Validator.Rules.For(&result.Shop) // or routing would compile the rules, with every other shop's webhooks waiting
	return result, nil
}
