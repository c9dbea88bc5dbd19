// Giving a field a value. What a person would type or click is left to real input: see input/filling.py.

const PICKERS = new Set(["color", "date", "datetime-local", "month", "range", "time", "week"]);
const TOGGLES = new Set(["checkbox", "menuitemcheckbox", "menuitemradio", "radio", "switch"]);
const PASTING_MS = 2000;

const badValue = (cause, hint) => refuse("invalid_argument", cause, hint);
const isChecked = (field) => field.checked ?? field.getAttribute("aria-checked") === "true";

function announce(field) {
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  return "done";
}

function toggle(field, value) {
  const word = value.trim().toLowerCase();
  const wanted = ["true", "on", "yes", "1", "checked"].includes(word);
  if (!wanted && !["false", "off", "no", "0", "unchecked", ""].includes(word)) {
    return badValue(`${describe(field)} is on or off.`, "Pass true or false.");
  }
  if (wanted === isChecked(field)) return "done";
  return wanted || roleOf(field) !== "radio" ? "click" : badValue("A radio button cannot be cleared.", "Set another.");
}

function choose(select, value) {
  const options = [...select.options].filter((option) => !option.matches(":disabled"));
  let names = [value];
  try {
    if (select.multiple && value.startsWith("[")) names = JSON.parse(value).map(String);
  } catch {}
  const chosen = names.map((name) => options.find((o) => o.label === name) || options.find((o) => o.value === name));
  if (chosen.includes(undefined)) {
    const labels = options.slice(0, 20).map((option) => option.label);
    return refuse("not_found", `${describe(select)} has no option '${value}'.`, `Choose from: ${labels.join(", ")}.`);
  }
  select.focus();
  if (select.multiple) for (const option of select.options) option.selected = chosen.includes(option);
  else chosen[0].selected = true;
  return announce(select);
}

function accepts(field, value) {
  const trial = field.cloneNode();
  trial.value = value;
  if (field.type === "range") return Number(trial.value) === Number(value);
  // What a field does not take becomes empty, or black. What it takes may be spelled anew.
  return field.type === "color" ? trial.value === value.toLowerCase() : !!trial.value === !!value;
}

// An editor keeps its own selection, which reaches into the lines that it has not drawn.
const selectsAllItself = (field) => fireKey(field, "a", 65, /^Mac/.test(navigator.platform) ? { metaKey: true } : { ctrlKey: true });

function isPartOf(shown, text) {
  const [part, whole] = [shown, text].map((each) => (each || "").replace(/[\s\u200b]/g, ""));
  return part ? whole.includes(part.slice(0, TEXT_CHARS)) : !whole;
}

// Typed text would be indented, and its brackets closed. The user's own clipboard is not touched.
async function paste(field, value) {
  await drawn();
  if (!value) return fireKey(field, "Backspace", 8) ? drawn().then(() => "done") : typeOver(field, value);
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", value);
  clipboardData.setData("text/uri-list", "#"); // an empty list; with none, Monaco asks to read the real clipboard
  const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true });
  const before = valueOf(field);
  const isTaken = !field.dispatchEvent(event) || !!editorSkinOf(field); // Monaco may take it without saying so
  // A read-only editor may scroll, which also changes what it shows. Rich text, though, may differ from what was pasted.
  const showsIt = () => isPartOf(valueOf(field), value);
  const hasArrived = () => before === value || (valueOf(field) !== before && (field.isContentEditable || showsIt()));
  const patience = Date.now() + (isTaken ? PASTING_MS : 0);
  do await drawn();
  while (!hasArrived() && Date.now() < patience);
  if (hasArrived()) return "done";
  if (!isTaken) return typeOver(field, value);
  if (showsIt()) return "done"; // the lines in view are the same in the new text
  return refuse("not_actionable", `${describe(field)} did not take the text.`, "It may be read-only.");
}

function selectForTyping(field, value) {
  field.focus();
  const active = field.getRootNode().activeElement;
  if (active !== field && !(active?.isContentEditable && active.contains(field))) {
    return refuse("not_actionable", `${describe(field)} does not keep the focus.`, "Look for a dialog that holds it.");
  }
  if ((field.isContentEditable ? isEditor(field) : editorSkinOf(field)) && selectsAllItself(field)) return paste(field, value);
  return typeOver(field, value);
}

