// The tools section: a switch for each tool, and a form to use it by hand.

import { attempt, onSubmit, order } from "./actions.js";
import { all, element, make, write } from "./dom.js";
import { Draft } from "./drafts.js";
import { onState } from "./sync.js";

/** @import { ToolStatus } from "../../page-types.js" */

const REPORT_CHARS = 700;

/** @type {ToolStatus[]} */
let known = [];
/** Each switch sends the whole list of tools that are off, so it waits until the last one's list is known. */
let switching = Promise.resolve();

/**
 * @param {string} written
 * @param {{ type?: string }} parameter
 */
function typed(written, { type }) {
  try {
    return type === "string" ? written : JSON.parse(written);
  } catch {
    return written;
  }
}

/** @param {string} name */
function makeSwitch(name) {
  const toggle = make("input", { type: "checkbox" });
  toggle.onchange = () => {
    const isOn = toggle.checked;
    const off = () => known.filter((tool) => !(tool.name === name ? isOn : tool.on)).map((tool) => tool.name);
    toggle.ariaBusy = "true";
    switching = switching.then(async () => {
      await attempt(toggle, () => order("set", { key: "tools.off", value: off() }));
      toggle.ariaBusy = null;
    });
  };
  return toggle;
}

/** @param {ToolStatus} tool */
function card({ name, parameters }) {
  const fields = Object.entries(parameters.properties ?? {}).map(([key, parameter]) => {
    const input = parameter.enum
      ? make("select", { name: key }, ...parameter.enum.map((choice) => new Option(choice)))
      : make("input", { name: key, placeholder: parameter.description ?? "", autocomplete: "off" });
    const draft = input instanceof HTMLInputElement ? new Draft(input, `tool:${name}:${key}`) : null;
    return { key, parameter, input, draft };
  });
  const labels = fields.map(({ key, input }) => make("label", {}, key, input));
  const result = make("p", { className: "result quiet", role: "status" });
  const form = make(
    "form",
    { className: "row" },
    ...labels,
    make("button", { ariaLabel: `Use ${name}` }, "Use"),
  );
  onSubmit(form, async () => {
    const given = fields
      .filter(({ input }) => input.value)
      .map(({ key, input, parameter }) => [key, typed(input.value, parameter)]);
    write(result, "");
    const use = order("tool", { name, arguments: Object.fromEntries(given) });
    await Promise.all([use, ...fields.map(({ draft }) => draft?.send(() => use))]);
    write(result, (await use).report.slice(0, REPORT_CHARS));
  });
  const section = make(
    "section",
    { className: "card" },
    make("h2", {}, name.replaceAll("_", " ")),
    make("label", { className: "check" }, makeSwitch(name), "The host may use it"),
    make("p", { className: "obstacle quiet" }),
    form,
    result,
  );
  section.dataset.tool = name;
  return section;
}

onState(({ tools }) => {
  /** @param {ToolStatus[]} list */
  const shape = (list) => JSON.stringify(list.map(({ name, parameters }) => [name, parameters]));
  if (shape(tools) !== shape(known)) element("toolbox").replaceChildren(...tools.map(card));
  all("[data-tool]").forEach((section, at) => {
    const { on, obstacle } = tools[at];
    const toggle = /** @type {HTMLInputElement} */ (all("input", section)[0]);
    if (!toggle.ariaBusy) toggle.checked = on;
    write(all(".obstacle", section)[0], obstacle ? `Not now: ${obstacle}.` : "");
  });
  known = tools;
});
