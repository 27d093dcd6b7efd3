// Runs the helper in the file `source` beside this one. If there is none, the helper is secret,
// and is read from its original path.
// Usage: launch.cjs LABEL ORIGINAL_PATH [ARGUMENT...]
//
// If JUDGE_RESULT names a file, the helper's `solution` is called with one JSON argument for each
// line of the input, and its result goes to that file.
const fs = require("fs");
const vm = require("vm");

// Node's own status for an exception is 1, which from a checker would mean "wrong answer".
const FAILED = 3;

const [label, original] = process.argv.slice(2);
const resultPath = process.env.JUDGE_RESULT;
const exit = process.exit;
process.argv.splice(1, 2);
process.on("uncaughtException", (error) => {
  const place = String(error && error.stack).split("\n").find((line) => line.includes(label));
  fs.writeSync(2, `${(place || label).trim()}\n${error}\n`);
  exit(FAILED);
});

// Blogs read "/dev/stdin", which Windows lacks.
const readFileSync = fs.readFileSync;
fs.readFileSync = (path, options) => readFileSync(path === "/dev/stdin" ? 0 : path, options);
// They also read a file of their own unless they are on Linux. Node itself does not use this global.
globalThis.process = new Proxy(process, { get: (real, name) => (name === "platform" ? "linux" : real[name]) });
Object.assign(globalThis, { __filename: original, __dirname: require("path").dirname(original) });

function load(ending) {
  const copy = `${__dirname}/source`;
  const source = readFileSync(fs.existsSync(copy) ? copy : original, "utf8").replace(/^#!.*/, "");
  const body = vm.compileFunction(source + ending, ["require", "module", "exports"], { filename: label });
  return body(Object.assign(require("module").createRequire(original), { main: module }), module, exports);
}

// JSON.stringify refuses a BigInt, and turning one into a Number would round it.
function toJson(value) {
  if (typeof value === "bigint") return String(value);
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) return JSON.stringify(value);
  return `[${Array.from(value, (item) => toJson(item) ?? "null").join(",")}]`;
}

if (resultPath) {
  // This leaves the input at its start, for a helper that reads it too.
  const input = Buffer.alloc(fs.fstatSync(0).size);
  fs.readSync(0, input, 0, input.length, 0);
  const values = input.toString().split("\n").filter((line) => line.trim()).map((line) => JSON.parse(line));
  process.exit = () => {
    throw new Error("`solution` ended the program, and returned nothing");
  };
  const text = toJson(load("\n;return solution;")(...values));
  if (text === undefined) throw new Error("`solution` returned nothing");
  fs.writeFileSync(resultPath, `${text}\n`);
} else {
  load("");
}
