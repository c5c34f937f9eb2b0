// Fetches one file of the release and checks it. The build copies this script into service.js, so it must import nothing.

/** A download is given up after this long without a byte. */
const STALL_MILLISECONDS = 30_000;

/** Checks the hash by hand, since the `integrity` option of `fetch` would hide the progress, and so a stall. */
async function isIntact(file, blob) {
  const digest = await crypto.subtle?.digest("SHA-256", await blob.arrayBuffer());
  return digest ? btoa(String.fromCharCode(...new Uint8Array(digest))) === file.sha256 : blob.size === file.size;
}

/** Resolves to a blob. `count` gets the number of bytes in each piece that arrives. */
export async function received(address, file, count = () => {}) {
  const stalled = new AbortController();
  function inTime(step) {
    const timer = setTimeout(() => stalled.abort(), STALL_MILLISECONDS);
    return step.finally(() => clearTimeout(timer));
  }
  const response = await inTime(fetch(address, { cache: "no-store", signal: stalled.signal }));
  const [reader, pieces] = [response.body.getReader(), []];
  for (let piece; !(piece = await inTime(reader.read())).done; count(piece.value.length)) pieces.push(piece.value);
  const blob = new Blob(pieces, { type: response.headers.get("Content-Type") ?? "" });
  if (!(await isIntact(file, blob))) throw new Error(`${file.path} has not arrived whole`);
  return blob;
}
