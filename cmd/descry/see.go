package main

import (
	"fmt"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/annotate"
	"github.com/descry/descry/internal/engine"
)

// seer is the state of the see command.
type seer struct {
	source source
	json   bool
	out    string
}

func seeCommand() *cobra.Command {
	s := &seer{}
	cmd := &cobra.Command{
		Use:     "see (--image FILE | --url URL | --cdp URL)",
		Short:   "List what a page or a screenshot shows, with a description for each thing",
		Example: "  descry see --image shot.png --dpr 2 --out seen.png",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return classify(s.run(cmd)) },
	}
	s.source.flags(cmd)
	s.source.imageFlag(cmd)
	cmd.Flags().BoolVar(&s.json, "json", false, "print one line of JSON for each element")
	cmd.Flags().StringVar(&s.out, "out", "", "save the screenshot, with each element boxed and numbered as its line, as this PNG `file`")
	return cmd
}

func (s *seer) run(cmd *cobra.Command) error {
	d, err := s.source.client(s.out)
	if err != nil {
		return err
	}
	defer d.Close()
	view, err := s.see(cmd, d)
	if err != nil {
		return err
	}
	elements, err := view.List(cmd.Context())
	if err != nil {
		return err
	}
	var tags []annotate.Tag
	for i, e := range elements {
		s.print(cmd, i+1, e)
		if !e.Offscreen {
			tags = append(tags, annotate.Tag{Caption: strconv.Itoa(i + 1), Box: e.Box, Holder: e.Holder(), Faint: e.Description == ""})
		}
	}
	if s.out == "" {
		return nil
	}
	picture, err := annotate.Tagged(view.Frame, tags)
	if err == nil {
		err = os.WriteFile(s.out, picture, 0o666)
	}
	if err != nil {
		return usagef("saving the picture: %w", err)
	}
	return nil
}

func (s *seer) see(cmd *cobra.Command, d *descry.Client) (*engine.View, error) {
	page, screen, err := s.source.open(cmd, d)
	switch {
	case err != nil:
		return nil, err
	case page != nil:
		return page.See(cmd.Context())
	}
	return screen.See(cmd.Context())
}

func (s *seer) print(cmd *cobra.Command, number int, e engine.Described) {
	if s.json {
		printJSON(cmd, e.Entry(e.Description))
		return
	}
	line := e.Indent() + e.Line() + " " + e.Place()
	if s.out != "" {
		line = fmt.Sprintf("%3d %s", number, line)
	}
	if e.Description != "" {
		line += "  ->  " + e.Description
	}
	fmt.Fprintln(cmd.OutOrStdout(), line)
}
