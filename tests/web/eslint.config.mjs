import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { curly: ["error", "multi-line"] } },
  // Chromium 103, in OBS 30, parses no later syntax.
  { files: ["src/stage/web/*.js"], languageOptions: { ecmaVersion: 2022 } },
];
