package dom_test

import (
	"os"
	"testing"

	"github.com/descry/descry/internal/browsertest"
)

func TestMain(m *testing.M) { os.Exit(browsertest.Main(m)) }
