// The worker's status messages to the page, and its errors. Both are plain data, which the page puts into words.

export const tell = (news) => postMessage({ news });

export class Failure extends Error {
  constructor(code, cause) {
    super(`${cause ?? code}`);
    this.code = code;
  }
}
