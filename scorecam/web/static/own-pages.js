// The pages that only one front end has. A server has none, and the site has another file in this one's place.
export const ownPages = async () => ({});
