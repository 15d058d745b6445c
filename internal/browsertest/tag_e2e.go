//go:build e2e

package browsertest

const e2e = true
