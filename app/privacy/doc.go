// Package privacy erases personal data: one buyer's, a source's, a whole shop's, or what is past its retention period.
package privacy
