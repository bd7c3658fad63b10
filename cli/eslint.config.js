import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  {
    // These scripts are joined into one, and share their top-level names. tsc finds any that is undefined.
    files: ["page/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  {
    // Parts of the tests run in the page.
    files: ["tests/pages/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser, camera: "readonly" } },
  },
];
