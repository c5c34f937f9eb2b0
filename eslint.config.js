// The page must run on iOS 15.4: ES2022, without what Safari only learnt later.
import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import esx from "eslint-plugin-es-x";
import globals from "globals";

const newer = Object.keys(esx.configs).filter((name) => /^flat\/no-new-in-es(202[3-9]|next)$/.test(name));
const since2023 = Object.assign({}, ...newer.map((name) => esx.configs[name].rules));

// Arrays have always had the methods that iterators got in 2025, and the linter cannot tell them apart.
const OF_ARRAYS_TOO = /no-iterator-prototype-/;

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    plugins: { "es-x": esx },
    settings: { "es-x": { aggressive: true } },
    rules: {
      ...Object.fromEntries(Object.entries(since2023).filter(([rule]) => !OF_ARRAYS_TOO.test(rule))),
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "es-x/no-top-level-await": "error",
      "no-restricted-syntax": [
        "error",
        { selector: "Literal[value='cancel'], Identifier[name='oncancel']", message: "A file input has this event since iOS 16.4." },
      ],
    },
  },
  {
    files: ["scorecam/browser/**"],
    languageOptions: { globals: { ...globals.worker, ...globals.serviceworker } },
    settings: { polyfills: ["OffscreenCanvas"] }, // which supported.js asks for first
  },
  { files: ["bundler/**"], languageOptions: { globals: globals.node }, rules: { "compat/compat": "off", "es-x/no-top-level-await": "off" } },
  { files: ["**/supported.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
