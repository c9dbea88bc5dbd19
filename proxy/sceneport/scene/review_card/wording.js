// A diff, and a failure, in words for a person.

const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 3, useGrouping: false, signDisplay: "negative" });
const VERBS = { created: "Created", deleted: "Deleted", renamed: "Renamed", modified: "Changed" };
const TONES = { created: "good", deleted: "bad" };

/** Rows of `verb`, `text` and `tone`. Objects come first, and of those the deleted ones. */
function changeRows(changes) {
  const entries = [
    ...changes.deleted.map((name) => ({ change: "deleted", name })),
    ...changes.created.map((name) => ({ change: "created", name })),
    ...changes.renamed.map((each) => ({ change: "renamed", name: each.to, from: each.from })),
    ...changes.modified.map((each) => ({ change: "modified", ...each })),
    ...changes.other,
  ];
  const rows = entries.map((each) => ({ verb: VERBS[each.change], text: entryText(each), tone: TONES[each.change] }));
  const total = Object.values(changes.counts).reduce((sum, count) => sum + count, 0);
  if (total > rows.length) rows.push({ text: `and ${total - rows.length} more` });
  if (!changes.complete) rows.push({ text: "Some changes may be missing from this list." });
  return rows;
}

function entryText({ kind, name, from, fields = [], values = {} }) {
  const subject = [from && `${from} →`, name, kind && `(${spaced(kind)})`].filter(Boolean).join(" ");
  const valued = Object.entries(values).map(
    ([attribute, value]) => `${spaced(attribute)} ${valueText(value.from)} → ${valueText(value.to)}`,
  );
  const details = (valued.length ? valued : fields.map(spaced)).join("; ");
  return details ? `${subject}: ${details}` : subject;
}

function valueText(value) {
  if (value === null || value === undefined) return "none";
  if (Array.isArray(value)) return `(${value.map(valueText).join(", ")})`;
  if (typeof value === "number") return NUMBER.format(value);
  if (typeof value === "boolean") return value ? "on" : "off";
  return typeof value === "string" ? value : JSON.stringify(value);
}

function spaced(identifier) {
  return identifier.replaceAll("_", " ");
}

/** An error's hint is left out: it tells a model which tool to call. */
function failureText({ code, message }) {
  switch (code) {
    case "conflict":
      return `Nothing was applied. ${message} Untick the steps that this concerns, or ask for a new proposal.`;
    case "busy":
      return `${message} Try again in a moment.`;
    case "no_instance":
    case "instance_gone":
      return "The application that had this proposal is no longer running.";
    default:
      return message;
  }
}

/** A name could otherwise use these characters to hide or reorder the text around it. */
function visible(text) {
  const spell = (character) => `\\u${character.codePointAt(0).toString(16).padStart(4, "0")}`;
  return String(text).replace(/[\p{Cc}\p{Bidi_Control}]/gu, spell);
}
