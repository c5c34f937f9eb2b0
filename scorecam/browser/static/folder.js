// Shows one night to Python as an ordinary folder, and stores what Python changes there.
import * as nights from "./nights.js";

export const FOLDER = "/game-night";
const CACHE = ".scorecam/cache.sqlite";
/** Larger files stay on disk until they are read. So the memory does not grow with the photos. */
const SMALL_BYTES = 50_000;

const sizeOf = ({ data }) => data.size ?? data.byteLength;

let latest = {};

function contentsOf(blob) {
  if (latest.blob !== blob) latest = { blob, contents: new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob)) };
  return latest.contents;
}

export class Folder {
  #night = null;
  /** Each file by its path, as it is stored in the database or is about to be. */
  #files = new Map();
  /** The files in `#files` that are not in the database yet. */
  #unstored = [];
  /** For each node of the file system, the file that it was made from. */
  #origins = new WeakMap();

  constructor(system) {
    this.system = system;
  }

  get id() {
    return this.#night?.id;
  }

  /** Shows the night with this id, with what other tabs have stored since the last call. */
  async follow(id) {
    const { night, files } = await nights.withId(id, this.#night);
    if (files) this.#show(night, files);
    else this.#restore();
  }

  /** Starts an empty night. It is stored only by the next `commit`. */
  begin() {
    this.#show({}, []);
  }

  /** Sets a checkpoint for `rollBack`, without storing anything. */
  hold() {
    this.#unstored = this.#changes().written;
    for (const file of this.#unstored) this.#place(file);
  }

  async rollBack() {
    this.#restore();
    await this.#storeCache();
  }

  async commit() {
    const { written, removed } = this.#changes();
    const all = [...this.#unstored, ...written];
    if (all.length + removed.length > 0) {
      const size = [...this.#nodes()].reduce((sum, [, node]) => sum + node.usedBytes, 0);
      this.#night = await nights.store(this.#night, all, removed, size);
      this.#unstored = [];
      for (const path of removed) this.#files.delete(path);
      const onDisk = await nights.stored(this.#night, all.map(({ path }) => path)).catch(() => []);
      all.forEach((file, n) => this.#place(onDisk[n] ?? file));
    }
    await this.#storeCache();
    latest = {};
  }

  #show(night, files) {
    for (const [path] of this.#nodes()) this.system.unlink(`${FOLDER}/${path}`);
    [this.#night, this.#files, this.#unstored] = [night, new Map(), []];
    for (const file of files) this.#place(file);
    this.#prune();
  }

  /** Undoes Python's changes, except to the cache, which is valid for any state of the folder. */
  #restore() {
    const nodes = new Map(this.#nodes());
    const isRight = (path) => path === CACHE || (nodes.has(path) && this.#isUnchanged(path, nodes.get(path)));
    for (const path of nodes.keys()) if (!isRight(path)) this.system.unlink(`${FOLDER}/${path}`);
    for (const file of [...this.#files.values()]) if (!isRight(file.path)) this.#place(file);
    this.#prune();
  }

  async #storeCache() {
    const node = new Map(this.#nodes()).get(CACHE);
    if (!node || this.#night?.id == null || this.#isUnchanged(CACHE, node)) return;
    const file = this.#fileOf(CACHE, node);
    this.#place(file);
    await nights.storeCache(this.#night, file).catch(() => {});
  }

  #changes() {
    const nodes = new Map([...this.#nodes()].filter(([path]) => path !== CACHE));
    return {
      written: [...nodes].filter(([path, node]) => !this.#isUnchanged(path, node)).map(([path, node]) => this.#fileOf(path, node)),
      removed: [...this.#files.keys()].filter((path) => path !== CACHE && !nodes.has(path)),
    };
  }

  #isUnchanged(path, node) {
    const file = this.#files.get(path);
    return file && this.#origins.get(node) === file && node.mtime === file.mtime;
  }

  /** A large file becomes a read-only `Blob`. The cache does not, since SQLite changes it in place. */
  #fileOf(path, { usedBytes, mtime, ctime }) {
    const bytes = this.system.readFile(`${FOLDER}/${path}`);
    return { path, mtime, ctime, data: usedBytes > SMALL_BYTES && path !== CACHE ? new Blob([bytes]) : bytes };
  }

  #place(file) {
    const [path, { data, mtime, ctime }] = [`${FOLDER}/${file.path}`, file];
    this.system.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    if (this.system.analyzePath(path).exists) this.system.unlink(path);
    this.system.writeFile(path, data instanceof Blob ? "" : data);
    const { node } = this.system.lookupPath(path);
    if (data instanceof Blob) Object.defineProperty(node, "contents", { get: () => contentsOf(data) });
    Object.assign(node, { usedBytes: sizeOf(file), mtime, ctime });
    this.#files.set(file.path, file);
    this.#origins.set(node, file);
  }

  #root() {
    this.system.mkdirTree(FOLDER);
    return this.system.lookupPath(FOLDER).node;
  }

  /** Each file's path and node. */
  *#nodes(folder = this.#root(), above = "") {
    for (const [name, node] of Object.entries(folder.contents)) {
      if (this.system.isDir(node.mode)) yield* this.#nodes(node, `${above}${name}/`);
      else yield [above + name, node];
    }
  }

  /** Removes empty folders. The database cannot hold them, so they would vanish at a reload. */
  #prune(folder = this.#root()) {
    for (const node of Object.values(folder.contents).filter(({ mode }) => this.system.isDir(mode))) {
      this.#prune(node);
      if (Object.keys(node.contents).length === 0) this.system.rmdir(this.system.getPath(node));
    }
  }
}
