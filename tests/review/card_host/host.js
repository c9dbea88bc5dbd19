// A client with MCP Apps, made of the official bridge. The test relays its tool calls to the real server.

import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

window.toldModel = [];
window.toolCalls = [];

window.showCard = async (url, input, result) => {
  const frame = document.createElement("iframe");
  frame.sandbox = "allow-scripts";
  frame.style = "display: block; width: 100%; border: 0";
  document.body.replaceChildren(frame);

  const capabilities = { serverTools: {}, updateModelContext: { text: {} } };
  const bridge = new AppBridge(null, { name: "test", version: "1" }, capabilities, { hostContext: { theme: "light" } });
  bridge.oncalltool = async (params) => {
    toolCalls.push(params);
    return (await fetch("/call", { method: "POST", body: JSON.stringify(params) })).json();
  };
  bridge.onupdatemodelcontext = async ({ content }) => {
    toldModel.push(content[0].text);
    return {};
  };
  bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`);
  const initialized = new Promise((resolve) => (bridge.oninitialized = resolve));
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.src = url;
  await initialized;
  await bridge.sendToolInput({ arguments: input });
  await bridge.sendToolResult(result);
  window.bridge = bridge;
};
