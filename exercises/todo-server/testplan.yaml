# yaml-language-server: $schema=../../reference/testplan.schema.json
language: typescript
tabs:
  - tab: Todos
    contexts:
      - testcases:
          - request: GET /todos
            response: { status: 200, json: [], headers: { content-type: application/json } }
          - request: POST /todos
            json: { title: Wash up }
            response: { status: 201, json: { id: 1, title: Wash up } }
          - request: POST /todos
            json: { title: Call home }
          - request: GET /todos/2
            response: { status: 200, json: { id: 2, title: Call home } }
          - request: GET /todos
            response: { json: [{ id: 1, title: Wash up }, { id: 2, title: Call home }] }
  - tab: Errors
    testcases:
      - request: POST /todos
        json: { title: "" }
        response: { status: 400 }
      - request: POST /todos
        json: {}
        response: { status: 400 }
      - request: GET /todos/1
        response: { status: 404 }
