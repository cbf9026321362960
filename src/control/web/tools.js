// The tools section: a switch for each tool, and a form to use it by hand.

import { order } from "./api.js";
import { all, element, write } from "./dom.js";

/** @import { ToolStatus } from "../../page-types.js" */

/** @type {ToolStatus[]} */
let known = [];

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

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

/** @param {ToolStatus} tool */
function card({ name, parameters }) {
  const properties = Object.entries(parameters.properties ?? {});
  const toggle = make("input", { type: "checkbox" });
  toggle.onchange = () => {
    const off = known
      .filter((tool) => (tool.name === name ? !toggle.checked : !tool.on))
      .map((tool) => tool.name);
    order("set", { key: "tools.off", value: off });
  };
  const fields = properties.map(([key, { enum: choices, description }]) => {
    const input = choices
      ? make("select", { name: key }, ...choices.map((choice) => new Option(choice)))
      : make("input", { name: key, placeholder: description ?? "", autocomplete: "off" });
    return make("label", {}, key, input);
  });
  const button = make("button", { ariaLabel: `Use ${name}` }, "Use");
  const result = make("p", { className: "result quiet", role: "status" });
  const form = make("form", { className: "row" }, ...fields, button);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const written = new FormData(form);
    const given = properties
      .filter(([key]) => written.get(key))
      .map(([key, parameter]) => [key, typed(String(written.get(key)), parameter)]);
    const response = await order("tool", { name, arguments: Object.fromEntries(given) }, button);
    write(result, response ? (await response.json()).report.slice(0, 700) : "");
  };
  const section = make(
    "section",
    { className: "card" },
    make("h2", {}, name.replaceAll("_", " ")),
    make("label", { className: "check" }, toggle, "He may use it"),
    make("p", { className: "obstacle quiet" }),
    form,
    result,
  );
  section.dataset.tool = name;
  return section;
}

/** @param {ToolStatus[]} tools */
export function drawTools(tools) {
  /** @param {ToolStatus[]} list */
  const shape = (list) => JSON.stringify(list.map(({ name, parameters }) => [name, parameters]));
  const rebuilt = shape(tools) !== shape(known);
  if (rebuilt) element("toolbox").replaceChildren(...tools.map(card));
  all("[data-tool]").forEach((section, at) => {
    const { on, obstacle } = tools[at];
    const toggle = /** @type {HTMLInputElement} */ (all("input", section)[0]);
    if (rebuilt || on !== known[at].on) toggle.checked = on;
    write(all(".obstacle", section)[0], obstacle ? `Not now: ${obstacle}.` : "");
  });
  known = tools;
}
