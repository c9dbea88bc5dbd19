// Prints the function declarations that Vercel's AI SDK would send to Gemini for the tools on standard input.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(`${process.cwd()}/`);
const { generateText, jsonSchema } = require("ai");
const { createGoogleGenerativeAI } = require("@ai-sdk/google");

async function fetch(url, { body }) {
  console.log(JSON.stringify(JSON.parse(body).tools[0].functionDeclarations));
  return Response.json({ candidates: [{ content: { role: "model", parts: [{ text: "Done." }] } }] });
}

const listed = JSON.parse(readFileSync(0, "utf8"));
const tools = Object.fromEntries(listed.map((tool) => [tool.name, { inputSchema: jsonSchema(tool.inputSchema) }]));
await generateText({ model: createGoogleGenerativeAI({ apiKey: "made-up", fetch })("gemini-2.5-pro"), prompt: "Hi", tools });
