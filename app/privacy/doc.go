// Package privacy exports one buyer's personal data, and erases it: a buyer's, a source's, a whole shop's, or what is past its time.
package privacy
