// `node relay.mjs FOLDER` puts the device's referee behind a loopback port, which it prints, so
// that a test can send it the very bytes that it sends the gateway.

import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const { openReferee } = await import(pathToFileURL(`${process.argv[2]}/referee.js`));
const referee = await openReferee();

const server = createServer(async (request, response) => {
  const { method, headers, url } = request;
  const body = await buffer(request);
  const reply = await referee(url, { method, headers, body: body.length ? body : undefined });
  response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.bytes());
});
server.listen(0, "127.0.0.1", () => console.log(server.address().port));
