// Package faketest holds what the tests of the fakes share: a cloud on a manual
// clock, a few assertions, and the check of replies against OpenAPI documents.
package faketest
