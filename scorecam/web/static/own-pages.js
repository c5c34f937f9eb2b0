// The pages that only one front end has. A server has none. The static site replaces this file with its own.
export const ownPages = async () => ({});
