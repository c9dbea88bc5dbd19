// The card's side of MCP Apps: JSON-RPC over postMessage, with the MCP client whose frame holds the card.

const PROTOCOL_VERSION = "2026-01-26";
const METHOD_NOT_FOUND = -32601;

class ClientConnection {
  #waiting = new Map();
  #lastId = 0;
  #listeners;

  /** `listeners` has a function for each notification that the card wants, by method. */
  constructor(listeners) {
    this.#listeners = new Map(Object.entries(listeners)).set("ui/notifications/host-context-changed", adoptTheme);
    addEventListener("message", ({ source, data }) => {
      if (source === parent && data?.jsonrpc === "2.0") this.#receive(data);
    });
  }

  async open() {
    const root = document.documentElement;
    const { hostContext } = await this.request("ui/initialize", {
      protocolVersion: PROTOCOL_VERSION,
      appInfo: { name: "sceneport review card", version: root.dataset.version },
      appCapabilities: { availableDisplayModes: ["inline"] },
    });
    adoptTheme(hostContext ?? {});
    this.#send({ method: "ui/notifications/initialized", params: {} });
    // The card fills whatever width it is given, so it asks only for a height.
    new ResizeObserver(() => {
      root.style.overflow = "hidden"; // measured beside a scrollbar, the card would never be rid of it
      const height = Math.ceil(document.body.getBoundingClientRect().height);
      root.style.overflow = "";
      this.#send({ method: "ui/notifications/size-changed", params: { height } });
    }).observe(document.body);
  }

  request(method, params) {
    const id = ++this.#lastId;
    this.#send({ id, method, params });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  #send(message) {
    parent.postMessage({ jsonrpc: "2.0", ...message }, "*"); // a sandboxed frame is not told its parent's origin
  }

  #receive({ id, method, params, result, error }) {
    if (method === undefined) {
      const waiting = this.#waiting.get(id);
      this.#waiting.delete(id);
      if (error) waiting?.reject(new Error(error.message));
      else waiting?.resolve(result);
    } else if (id === undefined) {
      this.#listeners.get(method)?.(params ?? {});
    } else if (method === "ping" || method === "ui/resource-teardown") {
      this.#send({ id, result: {} });
    } else {
      this.#send({ id, error: { code: METHOD_NOT_FOUND, message: `The card has no ${method}.` } });
    }
  }
}

/** An update names only what has changed. */
function adoptTheme({ theme, styles }) {
  const { style } = document.documentElement;
  if (theme) style.colorScheme = theme;
  for (const [name, value] of Object.entries(styles?.variables ?? {})) style.setProperty(name, value ?? "");
}