function typeOver(field, value) {
  if (FIELDS.has(field.localName)) field.select();
  else getSelection().selectAllChildren(field);
  if (value) return roleOf(field) === "combobox" ? "search" : "type";
  document.execCommand("delete");
  return "done";
}

// What is left to do: "type", "click", "click inside" a wrapper, "choose" an option, "search" for one, or "done".
helper.beginFill = (number, value) => {
  const field = fieldOf(number);
  if (TOGGLES.has(roleOf(field))) {
    const step = toggle(field, value);
    return step === "click" && ![field, ...labelsOf(field)].includes(elements.get(number)) ? "click inside" : step;
  }
  if (field.localName === "select") return choose(field, value);
  if (field.type === "file") return refuse("unsupported", "fill chooses no files.", "Use upload_file.");
  if (isDisabled(field)) return refuse("not_actionable", `${describe(field)} is disabled.`, "Nothing was done.");
  const role = roleOf(field);
  const takesText = FIELDS.has(field.localName) || field.isContentEditable || !!field.editContext;
  popupsBefore = role === "combobox" && field.getAttribute("aria-expanded") !== "true" ? visiblePopups() : [];
  const isReadOnly = field.getAttribute("aria-readonly") === "true";
  if (role === "combobox" && !takesText && value && valueOf(field) === value) return "done";
  if (!isReadOnly && /^(combobox|listbox|radiogroup)$/.test(role) && (!takesText || field.readOnly)) return "choose";
  if (!isReadOnly && !takesText && field.hasAttribute("aria-valuenow") && holdsValue(field)) return slide(field, value);
  if (!isReadOnly && (!takesText || role === "button")) {
    return badValue(`${describe(field)} is not a field.`, "fill takes fields, lists, sliders and editors. Try click.");
  }
  if (field.readOnly || isReadOnly) return refuse("not_actionable", `${describe(field)} is read-only.`, "Nothing was done.");
  if ((PICKERS.has(field.type) || field.type === "number") && !accepts(field, value)) {
    return badValue(`An input of type ${field.type} does not take '${value}'.`, "Check its format, range and step.");
  }
  if (!PICKERS.has(field.type)) return selectForTyping(field, value);
  field.focus();
  field.value = value; // from this world, React's record of the old value stays, so it sees the change
  return announce(field);
};

// Typed text fires `change` only when the focus leaves its field. A search or a combobox would close its suggestions.
helper.commitTyping = (number) => {
  const field = fieldOf(number);
  const isPlain = FIELDS.has(field.localName) && ["textbox", "spinbutton"].includes(roleOf(field)) && !editorSkinOf(field);
  if (!isPlain || field.getRootNode().activeElement !== field) return null;
  field.blur();
  field.focus();
  return null;
};

helper.filledValue = (number) => {
  const field = fieldOf(number);
  return TOGGLES.has(roleOf(field)) ? isChecked(field) : shortenValue(valueOf(field));
};

// The number of the file input that an element is, labels or holds; or null. `isGuess`: the call named no element.
helper.fileInput = (number, count, isGuess) => {
  const element = controlOf(elements.get(number)) || elements.get(number);
  const candidates = isGuess ? everyMatch("input") : [element, ...descendantsOf(element)];
  const inputs = candidates.filter((each) => each.localName === "input" && each.type === "file");
  if (inputs.length > 1) {
    return badValue(`There are ${inputs.length} file inputs.`, `Name one: ${inputs.slice(0, 8).map(describe).join(", ")}.`);
  }
  const [input] = inputs;
  if (!input) return FIELDS.has(element.localName) && roleOf(element) !== "button" ? badValue(`${describe(element)} takes no files.`, "Use fill.") : null;
  if (isDisabled(input)) return refuse("not_actionable", `${describe(input)} is disabled.`, "Nothing was done.");
  if (input.webkitdirectory) return refuse("unsupported", `${describe(input)} asks for a folder.`, "Pass it with call_api.");
  return count > 1 && !input.multiple ? badValue(`${describe(input)} takes one file at a time.`, "Pass a single path.") : numberOf(input);
};
