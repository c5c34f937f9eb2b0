// What the worker tells the page unasked, and its failures. The page has the words for both.

export const tell = (news) => postMessage({ news });

export class Failure extends Error {
  constructor(code, cause) {
    super(`${cause ?? code}`);
    this.code = code;
  }
}
