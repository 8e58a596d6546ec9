import js from "@eslint/js";
import globals from "globals";

// Paths are from the top of the project, where `npm run lint` runs.
export default [
  js.configs.recommended,
  // `!= null` is the one loose comparison allowed: it covers a JSON field that is null or left out.
  { rules: { eqeqeq: ["error", "always", { null: "ignore" }], "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["src/**/*.js", "app/**/*.js"], languageOptions: { globals: globals.browser } },
  // Tests run in Node, and hand functions to the page.
  { files: ["tests/browser/**/*.js", "app/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
