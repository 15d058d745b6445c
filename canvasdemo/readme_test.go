//go:build e2e

// This test opens the README, and docs_test.go holds the two to the same text.

package main_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/descry/descry/descrytest"
)

func TestTodoList(t *testing.T) {
	ctx := t.Context()
	page := descrytest.Open(t, "pages/todo.html") // a file or a URL; this app is all one <canvas>

	require.NoError(t, page.Find("the Buy milk checkbox").Check(ctx))
	require.NoError(t, page.Find("the trash icon in the row of Pay rent").Click(ctx))
	require.NoError(t, page.Find("the Progress value").WaitText(ctx, "1 of 3 done"))

	clicks := page.Rod().MustEval("() => state()") // the app's own record
	require.Equal(t, "ticked Buy milk, deleted Pay rent", clicks.Str())
}
