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

// tasks returns the demo's work.
func tasks() []task {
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
		{target: "the green node"},
		{target: "the trash icon"},
	}, "Priority applied to Review; saved; deleted Publish"}
	scene := task{"scene", []step{
		{target: "the Coolant label"},
		{target: "the Open valve button"},
		{target: "the red ball"},
		{target: "Drain"},
	}, "Open valve: Coolant; Drain: Fuel"}
	return []task{form, flowchart, scene}
}
