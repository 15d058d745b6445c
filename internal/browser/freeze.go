package browser

import _ "embed"

// FreezeScript is the source of a self-contained JavaScript function that holds
// its document still for a screenshot. Any harness can evaluate it:
//
//	await freeze({})               // freezes, and waits for fonts, images and a frame
//	await freeze({restore: true})  // puts the document back
//
// The other options are described in freeze.js.
//
//go:embed freeze.js
var FreezeScript string
