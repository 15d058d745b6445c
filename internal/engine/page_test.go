package engine

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPath(t *testing.T) {
	for address, want := range map[string]string{
		"http://localhost:4312/orders/1042/edit?token=x#top":      "/orders/*/edit",
		"https://a.test/doc/3f2b8c1e-77aa-4d0e-9c11-aa0b6f2e1d90": "/doc/*",
		"https://a.test/v2/step3":                                 "/v2/step3",
		"file:///home/me/app.html":                                "",
	} {
		assert.Equal(t, want, Path(address), address)
	}
}

func TestAddressesAsPeopleTypeThem(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("my app #1.html", nil, 0o666))
	for typed, want := range map[string]string{
		"my app #1.html": `^file:///.*/my%20app%20%231\.html$`, " localhost:3000/a ": "^http://localhost:3000/a$", "about:blank": "^about:blank$", "https://a.test": "^https://a.test$",
	} {
		got, err := absolute(typed)
		require.NoError(t, err)
		assert.Regexp(t, want, got)
	}
	_, err := absolute("missing.html")
	assert.ErrorIs(t, err, ErrInput)
}
