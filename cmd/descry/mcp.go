package main

import (
	"cmp"
	"context"
	"io"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/tools"
)

func mcpCommand() *cobra.Command {
	var (
		from    source
		uploads string
	)
	cmd := &cobra.Command{
		Use:   "mcp [--url URL | --cdp URL]",
		Short: "Give an agent a browser through the Model Context Protocol",
		Long:  "Give an agent a browser through the Model Context Protocol, on standard input and output.\n\nThe browser is launched, or attached to, at the first call of a tool.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if from.cdp == "" {
				from.url = cmp.Or(from.url, "about:blank")
			}
			d, err := from.client("")
			if err != nil {
				return err
			}
			defer d.Close()
			server := tools.NewServer(tools.Config{Version: version(), Uploads: uploads, Open: func(ctx context.Context) (*engine.Page, error) {
				page, err := from.page(ctx, d)
				return (*engine.Page)(page), err
			}})
			err = server.Run(cmd.Context(), &mcp.IOTransport{Reader: io.NopCloser(cmd.InOrStdin()), Writer: keepOpen{cmd.OutOrStdout()}})
			if cmd.Context().Err() != nil {
				return nil //nolint:nilerr // a signal is how a host ends its servers
			}
			return classify(err)
		},
	}
	from.flags(cmd)
	cmd.Flags().StringVar(&uploads, "uploads", "", "`folder` whose files the upload tool may give to a page")
	return cmd
}

type keepOpen struct{ io.Writer }

func (keepOpen) Close() error { return nil }
