// The page's language. English is the source, and the server has the catalogue.

export const language = navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => ["de", "en"].includes(code)) ?? "en";

export const words = new Map();

export const t = (text, values = {}) => (words.get(text) ?? text).replace(/\{(\w+)\}/g, (_, key) => values[key]);
export const counted = (singular, plural, count, values = {}) => t(count === 1 ? singular : plural, { count, ...values });
export const listed = (names) => new Intl.ListFormat(language === "en" ? "en-GB" : language).format(names);

/** A pad's total may end in a half, and a shared place in a third. */
export const pointsWords = (points) => points?.toLocaleString(language, { useGrouping: false, maximumFractionDigits: 2 }) ?? "–";

/** A colour, shape or cell by its name in the text form. */
export const term = (name) => words.get(name) ?? `${name}`;
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
