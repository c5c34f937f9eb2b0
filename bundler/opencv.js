// OpenCV.js holds its WebAssembly as a string, which takes a phone 60 MB and a second to unpack.
// This splits the two, and prints one of them. Usage: opencv.js script | wasm
import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";

const source = readFileSync(new URL("node_modules/@techstark/opencv-js/dist/opencv.js", import.meta.url), "utf8");
const start = source.indexOf("binaryDecode('") + "binaryDecode(".length;
const end = source.indexOf("')}function getBinarySync", start) + 1;
const STARTING = "return cv(Module);";
if (end < start || !source.includes(STARTING)) throw new Error("this OpenCV.js is laid out differently");

const wasm = () => Uint8Array.from(runInNewContext(source.slice(start, end)), (c) => (c.charCodeAt(0) > 255 ? 0 : c.charCodeAt(0)));
const script = () => `${source.slice(0, start)}""${source.slice(end).replace(STARTING, "return cv;")}\nexport default globalThis.cv;\n`;
process.stdout.write(process.argv[2] === "wasm" ? wasm() : script());
