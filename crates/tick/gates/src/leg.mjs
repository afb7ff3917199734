// Runs the WebAssembly module named on the command line, and prints its digests.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const start = instance.exports.worldfan_digests() >>> 0;
const memory = Buffer.from(instance.exports.memory.buffer);
const text = memory.toString("utf8", start, memory.indexOf(0, start));
if (text.startsWith("+")) {
  process.stdout.write(text.slice(1));
} else {
  console.error(text.slice(1));
  process.exitCode = 1;
}
