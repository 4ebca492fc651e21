// Package sources keeps shops connected to their shop systems: it installs the add-on, registers
// webhooks, catches up on what was missed, and works out which entity a source's id stands for.
package sources
