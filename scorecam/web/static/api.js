// The server's routes.

const MOST_BYTES = 200e6;

export class Refusal extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** `body` goes as JSON, unless it is a form. */
export async function call(method, path, { query = {}, body } = {}) {
  const asJson = body && !(body instanceof FormData);
  const options = asJson ? { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } } : { body };
  let answer;
  try {
    answer = await (await fetch(`/api/${path}?${new URLSearchParams(query)}`, { method, ...options })).json();
  } catch {
    throw new Refusal({ code: "no-server", message: "the server does not answer; is this phone still on its network?" });
  }
  if (answer?.error) throw new Refusal(answer.error);
  return answer;
}

/** A list becomes a repeated field, and null is left out. */
export function post(path, fields, query = {}) {
  const body = new FormData();
  for (const [key, values] of Object.entries(fields)) {
    for (const value of [values].flat().filter((value) => value != null)) {
      if (value.size > MOST_BYTES) throw new Refusal({ code: "too-large", message: "the file is over the limit of 200 MB" });
      body.append(key, value);
    }
  }
  return call("POST", path, { query, body });
}

export const catalogue = await call("GET", "games");
export const gameNamed = (name) => catalogue.games.find((game) => game.name === name);

export const shelf = await call("GET", "editions");
export const reloadShelf = async () => Object.assign(shelf, await call("GET", "editions"));
