package domain

import "slices"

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
