openapi: 3.1.0
info:
  title: descry serve
  version: "1"
  description: >-
    Finds what a description names, and acts on it in a harness's browser. Geometry is in CSS pixels from the top left corner of the viewport.
    Fields and outcomes may be added to version 1, and none changes.
  license: {name: MIT, identifier: MIT}
servers:
  - url: http://127.0.0.1:{port}
    variables: {port: {default: "8765", description: The one that descry serve printed.}}
security: [{token: []}]
paths:
  /v1/act:
    post:
      operationId: act
      summary: Wait for a target and act on it, or read it.
      description: >-
        With "tab" the server drives a Chromium through CDP, and the response is the outcome. Without, it works from screenshots:
        each response is a question for the harness, until the one that /v1/answer ends with.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Order"}
      responses:
        "200": {$ref: "#/components/responses/Turn"}
        default: {$ref: "#/components/responses/Error"}
  /v1/answer:
    post:
      operationId: answer
      summary: Answer a question within a minute, and get the next or the outcome.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Answer"}
      responses:
        "200": {$ref: "#/components/responses/Turn"}
        default: {$ref: "#/components/responses/Error"}
  /v1/relay:
    get:
      operationId: relay
      summary: Lend the server a tab of a Chromium that has no debugging port.
      description: >-
        After the upgrade, each line is one CDP message, to or from a session on that tab which is not flat.
        While the connection lasts, /v1/act takes the tab with no "cdp".
      parameters:
        - {name: tab, in: query, required: true, schema: {type: string}, description: The tab's target id.}
        - {name: Upgrade, in: header, required: true, schema: {const: descry-cdp}}
      responses:
        "101": {description: The relay is open.}
        default: {$ref: "#/components/responses/Error"}
  /v1/locate:
    post:
      operationId: locate
      summary: Find a target, or say why not.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf: [{$ref: "#/components/schemas/Screen"}]
              required: [description, screenshot]
              properties:
                action: {type: string, default: locate, description: What the harness will do. It is only logged.}
                selector: {type: string, description: "The harness's own locator, if that matched nothing. A match is then a heal, under the server's heal mode."}
                site: {$ref: "#/components/schemas/Site"}
                test: {type: string, description: "The test's name, for the report."}
                interim: {type: boolean, description: "The harness will try again, so a refusal that cost nothing is not logged."}
                skip_model: {type: boolean, description: Do not ask the model.}
      responses:
        "200": {$ref: "#/components/responses/Result"}
        default: {$ref: "#/components/responses/Error"}
  /v1/check:
    post:
      operationId: check
      summary: Say whether a match still holds on a newer screenshot, and where. It never asks a model.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf: [{$ref: "#/components/schemas/Screen"}]
              required: [proof, screenshot]
              properties:
                proof: {type: string, description: As /v1/locate gave it.}
      responses:
        "200": {$ref: "#/components/responses/Result"}
        default: {$ref: "#/components/responses/Error"}
  /v1/setup:
    get:
      operationId: setup
      summary: The settings and the page script that a client needs.
      responses:
        "200":
          description: The set-up.
          content:
            application/json:
              schema:
                type: object
                required: [script, masks, heal, timeout_ms]
                properties:
                  script:
                    type: string
                    description: >-
                      An async JavaScript function of {step, masks, point, selector}. The step "freeze" holds the page still and "restore"
                      lets it go; both give {url, viewport, masks}. "hit" gives {blocked}, which says why input at the point
                      would not reach what is seen there, or could not stand in for the broken selector; it is otherwise empty.
                      If the point is in a frame of another origin it also gives {depth, point}: run "hit" again there, as for an ask.
                      "hold" waits two frames.
                  masks: {type: array, items: {type: string}, description: Selectors to pass to the script.}
                  heal: {enum: ["off", warn, "on"]}
                  timeout_ms: {type: integer, description: How long to wait for a target.}
        default: {$ref: "#/components/responses/Error"}
  /v1/openapi.yaml:
    get:
      operationId: openapi
      summary: This file.
      responses:
        "200": {description: The file., content: {application/yaml: {}}}
        default: {$ref: "#/components/responses/Error"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  responses:
    Result:
      description: A match or a refusal.
      content:
        application/json:
          schema:
            type: object
            required: [description, outcome, candidates, model_calls, tokens, elapsed_ms]
            properties:
              description: {type: string}
              outcome: {enum: [found, not_found, unsure, ambiguous, blocked, would_heal]}
              source: {type: string, description: The rung that found it.}
              point: {$ref: "#/components/schemas/Point"}
              box: {$ref: "#/components/schemas/Box"}
              confidence: {type: number}
              message: {type: string, description: "For a refusal, what each rung saw and what to try. Its wording may change."}
              candidates:
                type: array
                items:
                  type: object
                  properties: {label: {type: string}, box: {$ref: "#/components/schemas/Box"}, confidence: {type: number}, rejected: {type: string}}
              model_calls: {type: integer}
              tokens: {type: integer}
              elapsed_ms: {type: integer}
              proof: {type: string, description: "For a match from /v1/locate, what /v1/check takes."}
              picture: {type: string, contentEncoding: base64, contentMediaType: image/png}
    Turn:
      description: A question for the harness, or how the action ended.
      content:
        application/json:
          schema:
            oneOf: [{$ref: "#/components/schemas/Question"}, {$ref: "#/components/schemas/Outcome"}]
    Error:
      description: >-
        400 bad input, an unknown field or an action that needs CDP included; 401 no or wrong token; 403 a foreign Host or Origin; 413 over 96 MiB;
        429 busy, with Retry-After; 502 the browser, the model or a replay failed, or a budget is spent; 503 shutting down.
      content:
        application/json:
          schema:
            type: object
            required: [outcome, message]
            properties: {outcome: {const: error}, message: {type: string}}
  schemas:
    Order:
      type: object
      required: [action]
      properties:
        action:
          description: >-
            A method of the Go locator. type and pressKeys go to whatever has focus, and take no target.
            tap, select, upload, scrollUntil, all, count, waitCount and waitGone need "tab". It is an error to leave out the text, count,
            "to" or "by" that an action takes, but for the count of a click.
          enum: [locate, click, doubleClick, rightClick, tap, hover, fill, press, check, uncheck, select, upload, dragTo, scroll, scrollUntil,
            text, table, all, count, isChecked, isEnabled, waitVisible, waitGone, waitText, waitCount, waitChecked, type, pressKeys]
        target: {$ref: "#/components/schemas/Target"}
        cdp: {type: string, description: "The browser's debugging address, on loopback: host:port, or an http:// or ws:// URL."}
        tab: {type: string, description: The tab's target id. Without "cdp" it needs an open relay.}
        locator: {type: string, description: "Without a tab, the name of the harness's own locator, which goes first. A match from pixels is then a heal."}
        pointer: {anyOf: [{$ref: "#/components/schemas/Point"}, {type: "null"}], description: "Without a tab, where the mouse rests."}
        text: {type: string, description: "For fill, type and waitText the text, for select the option, and for press and pressKeys the keys."}
        count: {type: integer, description: "For waitCount the count, and for click the number of presses, up to 3."}
        button: {enum: [left, right, middle], description: For click.}
        paths: {type: array, items: {type: string}, description: "For upload, files on this machine."}
        to: {$ref: "#/components/schemas/Target", description: For dragTo and scrollUntil.}
        by: {$ref: "#/components/schemas/Point", description: For scroll.}
        toward: {enum: [down, up, left, right], description: For scrollUntil.}
        not: {type: boolean, description: "Makes waitText, waitCount and waitChecked wait for any other value. With another action it is an error."}
        hold: {type: array, items: {type: string}, description: Modifier keys to keep down.}
        timeout_ms: {type: [number, "null"], description: How long to wait for the target. The default is the server's.}
        site: {$ref: "#/components/schemas/Site"}
        test: {type: string, description: "The test's name, for the report."}
    Target:
      type: object
      required: [description]
      properties:
        description: {type: string, maxLength: 2000}
        selector: {type: string, description: It goes first and needs a tab. The description then serves only to heal it.}
        in: {$ref: "#/components/schemas/Target"}
        like: {type: string, contentEncoding: base64, description: "A picture of the target, as PNG, JPEG or WebP."}
        at: {$ref: "#/components/schemas/Point", description: "Where to act, in fractions of the target's box."}
        offset: {$ref: "#/components/schemas/Point"}
    Outcome:
      type: object
      required: [description, outcome, candidates, model_calls, tokens, elapsed_ms]
      properties:
        description: {type: string}
        outcome:
          description: done is a success that has no one match. located means that the harness's locator matches, and nothing was done.
          enum: [found, done, located, not_found, unsure, ambiguous, blocked, would_heal]
        source: {type: string}
        point: {$ref: "#/components/schemas/Point"}
        box: {$ref: "#/components/schemas/Box"}
        confidence: {type: number}
        message: {type: string, description: "Only a refusal has it: what each rung saw and what to try."}
        candidates: {type: array, items: {type: object}, description: As /v1/locate gives them.}
        model_calls: {type: integer}
        tokens: {type: integer}
        elapsed_ms: {type: integer}
        value: {description: "What was read; for all, a list of outcomes. Beside a refusal it means nothing, but for the best reading of a doubtful text."}
        picture: {type: string, contentEncoding: base64, contentMediaType: image/png, description: "For a refusal, the masked screen, annotated."}
    Question:
      type: object
      required: [turn, ask]
      properties:
        turn: {type: string}
        ask: {$ref: "#/components/schemas/Ask"}
    Ask:
      type: object
      required: [op]
      properties:
        op:
          description: >-
            evaluate gives the awaited value of the expression, screenshot the viewport as a base64 PNG, and count how many elements
            the locator matches. The rest are input, and give nothing.
          enum: [evaluate, screenshot, count, move, down, up, clicks, wheel, keyDown, keyUp, type]
        expression: {type: string}
        depth: {type: integer, description: "Before evaluating, or input in Firefox, enter the frame window[Symbol.for('descry.frame')] so many times."}
        point: {$ref: "#/components/schemas/Point", description: Where input from the mouse goes.}
        inner: {$ref: "#/components/schemas/Point", description: "With depth, the same point in that frame."}
        by: {$ref: "#/components/schemas/Point", description: For wheel.}
        button: {enum: [left, right, middle], description: "For down, up and clicks."}
        count: {type: integer, description: "For clicks, how many to send in quick succession."}
        key: {type: string, description: As KeyboardEvent.key names it.}
        text: {type: string, description: For type.}
    Answer:
      type: object
      required: [turn]
      properties:
        turn: {type: string, description: As the question gave it.}
        value: {description: What was asked for.}
        error: {type: string, description: "Why the harness failed. Before any press, the server tries again."}
        closed: {type: boolean, description: The tab has closed.}
    Site:
      type: object
      description: The line of the test, for the report. The server never opens it.
      properties: {file: {type: string}, line: {type: integer}}
    Point:
      type: object
      required: [x, "y"]
      properties: {x: {type: number}, "y": {type: number}}
    Box:
      type: object
      required: [x, "y", w, h]
      properties: {x: {type: number}, "y": {type: number}, w: {type: number}, h: {type: number}}
    Screen:
      type: object
      properties:
        description: {type: string, maxLength: 2000}
        screenshot: {type: string, contentEncoding: base64, description: "The viewport as PNG, JPEG or WebP, up to 64 MiB and 100 megapixels."}
        previous: {type: string, contentEncoding: base64, description: "The screenshot just before, if it differs. It tells what keeps moving."}
        viewport:
          type: object
          description: What the screenshot shows. Without it, a CSS pixel is a pixel of the image.
          properties: {width: {type: number}, height: {type: number}}
        url: {type: string, description: Its path keeps the answers of different pages apart. The server never fetches it.}
        masks: {type: array, maxItems: 2000, items: {$ref: "#/components/schemas/Box"}, description: Painted out before anything else.}
        pointer: {$ref: "#/components/schemas/Point", description: "Where the mouse rests, so that hover is not taken for a change."}
        picture: {type: boolean, description: "Also return the masked screenshot, annotated."}
