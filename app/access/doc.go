// Package access decides who may enter a shop and who gets its mail: links, sessions, API tokens,
// colleagues and recipients' consent, with the emails that carry the links.
package access
