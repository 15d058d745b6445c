package main

// task is a few steps on one page, and what the page must say afterwards.
type task struct {
	page  string
	steps []step
	state string
}

// step clicks a target, or fills it if there is text.
type step struct {
	target, text string
	absent       bool // it must be refused
}

// tasks returns the demo's work. Icons and colours take a model.
func tasks(model bool) []task {
	form := task{"form", []step{
		{target: "Edit in the row of Order 1042"},
		{target: "the City field", text: "Lisbon"},
		{target: "the Express delivery checkbox"},
		{target: "the Save button"},
	}, "Order 1042 to Lisbon, express"}
	flowchart := task{"flowchart", []step{
		{target: "the Review node"},
		{target: "Apply in the Priority panel"},
		{target: "the Save button"},
		{target: "Save As", absent: true},
	}, "Priority applied to Review; saved"}
	scene := task{"scene", []step{
		{target: "the Coolant label"},
		{target: "the Open valve button"},
	}, "Open valve: Coolant"}
	if model {
		flowchart.steps = append(flowchart.steps, step{target: "the green node"}, step{target: "the trash icon"})
		flowchart.state += "; deleted Publish"
		scene.steps = append(scene.steps, step{target: "the red ball"}, step{target: "Drain"})
		scene.state += "; Drain: Fuel"
	}
	return []task{form, flowchart, scene}
}
