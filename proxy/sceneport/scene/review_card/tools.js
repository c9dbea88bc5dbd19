// Calling sceneport's tools through the client, and following a slow or long answer to its end.

const JOB_WAIT_S = 20; // well under the minute after which clients give up on a request

class ToolError extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

class Tools {
  instance; // the application that the calls go to, if the card has been told
  #client;

  constructor(client) {
    this.#client = client;
  }

  async call(name, given) {
    return this.finish(await this.#request(name, given));
  }

  /** A tool's result as its data, with `picture` if it has one. Waits for a job, and throws if the call failed. */
  async finish(result) {
    let data = dataOf(result);
    while (["queued", "running"].includes(data.status)) {
      result = await this.#request("get_job", { job_id: data.job_id, timeout: JOB_WAIT_S });
      data = dataOf(result);
    }
    if (data.job_id && data.status !== "done") {
      throw new ToolError(data.error ?? { code: data.status, message: data.reason ?? `The job is ${data.status}.` });
    }
    return { ...data, picture: result.content?.find((block) => block.type === "image") };
  }

  /** An answer that was cut for the model would hide steps from the person. */
  async whole(data) {
    if (!data.truncated) return data;
    let text = "";
    let cursor;
    do {
      const params = { name: "get_result", arguments: { result_id: data.result_id, cursor } };
      const page = dataOf(await this.#client.request("tools/call", params));
      text += page.text;
      cursor = page.next_cursor;
    } while (cursor);
    return { ...JSON.parse(text), picture: data.picture };
  }

  #request(name, given) {
    return this.#client.request("tools/call", { name, arguments: { ...given, instance: this.instance } });
  }
}

function dataOf({ isError, structuredContent, content }) {
  const text = content?.find((block) => block.type === "text")?.text;
  if (isError) throw new ToolError(structuredContent ?? { message: text });
  return structuredContent ?? JSON.parse(text);
}
