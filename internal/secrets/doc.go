// Package secrets finds credentials and the values of Secrets in text, so that an
// invariant can object to them and reports can hide them. docs/traces.md has the rule.
//
// A secret is cut into overlapping pieces, which go into an index. A text is searched
// by looking up what starts at each of its bytes, so the time that takes does not depend
// on how many secrets there are. Secrets and texts are both normalized first, which
// takes out white space and undoes quoting, and the encoded parts of a text are decoded
// and searched in turn. No secret is therefore kept in more than one form.
package secrets
