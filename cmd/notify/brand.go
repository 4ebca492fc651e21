package main

import (
	"fmt"

	"notify/domain"
	"notify/ports/cli"
	"notify/ports/console"
)

// brandOf is the operator's brand, with the address at which a logo's file is served.
func brandOf(settings cli.Settings) domain.Brand {
	brand := settings.Brand
	if settings.LogoFile != "" {
		brand.LogoURL = settings.ReachedAt(settings.Listen) + console.LogoPath
	}
	return brand
}

func readLogo(settings cli.Settings) (console.Logo, error) {
	logo, err := console.ReadLogo(settings.LogoFile)
	if err != nil {
		return logo, fmt.Errorf("NOTIFY_BRAND_LOGO: %w", err)
	}
	return logo, nil
}
