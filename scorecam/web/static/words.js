// Translates the page. The source texts are English, and the server sends the translations.

export const language = navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => ["de", "en"].includes(code)) ?? "en";

export const words = new Map();

export const t = (text, values = {}) => (words.get(text) ?? text).replace(/\{(\w+)\}/g, (_, key) => values[key]);
export const counted = (singular, plural, count, values = {}) => t(count === 1 ? singular : plural, { count, ...values });
export const listed = (names) => new Intl.ListFormat(language === "en" ? "en-GB" : language).format(names);
export const winnerWords = (names) => counted("Winner: {names}", "Winners: {names}", names.length, { names: listed(names) });

const days = new Intl.DateTimeFormat(language === "en" ? "en-GB" : language, { dateStyle: "medium" });
export const dayWords = (time) => days.format(new Date(time));

/** Formats points with up to two decimals: a pad may have halves, and players who share a place may get thirds. */
export const pointsWords = (points) => points?.toLocaleString(language, { useGrouping: false, maximumFractionDigits: 2 }) ?? "–";

/** Translates the name of a colour, shape or cell. */
export const term = (name) => words.get(name) ?? `${name}`;
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
