// @ts-check
// Runs ESLint on the repository's JavaScript, and strict tsc on what lies outside tests/.
// It takes the files to check, and by default checks all but those in unlinted.txt.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import js from "@eslint/js";
import { ESLint } from "eslint";
import globals from "globals";
import ts from "typescript";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const ROOT = resolve(HERE, "../..");
// Served as one folder, so that each imports from the others by "./".
const PAGE_FOLDERS = [
  "clients/table/ronda_table/static",
  "clients/rooms/ronda_rooms/page",
  "clients/offline/page",
  "clients/js",
];
const PLACES = {
  node: { lib: ["es2023", "dom"], types: ["node"] },
  worker: { lib: ["es2023", "webworker", "webworker.iterable"], types: [] },
  page: { lib: ["es2023", "dom", "dom.iterable"], types: [] },
};

/** Where a file runs, by its name. @param {string} path */
function placeOf(path) {
  if (path.endsWith(".mjs")) return "node";
  return basename(path).includes("worker") ? "worker" : "page";
}

function chosen() {
  const git = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "*.js", "*.mjs"];
  const named = process.argv.slice(2).map((path) => resolve(path));
  const all = execFileSync("git", git, { cwd: ROOT, encoding: "utf8" }).split("\0");
  const exempt = readFileSync(join(HERE, "unlinted.txt"), "utf8").split("\n");
  const paths = all.filter((name) => name && !exempt.includes(name)).map((name) => join(ROOT, name));
  return paths.filter((path) => existsSync(path) && (!named.length || named.includes(path)));
}

/** @param {string[]} paths */
async function linted(paths) {
  const eslint = new ESLint({
    cwd: ROOT,
    overrideConfigFile: true,
    overrideConfig: [
      js.configs.recommended,
      {
        linterOptions: { reportUnusedDisableDirectives: "error" },
        languageOptions: { globals: { ...globals.node, ...globals.browser } },
        rules: {
          eqeqeq: ["error", "smart"],
          "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
          "no-var": "error",
          "prefer-const": ["error", { destructuring: "all" }],
        },
      },
      // There tsc knows which names exist.
      { ignores: ["tests/**"], rules: { "no-undef": "off" } },
    ],
  });
  const formatter = await eslint.loadFormatter();
  return paths.length ? formatter.format(await eslint.lintFiles(paths)) : "";
}

/** Faults in these files alone, and not in what they import.
 * @param {string[]} paths @param {object} place */
function typed(paths, place) {
  if (!paths.length) return "";
  const { config } = ts.readConfigFile(join(HERE, "tsconfig.json"), ts.sys.readFile);
  const settings = {
    ...config.compilerOptions,
    ...place,
    module: "preserve",
    moduleDetection: "force",
    rootDirs: PAGE_FOLDERS.map((folder) => join(ROOT, folder)),
    typeRoots: ["node_modules/@types"],
  };
  const { options, errors } = ts.convertCompilerOptionsFromJson(settings, HERE);
  const program = ts.createProgram(paths, options);
  const faults = paths.flatMap((path) => ts.getPreEmitDiagnostics(program, program.getSourceFile(path)));
  return ts.formatDiagnostics([...errors, ...faults], ts.createCompilerHost(options));
}

const paths = chosen();
const sources = paths.filter((path) => !path.startsWith(join(ROOT, "tests/")));
const reports = Object.entries(PLACES).map(([name, place]) =>
  typed(sources.filter((path) => placeOf(path) === name), place),
);
const report = [await linted(paths), ...reports].join("");
console.log(report || `ESLint passed ${paths.length} files, and tsc ${sources.length}.`);
process.exitCode = report ? 1 : 0;
