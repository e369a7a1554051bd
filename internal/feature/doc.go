// Package feature reads Gherkin files into scenarios and selects among them.
//
// It is stricter than Gherkin wherever Gherkin would let a mistake pass in
// silence: a scenario with no steps, an outline with no rows, a placeholder that
// no column fills in and a mistyped keyword are all errors. It is more lenient where
// the meaning is plain: keywords in any letter case, tabs, CRLF, a byte order mark,
// UTF-16.
package feature
