package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/inspector"
	"github.com/descry/descry/internal/loopback"
	"github.com/descry/descry/internal/script"
)

// inspection is the state of the inspect command.
type inspection struct {
	source  source
	address string
	out     []string
}

func inspectCommand() *cobra.Command {
	in := &inspection{}
	cmd := &cobra.Command{
		Use:   "inspect (--image FILE | --url URL | --cdp URL)",
		Short: "See what descry sees, try descriptions and record a test, in your browser",
		Long: `See what descry sees, try descriptions and record a test, in your browser.

It prints the address to open, and runs until it is interrupted. It writes neither the cache nor the log.`,
		Example: "  descry inspect --url http://localhost:3000 --out save_test.go",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return classify(in.run(cmd)) },
	}
	in.source.flags(cmd)
	in.source.imageFlag(cmd)
	listenFlag(cmd, &in.address)
	cmd.Flags().StringArrayVar(&in.out, "out", nil, "write the recorded test to this new `file`: .go, .ts for Playwright or .py for pytest; may be repeated")
	return cmd
}

func (in *inspection) check() error {
	if err := in.source.check(); err != nil {
		return err
	}
	for _, path := range in.out {
		_, known := script.LanguageOf(path)
		_, err := os.Stat(path)
		_, folderErr := os.Stat(filepath.Dir(path))
		switch {
		case in.source.image != "":
			return usagef("a screenshot takes no input, so there is no test for --out; record with --url or --cdp")
		case !known:
			return usagef("--out %s names no language; end it in .go, .ts or .py", path)
		case !errors.Is(err, fs.ErrNotExist):
			return usagef("--out would overwrite %s; name another file, or delete it", path)
		case folderErr != nil:
			return usagef("--out %s: %w", path, folderErr)
		}
	}
	return nil
}

func (in *inspection) run(cmd *cobra.Command) error {
	if err := in.check(); err != nil {
		return err
	}
	l, err := listen(in.address)
	if err != nil {
		return err
	}
	defer l.Close()
	d, err := in.client()
	if err != nil {
		return err
	}
	defer d.Close()
	cfg := inspector.Config{Token: cmp.Or(variable("DESCRY_TOKEN"), rand.Text()), Save: in.save}
	if cfg.Page, cfg.Screen, err = in.source.open(cmd, d); err != nil {
		return err
	}
	token := url.QueryEscape(cfg.Token)
	if variable("DESCRY_TOKEN") != "" {
		token = "$DESCRY_TOKEN"
	}
	fmt.Fprintf(cmd.OutOrStdout(), "http://%s/?token=%s\n", l.Addr(), token)
	web := loopback.Server(cmd.Context(), inspector.Handler(cfg))
	defer context.AfterFunc(cmd.Context(), func() { _ = web.Close() })() // a signal is how it ends
	if err := web.Serve(l); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// client returns one that keeps half-typed descriptions out of the cache and the log.
func (in *inspection) client() (*descry.Client, error) {
	d, err := newClient(in.source.opts)
	if err != nil {
		return nil, err
	}
	defer d.Close()
	cfg := (*engine.Client)(d).Config()
	cfg.ReadOnly, cfg.Unlogged, cfg.Screenshots = true, true, "never"
	quiet, err := engine.New(cfg)
	return (*descry.Client)(quiet), err
}

func (in *inspection) save(test script.Test) error {
	for _, path := range in.out {
		language, _ := script.LanguageOf(path) // it was checked
		if err := os.WriteFile(path, []byte(language.Write(test)), 0o666); err != nil {
			return fmt.Errorf("the step was recorded, but the test was not saved: %w", err)
		}
	}
	return nil
}
