// Finds what a page uses that an older Chromium lacks, according to MDN's compatibility data.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

import * as css from "css-tree";
import * as html from "parse5";
import ts from "typescript";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** The browser of OBS 30, which Debian and Ubuntu still ship. */
export const CHROMIUM = 103;

/** Whether MDN lists the feature, and says that this Chromium lacks it. */
function isLacking(feature, prefix) {
  if (!feature?.__compat) return false;
  const works = (support) =>
    !support.flags &&
    !support.alternative_name &&
    support.prefix === prefix &&
    Number(String(support.version_added).replace("≤", "")) <= CHROMIUM &&
    !(Number(support.version_removed) <= CHROMIUM);
  return ![feature.__compat.support.chrome].flat().some(works);
}

/** MDN files a CSS function under its type, such as `color.oklch`, at any depth. */
function functionsNamed(name, tree = data.css.types) {
  const branches = Object.entries(tree).filter(([key]) => key !== "__compat");
  return branches.flatMap(([key, branch]) => (key === name ? [branch] : functionsNamed(name, branch)));
}

function lacksProperty({ property }, block) {
  if (property.startsWith("--")) return false;
  const { properties } = data.css;
  if (property.startsWith("-webkit-")) {
    const plain = properties[property.replace("-webkit-", "")];
    return plain ? isLacking(plain, "-webkit-") : isLacking(properties[property]);
  }
  const hasPrefixedTwin = block?.children.some((other) => other.property === `-webkit-${property}`);
  return !properties[property] || (isLacking(properties[property]) && !hasPrefixedTwin);
}

function lacksUnit(unit) {
  const { length } = data.css.types;
  if (/^cq/.test(unit)) return isLacking(length.container_query_length_units);
  return isLacking(/^[dls]v/.test(unit) ? length.viewport_percentage_units_dynamic : length[unit]);
}

export function lackingInCss(text) {
  const found = [];
  const tree = css.parse(text, {
    parseCustomProperty: true,
    onParseError: (error) => found.push(error.message),
  });
  css.walk(tree, function (node) {
    const { type, name } = node;
    const property = this.declaration?.property;
    if (type === "Declaration" && lacksProperty(node, this.block)) found.push(node.property);
    if (type === "Identifier" && isLacking(data.css.properties[property]?.[name])) {
      found.push(`${property}: ${name}`);
    }
    if (type === "Function" && functionsNamed(name).some((one) => isLacking(one))) found.push(`${name}()`);
    if (type === "Dimension" && lacksUnit(node.unit)) found.push(node.unit);
    if (type.startsWith("Pseudo") && isLacking(data.css.selectors[name])) found.push(`:${name}`);
    if (type === "Atrule" && isLacking(data.css["at-rules"][name])) found.push(`@${name}`);
    if (type === "FeatureRange") found.push("a range in a media query");
    if ((type === "Rule" || type === "Atrule") && this.rule) found.push("nesting");
  });
  return found;
}

export function lackingInHtml(text) {
  const inside = ({ tagName, attrs = [], childNodes = [], content }) => {
    const element = data.html.elements[tagName] ?? data.svg.elements[tagName];
    const attributes = attrs.filter(({ name }) =>
      isLacking(element?.[name] ?? data.html.global_attributes[name]),
    );
    const style = attrs.find(({ name }) => name === "style");
    return [
      ...(isLacking(element) ? [`<${tagName}>`] : []),
      ...attributes.map(({ name }) => name),
      ...lackingInCss(tagName === "style" ? childNodes[0].value : `* { ${style?.value ?? ""} }`),
      ...(content ?? { childNodes }).childNodes.flatMap(inside),
    ];
  };
  return inside(html.parse(text));
}

/** The type checker tells whose member a name is, so `list.toSorted` is found and our own `toSorted` is not. */
export function lackingInScripts(paths) {
  const program = ts.createProgram(paths, { allowJs: true, target: ts.ScriptTarget.ESNext, types: [] });
  const checker = program.getTypeChecker();
  const isBuiltIn = (node) =>
    checker
      .getSymbolAtLocation(node)
      ?.declarations?.some((one) => program.isSourceFileDefaultLibrary(one.getSourceFile()));
  const interfacesOf = (type) =>
    type.isUnionOrIntersection()
      ? type.types.flatMap(interfacesOf)
      : [type.symbol?.name, ...((type.target ?? type).getBaseTypes() ?? []).flatMap(interfacesOf)];
  const featuresOf = (node) => {
    const name = node.text;
    const { api, javascript } = data;
    if (!ts.isPropertyAccessExpression(node.parent) || node.parent.name !== node) {
      return [api[name], api.Window[name], javascript.builtins[name]];
    }
    const { expression } = node.parent;
    const owners = interfacesOf(
      checker.getApparentType(checker.getTypeAtLocation(expression).getNonNullableType()),
    );
    return [
      api[expression.getText()]?.[`${name}_static`],
      javascript.builtins[expression.getText()]?.[name],
      ...owners.flatMap((owner) => [
        api[owner]?.[name],
        javascript.builtins[owner?.replace("Readonly", "")]?.[name],
      ]),
    ];
  };
  const found = [];
  const visit = (node) => {
    if (ts.isIdentifier(node) && isBuiltIn(node) && featuresOf(node).some((one) => isLacking(one))) {
      found.push(node.text);
    }
    ts.forEachChild(node, visit);
  };
  for (const path of paths) visit(program.getSourceFile(path));
  return found;
}

export function lackingIn(paths) {
  const texts = (pattern) =>
    paths.filter((path) => pattern.test(path)).map((path) => readFileSync(path, "utf8"));
  return [
    ...texts(/\.css$/).flatMap(lackingInCss),
    ...texts(/\.(html|svg)$/).flatMap(lackingInHtml),
    ...lackingInScripts(paths.filter((path) => path.endsWith(".js"))),
  ];
}
