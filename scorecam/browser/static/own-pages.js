// The pages that only the site has. They are imported late, since they need the translations at once.
export const ownPages = async () => ({ phone: await import("./phone.js") });
