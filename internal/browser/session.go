package browser

import (
	"context"
	"maps"
	"slices"
)

// session returns our own session on a target, attaching on first use.
func (t *Tab) session(ctx context.Context, targetID string) (string, error) {
	t.mu.Lock()
	session := t.sessions[targetID]
	t.mu.Unlock()
	if session != "" {
		return session, nil
	}
	// Giving up halfway would leave a session that nobody knows of.
	attached := make(chan error, 1)
	Cleanup(ctx, func(ctx context.Context) { attached <- t.attach(ctx, targetID) })
	if err := ctx.Err(); err != nil {
		return "", err
	}
	if err := <-attached; err != nil {
		return "", err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if session = t.sessions[targetID]; session == "" {
		return "", errDetached
	}
	return session, nil
}

func (t *Tab) attach(ctx context.Context, targetID string) error {
	var res struct{ SessionID string }
	if err := Do(ctx, t.page, "", "Target.attachToTarget", object{"targetId": targetID, "flatten": true}, &res); err != nil {
		return err
	}
	t.mu.Lock()
	spare := t.Closed() || t.sessions[targetID] != ""
	if !spare {
		t.sessions[targetID] = res.SessionID
	}
	t.mu.Unlock()
	if spare {
		t.detach(res.SessionID)
		return nil
	}
	// No bodies are kept. A page that cannot answer this fails the next call too.
	_ = Do(ctx, t, res.SessionID, "Network.enable", object{"maxTotalBufferSize": 0, "maxResourceBufferSize": 0, "maxPostDataSize": 1}, nil)
	return nil
}

func (t *Tab) attached(session string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Contains(slices.Collect(maps.Values(t.sessions)), session)
}

// detach ends a session. It fails only if the session has ended already.
func (t *Tab) detach(session string) {
	ctx, cancel := context.WithTimeout(context.Background(), exitTimeout)
	defer cancel()
	_ = Do(ctx, t.page, "", "Target.detachFromTarget", object{"sessionId": session}, nil)
}

// object holds the parameters of a call.
type object = map[string]any
