// Reads an SVG icon from standard input, and prints a square PNG for a home screen. Usage: icon.js PIXELS BACKGROUND
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { Resvg, initWasm } from "@resvg/resvg-wasm";

const [pixels, background] = process.argv.slice(2);
await initWasm(readFileSync(new URL("node_modules/@resvg/resvg-wasm/index_bg.wasm", import.meta.url)));
// The icon needs a margin, since Android may crop a fifth of it.
const padded = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-16 -16 132 132"><svg width="100" height="100">${await text(process.stdin)}</svg></svg>`;
process.stdout.write(new Resvg(padded, { background, fitTo: { mode: "width", value: Number(pixels) } }).render().asPng());
