// Calls the `solution` of the file named, as the site would, on one JSON argument a line.
const fs = require("fs");
try {
  const solution = new Function(`${fs.readFileSync(process.argv[2], "utf8")}\nreturn solution;`)();
  const lines = fs.readFileSync(0, "utf8").split("\n").filter((line) => line.trim());
  console.log(JSON.stringify(solution(...lines.map((line) => JSON.parse(line)))));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
