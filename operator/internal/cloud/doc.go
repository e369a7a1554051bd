// Package cloud makes calls through a vendor's SDK uniform: each has a deadline
// and a span, and fails with an [Error] whose class does not depend on the SDK.
package cloud
