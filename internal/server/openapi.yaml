openapi: 3.1.0
info:
  title: descry serve
  version: "1"
  description: >-
    Finds what a description names in a screenshot. Geometry is in CSS pixels from the top left corner of the viewport.
    Fields and outcomes may be added to version 1, and none changes.
  license: {name: MIT, identifier: MIT}
servers:
  - url: http://127.0.0.1:{port}
    variables: {port: {default: "8765", description: The one that descry serve printed.}}
security: [{token: []}]
paths:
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
                site:
                  type: object
                  description: The line of the test, for the report. The server never opens it.
                  properties: {file: {type: string}, line: {type: integer}}
                interim: {type: boolean, description: "The harness will try again, so a refusal that cost nothing is not logged."}
                skip_model: {type: boolean, description: Use only the cache and OCR.}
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
    Error:
      description: >-
        400 bad input, an unknown field included; 401 no or wrong token; 403 a foreign Host or Origin; 413 over 96 MiB;
        429 busy, with Retry-After; 502 the model or a replay failed, or a budget is spent; 503 shutting down.
      content:
        application/json:
          schema:
            type: object
            required: [outcome, message]
            properties: {outcome: {const: error}, message: {type: string}}
  schemas:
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
