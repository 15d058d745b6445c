// Package server is descry's HTTP API, for harnesses that drive their own
// browser. openapi.yaml is its contract.
package server

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/loopback"
)

//go:embed openapi.yaml
var openAPI []byte

const (
	maxBody = 96 << 20
	// slotBytes is the part of a body that takes one slot, so that large requests go in fewer at once.
	slotBytes = 16 << 20
	// maxPixels is how many may be decoded at once. A larger image waits to be alone.
	maxPixels = 48 << 20
	// queueWait is how long a request may wait for a slot.
	queueWait = time.Second
	// readTimeout keeps a stalled upload from holding its slot.
	readTimeout = 30 * time.Second
	// grace is how long requests under way get to finish at shutdown.
	grace = 5 * time.Second
)

type server struct {
	client *engine.Client
	// slots bounds the requests at work; a model call waits more than it computes.
	slots, pixels *semaphore.Weighted
	size          int64

	work  context.Context // ends when the server gives up on what is under way
	tabs  tabs
	turns sync.Map // by ID, the *talk that waits for an answer
}

// Serve answers on l until ctx ends, then lets requests under way finish.
func Serve(ctx context.Context, l net.Listener, client *engine.Client, token string) error {
	s := &server{client: client, size: int64(4 * runtime.GOMAXPROCS(0)), pixels: semaphore.NewWeighted(maxPixels)}
	s.slots = semaphore.NewWeighted(s.size)
	mux := http.NewServeMux()
	mux.HandleFunc("GET /v1/setup", s.setup)
	mux.HandleFunc("GET /v1/openapi.yaml", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/yaml")
		_, _ = w.Write(openAPI)
	})
	mux.Handle("POST /v1/locate", admit(s, s.locate))
	mux.Handle("POST /v1/check", admit(s, s.check))
	mux.Handle("POST /v1/act", admit(s, s.act))
	mux.Handle("POST /v1/answer", admit(s, s.answer))
	mux.HandleFunc("GET /v1/relay", s.relay)

	work, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	s.work, s.tabs.known = work, map[address]*joined{}
	defer s.tabs.close()
	web := loopback.Server(work, loopback.Guard(token, mux))
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(l) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	defer time.AfterFunc(grace, stop).Stop() // what is left then is answered with 503
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace+time.Second)
	defer cancel()
	if web.Shutdown(last) != nil {
		return web.Close()
	}
	return nil
}

// admit lets a request in once there is room for its body, and reads that.
func admit[In, Out any](s *server, handle func(context.Context, *In) (Out, error)) http.Handler {
	tooLarge := errors.New("the request is over the limit of 96 MiB")
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		control := http.NewResponseController(w)
		_ = control.SetReadDeadline(time.Now().Add(readTimeout))
		if r.ContentLength > maxBody {
			if r.Header.Get("Expect") == "" {
				_, _ = io.Copy(io.Discard, r.Body) // or the client sees a broken pipe, not the answer
			}
			loopback.Fail(w, http.StatusRequestEntityTooLarge, tooLarge)
			return
		}
		body, weight := http.MaxBytesReader(w, r.Body, maxBody), min(1+r.ContentLength/slotBytes, s.size)
		if r.ContentLength < 0 {
			weight = s.size / 2
		}
		queue, cancel := context.WithTimeout(r.Context(), queueWait)
		defer cancel()
		if s.slots.Acquire(queue, weight) != nil {
			_, _ = io.Copy(io.Discard, body) // or the client sees a broken pipe, not the answer
			w.Header().Set("Retry-After", "1")
			loopback.Fail(w, http.StatusTooManyRequests, errors.New("the server is busy; try again"))
			return
		}
		defer s.slots.Release(weight)

		var req In
		decoder := json.NewDecoder(body)
		decoder.DisallowUnknownFields() // a misspelt "masks" must not pass unseen
		err := decoder.Decode(&req)
		_ = control.SetReadDeadline(time.Time{})
		if _, large := errors.AsType[*http.MaxBytesError](err); large {
			loopback.Fail(w, http.StatusRequestEntityTooLarge, tooLarge)
		} else if err != nil {
			loopback.Fail(w, http.StatusBadRequest, fmt.Errorf("the body is not as /v1/openapi.yaml describes: %w", err))
		} else if res, err := handle(r.Context(), &req); err != nil {
			loopback.Fail(w, statusOf(r.Context(), err), err)
		} else {
			loopback.Send(w, http.StatusOK, res)
		}
	})
}

func statusOf(ctx context.Context, err error) int {
	switch {
	case errors.Is(err, engine.ErrInput):
		return http.StatusBadRequest
	case ctx.Err() != nil:
		return http.StatusServiceUnavailable
	}
	return http.StatusBadGateway
}
