// The problems and solutions that the contest is played with.

import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

export type Files = Record<string, string>;

export function writeFiles(folder: string, files: Files): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  }
}

const program = (answer: string): string =>
  `input()\na = list(map(int, input().split()))\nprint(${answer})\n`;

export const LARGEST = program("max(a)");
export const FIRST = program("a[0]");
/** Wrong only when every number is negative. */
export const SLOPPY = program("max(a + [0])");
export const TOTAL = program("sum(a)");
export const TOTAL_OF_TWO = program("sum(a[:2])");
export const TOTAL_OF_THREE = program("sum(a) if a != [5, 6] else 0");

const settings = (name: string): string =>
  `problem_format_version: 2025-09\nname: ${name}\nlimits: {time_limit: 5, memory: 256}\n`;

/** Its tests let `SLOPPY` through. */
export const WEAK_LARGEST: Files = {
  "problem.yaml": settings("{en: Warmest Day, sv: Varmaste dagen}"),
  "input.yaml": "vars:\n  n: 1..100\n  t: -50..50\ninput:\n  - n\n  - t[n]\n",
  "tests.yaml":
    "reference: submissions/accepted/largest.py\ntests:\n  one: {file: manual/one.in}\n",
  "manual/one.in": "1\n7\n",
  "statement/problem.en.md":
    "Find $\\max_i t_i$, the warmest of $n$ days. A `$` buys nothing, and neither does `$`.\n\n" +
    '<img src=x onerror="document.title=1"> stays text.\n\n![A thermometer](figure.svg)\n\n' +
    "## Input\n\nA line with $n$, then a line with the temperatures.\n\n{{nextsample}}\n\n" +
    "## Output\n\nThe highest temperature.\n",
  "statement/figure.svg":
    '<svg xmlns="http://www.w3.org/2000/svg" width="160" height="30">' +
    '<path d="M15 15h130" stroke="#c33" stroke-width="12" stroke-linecap="round"/></svg>',
  "statement/problem.sv.md": "Hitta den varmaste av $n$ dagar.\n",
  "solution/solution.en.md": "Start from the first day, not from zero.\n",
  "data/sample/1.in": "3\n4 19 -2\n",
  "data/sample/1.ans": "19\n",
  "submissions/accepted/largest.py": LARGEST,
};

export const STRONG_LARGEST: Files = {
  ...WEAK_LARGEST,
  "tests.yaml": `${WEAK_LARGEST["tests.yaml"] ?? ""}  winter: {file: manual/winter.in}\n`,
  "manual/winter.in": "2\n-31 -17\n",
};

export const SCORED_TOTAL: Files = {
  "problem.yaml": `${settings("Total Rainfall")}type: scoring\n`,
  "tests.yaml":
    "reference: submissions/accepted/total.py\ngroups:\n" +
    "  pairs: {points: 30, tests: {two: {file: manual/two.in}}}\n" +
    "  all: {points: 70, tests: {three: {file: manual/three.in}}}\n",
  "manual/two.in": "2\n5 6\n",
  "manual/three.in": "3\n1 2 3\n",
  "statement/problem.en.tex":
    "\\problemname{Total Rainfall}\nCompute the \\emph{total} \\[\\sum_{i=1}^{n} r_i.\\]\n" +
    "\\section*{Scoring}\n\\begin{tabular}{ll}\nPoints & Limits \\\\\n30 & $n = 2$ \\\\\n" +
    "70 & none\n\\end{tabular}\n",
  "data/sample/1.in": "2\n1 2\n",
  "data/sample/1.ans": "3\n",
  "submissions/accepted/total.py": TOTAL,
};

export const HALVES: Files = {
  "problem.yaml": settings("Halves"),
  "statement/problem.en.html": "<p>Halve <em>both</em> numbers.</p>\n",
  "data/sample/test_group.yaml": "output_validator_args: [float_tolerance, '1e-6']\n",
  "data/sample/1.in": "8 3\n",
  "data/sample/1.ans": "4\n1.5\n",
  "data/secret/1.in": "2 2\n",
  "data/secret/1.ans": "1\n1\n",
};

export const ECHO: Files = {
  "problem.yaml": `${settings("Echo")}type: interactive\n`,
  "input.yaml": "vars:\n  n: -9..9\ninput:\n  - n\n",
  "tests.yaml": "reference: submissions/accepted/echo.py\ntests:\n  one: {file: manual/one.in}\n",
  "manual/one.in": "-7\n",
  "statement/problem.en.md": "Repeat the number that you are told.\n",
  "data/sample/1.in": "5\n",
  "data/sample/1.ans": "",
  "output_validator/ask.py":
    "import sys\nn = open(sys.argv[1]).read().strip()\nprint(n, flush=True)\n" +
    "sys.exit(42 if sys.stdin.readline().strip() == n else 43)\n",
  "submissions/accepted/echo.py": "print(input())\n",
};
