package domain

// Unbound lists the stored secrets that next lacks because it names another address.
func (d Description) Unbound(stored, next Settings) (left []Setting) {
	if !d.moved(stored, next) {
		return nil
	}
	for _, setting := range d.Settings {
		if setting.Secret && next[setting.Key].IsZero() && !stored[setting.Key].IsZero() {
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
