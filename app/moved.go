package app

import (
	"notify/app/deliver"
	"notify/app/rules"
	"notify/app/sources"
)

// The use cases that have not moved to these packages yet know them by short names.
type (
	Channel       = deliver.Channel
	Traits        = deliver.Traits
	Preview       = deliver.Preview
	Rulebook      = rules.Rulebook
	CompiledRule  = rules.CompiledRule
	GalleryRule   = rules.GalleryRule
	Param         = rules.Param
	Variable      = rules.Variable
	Request       = sources.Request
	Source        = sources.Source
	RemoteSource  = sources.RemoteSource
	Connection    = sources.Connection
	Plan          = sources.Plan
	Profile       = sources.Profile
	Backlog       = sources.Backlog
	ListedOrder   = sources.ListedOrder
	Marketplace   = sources.Marketplace
	Installation  = sources.Installation
	Administrator = sources.Administrator
)
