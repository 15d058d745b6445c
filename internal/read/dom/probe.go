package dom

import (
	"context"
	"strings"
)

// maxProbed bounds the custom elements that one probe asks the browser about.
const maxProbed = 200

type domNode struct {
	BackendNodeID             int
	LocalName, ShadowRootType string
	Children, ShadowRoots     []domNode
}

// probe asks the browser for what a script cannot see: closed shadow roots, and
// the roles and names that custom elements have in the accessibility tree. It
// is slow on a large page, so it runs only after a search has found nothing.
func (v *view) probe(ctx context.Context) (learned bool, err error) {
	root, err := v.frame.Node(ctx, `() => document.documentElement`)
	if err != nil || root == 0 {
		return false, err
	}
	var tree struct{ Node domNode }
	if err := v.frame.Do(ctx, "DOM.describeNode", object{"backendNodeId": root, "depth": -1, "pierce": true}, &tree); err != nil {
		// The protocol cannot encode a very deep tree. Such a page keeps its secrets.
		return false, v.call(ctx, 0, "markProbed", nil)
	}
	asked := 0
	for stack := []domNode{tree.Node}; len(stack) > 0; {
		n := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; n.ShadowRootType == "user-agent" {
			continue
		}
		stack = append(append(stack, n.Children...), n.ShadowRoots...)
		if n.ShadowRootType == "closed" {
			learned, err = true, v.call(ctx, n.BackendNodeID, "adoptRoot", nil)
		} else if strings.Contains(n.LocalName, "-") && asked < maxProbed {
			asked++
			var adopted bool
			adopted, err = v.adoptRole(ctx, n.BackendNodeID)
			learned = learned || adopted
		}
		if err != nil {
			return false, err
		}
	}
	return learned, v.call(ctx, 0, "markProbed", nil)
}

func (v *view) adoptRole(ctx context.Context, node int) (bool, error) {
	var tree struct {
		Nodes []struct {
			Ignored    bool
			Role, Name struct{ Value string }
		}
	}
	if err := v.frame.Do(ctx, "Accessibility.getPartialAXTree", object{"backendNodeId": node, "fetchRelatives": false}, &tree); err != nil {
		return false, err
	}
	if len(tree.Nodes) == 0 || tree.Nodes[0].Ignored || tree.Nodes[0].Role.Value == "generic" {
		return false, nil
	}
	return true, v.call(ctx, node, "adoptRole", nil, tree.Nodes[0].Role.Value, tree.Nodes[0].Name.Value)
}
