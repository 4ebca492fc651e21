package domain

import (
	"slices"
	"time"
)

// Removable reports whether a stored secret can be taken away, by a Value that is Emptied.
func (s Setting) Removable() bool { return s.Secret && (s.Kind == MapSetting || s.API || s.Signs) }

// Unbound lists the stored secrets that next lacks because it names another address.
func (d Description) Unbound(stored, next Settings) (left []Setting) {
	if !d.moved(stored, next) {
		return nil
	}
	for _, setting := range d.Settings {
		if setting.Secret && next[setting.Key].IsZero() && !stored[setting.Key].IsZero() && !d.leavesWay(setting, stored, next) {
			left = append(left, setting)
		}
	}
	return left
}

// moved reports whether typed sends the secrets elsewhere than stored did. An address that is itself a secret stays when it is omitted.
func (d Description) moved(stored, typed Settings) bool {
	for _, setting := range d.Settings {
		address := typed.Secret(setting.Key)
		if setting.Address && address != stored.Secret(setting.Key) && (address != "" || !setting.Secret) {
			return true
		}
	}
	return false
}

// NamesAddress reports whether the values say where the secrets are sent.
func (d Description) NamesAddress(values Settings) bool {
	return slices.ContainsFunc(d.Settings, func(s Setting) bool { return s.Address && values.Secret(s.Key) != "" })
}

// removesSigner reports whether typed takes away a stored secret that signs.
func (d Description) removesSigner(stored, typed Settings) bool {
	return slices.ContainsFunc(d.Settings, func(s Setting) bool { return s.Signs && typed[s.Key].Emptied && stored.Secret(s.Key) != "" })
}

// SameAddress reports whether two stored settings send the secrets to the same place.
func (d Description) SameAddress(a, b Settings) bool { return !d.moved(a, b) }

// leavesWay reports whether typed enters a way to connect that stored did not use, and that excludes the setting.
func (d Description) leavesWay(setting Setting, stored, typed Settings) bool {
	return d.otherWay(setting, typed) && !d.otherWay(setting, stored)
}

// otherWay reports whether the values use a way to connect that excludes the setting.
func (d Description) otherWay(setting Setting, values Settings) bool {
	return setting.Way != "" && slices.ContainsFunc(d.Settings, func(other Setting) bool {
		return other.Way != "" && other.Way != setting.Way && !values[other.Key].IsZero()
	})
}

// Lapsed reports whether there is a retired secret that is no longer honoured.
func (r RetiredSecret) Lapsed(now time.Time) bool { return r.Secret != "" && !now.Before(r.Until) }
