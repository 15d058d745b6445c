// Package event is the log of lookups that the summary and the report read.
package event

import "github.com/descry/descry/fallback"

// Heal is a broken selector and what stood in for it.
type Heal struct {
	// ID names the stored heal, for "descry cache reject".
	ID  string `json:"id"`
	Old string `json:"old"`
	// New is empty if the target was found in pixels and has no selector.
	New string `json:"new,omitempty"`
	// By is the rung that found the replacement.
	By fallback.Source `json:"by"`
	// Applied is false if the heal was only reported, in warn mode.
	Applied bool `json:"applied"`
}
