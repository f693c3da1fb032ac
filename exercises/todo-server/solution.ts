import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const todos: { id: number; title: string }[] = [];

createServer(async (request, response) => {
  function send(status: number, body: unknown): void {
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  }

  if (request.url === "/todos" && request.method === "GET") return send(200, todos);
  if (request.url === "/todos" && request.method === "POST") {
    const { title } = (await json(request)) as { title?: unknown };
    if (typeof title !== "string" || title === "") return send(400, { error: "A todo needs a title" });
    todos.push({ id: todos.length + 1, title });
    return send(201, todos.at(-1));
  }
  const todo = todos.find(({ id }) => request.url === `/todos/${id}`);
  if (todo) return send(200, todo);
  send(404, { error: "Not found" });
}).listen(3000);
