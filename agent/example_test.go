package agent_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/descry/descry"
	"github.com/descry/descry/agent"
)

func ExampleRun() {
	ctx := context.Background()
	d, err := descry.New(descry.Options{}) // the model comes from DESCRY_MODEL
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()
	page, err := d.Open(ctx, "http://localhost:3000")
	if err != nil {
		log.Fatal(err)
	}
	result, err := agent.Run(ctx, page, "log in as demo with {{password}}, then delete the Review node",
		agent.Secret("password", os.Getenv("DEMO_PASSWORD")),
		agent.Allow("delete"),
		agent.UntilVisible(`"1 node deleted"`))
	fmt.Println(result.Status, len(result.Steps), result.Usage.Calls, err)
}
