import { createServer } from "node:http";

createServer(async (request, response) => {
  response.writeHead(404).end();
}).listen(3000);
