import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  ...typescript.configs.strictTypeChecked,
  hooks.configs["recommended-latest"],
  {
    files: ["**/*.{ts,tsx,mjs}"],
    languageOptions: { parserOptions: { project: true } },
    rules: {
      "no-undef": "off", // tsc checks this.
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "no-restricted-syntax": [
        "error",
        {
          selector: "[name=/^(dangerouslySetInnerHTML|innerHTML|outerHTML|insertAdjacentHTML)$/]",
          message: "Users' text stays text: build elements instead.",
        },
      ],
    },
  },
];
