package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"io"
	"net"

	"github.com/spf13/cobra"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/server"
)

func serveCommand() *cobra.Command {
	var (
		opts    descry.Options
		address string
		tied    bool
	)
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Find and act over HTTP, for other harnesses",
		Long: `Find and act over HTTP, for other harnesses. /v1/openapi.yaml describes the API.

It prints one line of JSON with its "url" and "token". The token is DESCRY_TOKEN if that is set, and is then not printed.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			l, err := listen(address)
			if err != nil {
				return err
			}
			defer l.Close()
			d, err := newClient(opts)
			if err != nil {
				return err
			}
			defer d.Close()
			hello := map[string]string{"url": "http://" + l.Addr().String()}
			if variable("DESCRY_TOKEN") == "" {
				hello["token"] = rand.Text()
			}
			printJSON(cmd, hello)
			ctx, stop := context.WithCancel(cmd.Context())
			defer stop()
			if tied {
				go func() {
					defer stop()
					_, _ = io.Copy(io.Discard, cmd.InOrStdin())
				}()
			}
			return classify(server.Serve(ctx, l, (*engine.Client)(d), cmp.Or(hello["token"], variable("DESCRY_TOKEN"))))
		},
	}
	lookupFlags(cmd, &opts)
	listenFlag(cmd, &address)
	cmd.Flags().BoolVar(&tied, "until-eof", false, "stop when standard input closes, so as not to outlive a parent")
	return cmd
}

func listenFlag(cmd *cobra.Command, address *string) {
	cmd.Flags().StringVar(address, "listen", "127.0.0.1:0", "loopback `address`; port 0 takes a free one")
}

func listen(address string) (net.Listener, error) {
	if !browser.IsLoopback(address) {
		return nil, usagef("--listen %q is not on loopback; give 127.0.0.1:PORT", address)
	}
	l, err := net.Listen("tcp", address)
	if err != nil {
		return nil, exit{exitUsage, err}
	}
	return l, nil
}
