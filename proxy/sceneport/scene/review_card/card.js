// The card itself. Text from the scene reaches the page only through `write`, so it is never taken for markup.

const ROWS_SHOWN_AT_ONCE = 6; // a longer list of changes starts folded
const HISTORY_ROWS = 50;

const byId = (id) => document.getElementById(id);
const ticks = () => [...byId("step-list").querySelectorAll("input")];
const tickedSteps = () => ticks().flatMap((tick, index) => (tick.checked ? [index] : []));

const client = new ClientConnection({
  "ui/notifications/tool-input": showRequest,
  "ui/notifications/tool-result": showResult,
  "ui/notifications/tool-cancelled": () => showState("Cancelled", "The scene was not touched."),
});
const tools = new Tools(client);
let label;
let proposalId;

function write(element, text, tone) {
  element.textContent = visible(text ?? "");
  element.dataset.tone = tone ?? "";
  return element;
}

function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** The ticks and buttons work only while `isOpen`. */
function showState(badge, status, { tone, isOpen = false } = {}) {
  write(byId("badge"), badge, tone ?? (isOpen ? "open" : undefined));
  write(byId("status"), status, tone);
  byId("steps").disabled = byId("actions").disabled = !isOpen;
}

function showRequest({ arguments: given = {} }) {
  label = given.label;
  tools.instance = given.instance ?? undefined;
  write(byId("title"), label || "Proposal");
}

async function showResult(result) {
  try {
    showProposal(await tools.whole(await tools.finish(result)));
  } catch (error) {
    showState("Failed", `The proposal cannot be shown. ${error.message}`, { tone: "bad" });
    return;
  }
  // A client shows the card again whenever the conversation is opened, perhaps long after the decision.
  const row = await findDecision();
  if (row && !byId("actions").disabled) showDecision(row);
}

function showProposal({ proposal_id, instance, steps, changes, warnings, picture }) {
  proposalId = proposal_id;
  tools.instance = instance;
  write(byId("title"), label || changes.summary);
  if (picture) byId("picture").src = `data:${picture.mimeType};base64,${picture.data}`;
  byId("picture").hidden = !picture;

  const tick = () => Object.assign(make("input"), { type: "checkbox", checked: true });
  byId("step-list").replaceChildren(...steps.map((step) => make("label", tick(), write(make("span"), step))));
  byId("all-row").hidden = steps.length < 2;

  showChanges("What changes", changes, warnings);
  for (const id of ["steps", "changes", "actions"]) byId(id).hidden = false;
  showChoice();
}

function showChanges(title, changes, warnings = []) {
  const rows = changeRows(changes);
  const item = ({ verb, text, tone }) => make("li", write(make("b"), verb, tone), write(make("span"), text));
  byId("change-list").replaceChildren(...rows.map(item));
  write(byId("changes-title"), title);
  write(byId("summary"), changes.summary);
  byId("changes").open = rows.length > 0 && rows.length <= ROWS_SHOWN_AT_ONCE;
  byId("warnings").replaceChildren(...warnings.map((warning) => write(make("li"), warning)));
}

function showChoice() {
  const [chosen, count] = [tickedSteps().length, ticks().length];
  const isPart = chosen < count;
  Object.assign(byId("all"), { checked: !isPart, indeterminate: isPart && chosen > 0 });
  byId("apply").disabled = chosen === 0;
  write(byId("apply"), isPart ? `Apply ${chosen} of ${count}` : "Apply");
  const status = isPart ? "The picture and the changes are those of all steps." : "Your scene is not changed yet.";
  showState("To review", status, { isOpen: true });
}

/** `row` has the keys of a proposal in get_dcc_history, and those of the write if the card itself applied it. */
function showDecision({ status, only, changes, warnings }) {
  if (changes) {
    showChanges("What changed", changes, warnings);
  } else {
    write(byId("changes-title"), "What was proposed");
    byId("changes").open = false;
  }
  byId("actions").hidden = byId("all-row").hidden = true;
  ticks().forEach((tick, index) => (tick.checked = status === "applied" && (only?.includes(index) ?? true)));
  if (status === "applied") {
    const [badge, text] = only
      ? ["Partly applied", `Applied ${only.length} of ${ticks().length} steps, as one undo step.`]
      : ["Applied", "Applied, as one undo step."];
    showState(badge, text, { tone: "good" });
    if (only) byId("picture").hidden = true; // its "after" is not what the scene now looks like
  } else if (status === "discarded") {
    showState("Discarded", "Discarded. Your scene was not changed.");
  } else {
    showState("Lapsed", "Another file was opened, or too many newer proposals came. Ask for a new one.");
  }
}

/** The proposal's row, if it is known to be decided: the artist can also do that in the application's panel. */
async function findDecision() {
  const history = await tools.call("get_dcc_history", { limit: HISTORY_ROWS }).catch(() => ({}));
  return history.proposals?.find((row) => row.proposal_id === proposalId && row.status !== "pending");
}

async function apply() {
  const chosen = tickedSteps();
  const only = chosen.length < ticks().length ? chosen : undefined;
  return { ...(await tools.call("apply_proposal", { proposal_id: proposalId, only })), status: "applied", only };
}

function discard() {
  return tools.call("discard_proposal", { proposal_id: proposalId });
}

async function decide(action, progress) {
  byId("status").focus(); // the button is about to be disabled, and would take the keyboard's place with it
  showState("Working", progress);
  let row;
  try {
    row = await action();
  } catch (error) {
    row = await findDecision();
    if (!row) {
      showState(error.code === "conflict" ? "Conflict" : "Failed", failureText(error), { tone: "bad", isOpen: true });
      tellModel(`The user tried to ${action.name} ${proposalId}, which failed with: ${error.code ?? "no answer"}.`);
      return;
    }
  }
  showDecision(row);
  const part = row.only ? ` Only the operations at indices ${row.only.join(", ")} were applied.` : "";
  const transaction = row.transaction_id ? ` Its transaction_id is ${row.transaction_id}.` : "";
  tellModel(`The user has reviewed ${proposalId}, and it is now ${row.status}.${part}${transaction}`);
}

/** Never with text from the scene: a client may give this to its model as the user's own words. */
function tellModel(text) {
  // Where a client does not take it, the model finds the outcome in get_dcc_history.
  client.request("ui/update-model-context", { content: [{ type: "text", text }] }).catch(() => {});
}

byId("all").addEventListener("change", ({ target }) => ticks().forEach((tick) => (tick.checked = target.checked)));
byId("steps").addEventListener("change", showChoice);
byId("apply").addEventListener("click", () => decide(apply, "Applying…"));
byId("discard").addEventListener("click", () => decide(discard, "Discarding…"));

showState("Preparing", "Trying the edit on a copy of your scene…");
client.open();
