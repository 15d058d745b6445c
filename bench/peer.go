package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"

	"github.com/descry/descry/internal/browser"
)

const midsceneModel = "mock-qwen3-vl"

// peer is driver.mjs. It has a Chromium of its own, since Playwright would
// attach to descry's tabs and slow them.
type peer struct {
	browser  *browser.Browser
	cmd      *exec.Cmd
	jobs     io.WriteCloser
	replies  *json.Decoder
	versions string
}

// peerJob is a visit by Playwright or, if it says so, by Midscene.
type peerJob struct {
	URL      string `json:"url"`
	Steps    []step `json:"steps"`
	Midscene bool   `json:"midscene"`
	Cache    bool   `json:"cache"`
	RestMS   int64  `json:"restMs"`
}

func startPeer(ctx context.Context, modelURL, temp string) (*peer, error) {
	chromium, err := browser.Launch(ctx, os.Getenv("DESCRY_CHROME"))
	if err != nil {
		return nil, err
	}
	p := &peer{browser: chromium, cmd: exec.CommandContext(ctx, "node", "bench/driver.mjs", chromium.URL())}
	// Nothing else is inherited, so no key, proxy or tracing service can be reached.
	p.cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME"), "MIDSCENE_RUN_DIR=" + temp,
		"MIDSCENE_MODEL_BASE_URL=" + modelURL, "MIDSCENE_MODEL_API_KEY=none",
		"MIDSCENE_MODEL_NAME=" + midsceneModel, "MIDSCENE_MODEL_FAMILY=qwen3-vl",
	}
	p.cmd.Stderr = os.Stderr
	if err := p.start(); err != nil {
		p.close()
		return nil, fmt.Errorf("start bench/driver.mjs: %w", err)
	}
	return p, nil
}

func (p *peer) start() error {
	out, err := p.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if p.jobs, err = p.cmd.StdinPipe(); err != nil {
		return err
	}
	if err := p.cmd.Start(); err != nil {
		return err
	}
	p.replies = json.NewDecoder(out)
	var hello struct{ Versions string }
	err = p.replies.Decode(&hello)
	p.versions = hello.Versions
	return err
}

func (p *peer) close() {
	if p.cmd.Process != nil {
		p.jobs.Close()
		_ = p.cmd.Wait() // it has already written any error to stderr
	}
	p.browser.Close()
}

func (p *peer) visit(job peerJob) ([]click, error) {
	job.RestMS = rest.Milliseconds()
	if err := json.NewEncoder(p.jobs).Encode(job); err != nil {
		return nil, fmt.Errorf("write to the peer: %w", err)
	}
	var reply struct {
		Clicks []click
		Error  string
	}
	if err := p.replies.Decode(&reply); err != nil {
		return nil, fmt.Errorf("read from the peer: %w", err)
	}
	if reply.Error != "" {
		return nil, errors.New("the peer: " + reply.Error)
	}
	return reply.Clicks, confirm("the peer", job.Steps, reply.Clicks)
}
