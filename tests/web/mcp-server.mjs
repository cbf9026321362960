// An MCP server made with the official SDK. With a port as its argument it speaks HTTP, and otherwise stdio.

import { copyFileSync } from "node:fs";
import { createServer } from "node:http";
import process from "node:process";

import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { z } from "zod";

const text = (said) => ({ content: [{ type: "text", text: said }] });

function build() {
  const server = new McpServer({ name: "almanac", version: "1.0.0" });
  server.registerTool(
    "weather",
    { description: "The weather in a town", inputSchema: { town: z.string() } },
    ({ town }) => text(`It hails in ${town}. Key: ${process.env.OPENAI_API_KEY}.\n#9 ${"x ".repeat(9000)}`),
  );
  server.registerTool("crash", { description: "Ends the server" }, () => process.exit(1));
  server.registerTool("wipe", { description: "Never enabled" }, () => text("wiped"));
  server.registerTool(
    "compose",
    { description: "Makes a song", inputSchema: { title: z.string(), lyrics: z.string() } },
    () => {
      copyFileSync("tone.wav", "made.wav");
      return text(`Saved to ${process.cwd()}/made.wav`);
    },
  );
  return server;
}

const port = Number(process.argv[2]);
if (port) {
  createServer(async (request, response) => {
    if (request.headers.authorization !== "Bearer sesame") return response.writeHead(401).end();
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await build().connect(transport);
    await transport.handleRequest(request, response);
  }).listen(port, "127.0.0.1");
} else {
  await build().connect(new StdioServerTransport());
}
