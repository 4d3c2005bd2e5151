// Writes contract.d.ts from the OpenAPI document, and ronda.js and ronda.d.ts from src/.
// With --check it writes nothing, and fails if any of them is out of date.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import ts from "typescript";

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {string | string[]} [type]
 * @property {Schema[]} [anyOf]
 * @property {string} [description]
 * @property {Schema} [items]
 * @property {Record<string, Schema>} [properties]
 * @property {string[]} [required]
 * @property {Schema | false} [additionalProperties]
 * @property {number} [maxProperties]
 */

const HEADER = "// Written by `npm run generate`. Do not edit.\n\n";
const PUBLIC_MODULES = ["src/client.js", "src/verifier.js", "src/shares.js"];
const ONE_OF = `/** Exactly one of the fields of T. Testing a field narrows the type. */
export type OneOf<T> = {
  [K in keyof T]: Pick<T, K> & { [Other in Exclude<keyof T, K>]?: never };
}[keyof T];
`;

/** @param {string} name */
const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

/** @param {Schema} schema @param {string} [indent] */
function comment({ description }, indent = "") {
  if (!description) return "";
  return `${indent}/** ${description.replaceAll("*/", "*\\/").replaceAll("\n", `\n${indent} *`)} */\n`;
}

/** @param {[string, Schema][]} fields @param {string[]} required */
function record(fields, required) {
  const lines = fields.map(([name, field]) => {
    const mark = required.includes(name) ? "" : "?";
    const unquoted = name === "level" ? " | number" : "";
    return `${comment(field, "  ")}  ${name}${mark}: ${typeOf(field)}${unquoted};\n`;
  });
  return `{\n${lines.join("")}}`;
}

/** @param {Schema} schema @returns {string} */
function typeOf(schema) {
  // The first is what a nullable field holds when present. A reply leaves it out otherwise.
  if (schema.anyOf) return typeOf(schema.anyOf[0]);
  if (Array.isArray(schema.type)) return typeOf({ type: schema.type[0] });
  if (schema.$ref) return schema.$ref.replace("#/components/schemas/", "");
  const known = /** @type {Record<string, string[] | undefined>} */ (schema)["x-extensible-enum"];
  if (known) return known.map((value) => `\n  | ${JSON.stringify(value)}`).join("");
  if (schema.items) return `${typeOf(schema.items)}[]`;
  if (schema.additionalProperties) return `Record<string, ${typeOf(schema.additionalProperties)}>`;
  if (schema.type === "integer" || schema.type === "number") return "number";
  if (schema.type === "string" || schema.type === "boolean") return schema.type;
  if (!schema.properties) throw new Error(`No type for the schema ${JSON.stringify(schema)}`);
  const fields = Object.entries(schema.properties);
  const required = schema.required ?? [];
  if (fields.length === 0) return "Record<string, never>";
  if (!schema.maxProperties) return record(fields, required);
  const always = fields.filter(([name]) => required.includes(name));
  const arms = fields.filter(([name]) => !required.includes(name));
  const choice = `OneOf<${record(arms, Object.keys(schema.properties))}>`;
  return always.length ? `${record(always, required)} & ${choice}` : choice;
}

function contract() {
  const document = JSON.parse(readFileSync(beside("../../proto/ronda/v1/openapi.json"), "utf8"));
  const types = Object.entries(document.components.schemas).map(
    ([name, schema]) => `${comment(schema)}export type ${name} = ${typeOf(schema)};\n`,
  );
  return [ONE_OF, ...types].join("\n").replaceAll(" \n", "\n").replace(/^ \*-/gm, " * -");
}

/** The modules of src/ as one file, which is all that a page has to load or a project to copy. */
function bundle() {
  const contents = PUBLIC_MODULES.map((name) => `export * from "./${name}";`).join("\n");
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: beside(".") },
    absWorkingDir: beside("."),
    bundle: true,
    format: "esm",
    target: "es2022",
    write: false,
  });
  return outputFiles[0].text;
}

/** The public modules' declarations as one file, in which the contract is imported once. */
function declarations() {
  const { config } = ts.readConfigFile(beside("tsconfig.json"), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, beside("."));
  const emit = { noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true };
  const paths = PUBLIC_MODULES.map(beside);
  const program = ts.createProgram(paths, { ...options, ...emit, outDir: "out", types: [] });
  /** @param {ts.SourceFile | ts.Bundle} file */
  const withoutImports = (file) =>
    ts.visitEachChild(file, (node) => (ts.isImportDeclaration(node) ? undefined : node), undefined);
  let text = 'import type * as contract from "./contract.js";\n';
  for (const path of paths) {
    const write = (/** @type {string} */ _, /** @type {string} */ emitted) => (text += emitted);
    const transformers = { afterDeclarations: [() => withoutImports] };
    const { emitSkipped } = program.emit(program.getSourceFile(path), write, undefined, true, transformers);
    if (emitSkipped) throw new Error("src/ could not be compiled: run tsc to see why");
  }
  return text;
}

for (const [name, make] of Object.entries({
  "contract.d.ts": contract,
  "ronda.js": bundle,
  "ronda.d.ts": declarations,
})) {
  const [path, text] = [beside(name), HEADER + make()];
  if (!process.argv.includes("--check")) {
    writeFileSync(path, text);
  } else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    console.error(`${name} is out of date: run \`npm run generate\` in clients/js`);
    process.exitCode = 1;
  }
}
