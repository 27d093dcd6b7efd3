function solution(...args) {
  const pending = args.slice().reverse(); // what the Rust side takes next is at the end
  const open = [[]]; // the lists that it is giving back, innermost last
  const fail = (message) => { throw new Error(message); };
  const take = (wanted, fits) => {
    const value = pending.pop();
    return fits(value) ? value : fail(`solution takes ${wanted}, but got ${String(value).slice(0, 60)}`);
  };
  const spread = (items) => {
    for (let i = items.length; i > 0; i--) pending.push(items[i - 1]);
    return items.length;
  };
  const give = (value) => { open[open.length - 1].push(value); };
  const host = {
    arity: (count) => count === args.length || fail(`solution takes ${count} arguments, but got ${args.length}`),
    take_integer: (min, max) => {
      const value = pending.pop();
      if (Number.isSafeInteger(value) && min <= value && value <= max) return value;
      fail(`solution takes an integer from ${min} to ${max} that JavaScript can hold (below 2^53), but got ${value}`);
    },
    take_float: () => take("a number", (value) => typeof value === "number"),
    take_bool: () => take("true or false", (value) => typeof value === "boolean"),
    take_list: () => spread(take("an array", Array.isArray)),
    take_text: () => spread(Array.from(take("a string", (value) => typeof value === "string"), (c) => c.codePointAt(0))),
    give_integer: (n) => give(Number.isSafeInteger(n) ? n : fail(`the result, about ${n}, is an integer that JavaScript cannot hold (2^53 or more)`)),
    give_f64: give,
    give_f32: (x) => give([6, 7, 8].map((digits) => +x.toPrecision(digits)).find((y) => Math.fround(y) === x) || +x.toPrecision(9)),
    give_bool: (truth) => give(truth === 1),
    begin_list: () => open.push([]),
    end_list: () => give(open.pop()),
    end_text: () => give(open.pop().map((code) => String.fromCodePoint(code)).join("")),
    panicked: () => {
      const [file, line, message] = open.pop();
      const hint = message.endsWith("overflow") ? " (usize has 32 bits here)" : "";
      fail(`panicked at ${file}:${line}: ${message}${hint}`);
    },
  };
  solution.module = solution.module || new WebAssembly.Module(Buffer.from("MODULE_IN_BASE64", "base64"));
  try {
    new WebAssembly.Instance(solution.module, { host }).exports.judge_call();
  } catch (error) {
    if (/call stack|out of bounds/.test(error.message) && error.name !== "Error") {
      fail("stack overflow: the recursion is too deep for Node, which allows about 10,000 calls; use a loop");
    }
    throw error;
  }
  return open[0][0];
}
