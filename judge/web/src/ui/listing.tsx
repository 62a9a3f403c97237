import { useState } from "preact/hooks";
import { Icon } from "./icon";

/**
 * Browsers offer `navigator.clipboard` only over HTTPS and on loopback, and a classroom's site
 * often uses plain HTTP.
 */
function copy(text: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- See above.
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied;
}

export function CopyButton({ text, name }: { text: string; name: string }) {
  const [copied, setCopied] = useState(false);
  return (
    <button
      type="button"
      class="quiet small"
      aria-label={`${copied ? "Copied" : "Copy"} ${name}`}
      onClick={() => {
        setCopied(copy(text));
        setTimeout(() => setCopied(false), 1500);
      }}
    >
      <Icon name={copied ? "check" : "copy"} />
      {copied ? "Copied" : "Copy"}
    </button>
  );
}

/** A program's input, output or log, exactly as it is. */
export function Listing({ title, text }: { title: string; text: string }) {
  return (
    <div class="listing">
      <div class="listing-title">
        {title}
        <CopyButton text={text} name={title} />
      </div>
      <pre tabIndex={0}>{text}</pre>
    </div>
  );
}

/** In an .interaction file "<" starts a line that the program reads, and ">" one that it writes. */
export function Interaction({ title, text }: { title: string; text: string }) {
  return (
    <div class="listing comparison scroll" tabIndex={0}>
      <table class="interaction" aria-label={title}>
        <thead>
          <tr>
            <th scope="col">{title}: you read</th>
            <th scope="col">You write</th>
          </tr>
        </thead>
        <tbody>
          {text
            .trimEnd()
            .split(/\r?\n/)
            .map((line, index) => (
              <tr key={index}>
                <td>{line.startsWith(">") ? "" : line.replace(/^</, "")}</td>
                <td>{line.startsWith(">") ? line.slice(1) : ""}</td>
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}

const MAX_COMPARED_LINES = 200;

function linesOf(text: string): string[] {
  return text === "" ? [] : text.trimEnd().split("\n");
}

/** Each character that cannot be seen, its mark and its name. judge/model/spacing.hpp has the same. */
const SPACING_MARKS = [
  [" ", "·", "a space"],
  ["\t", "→", "a tab"],
  ["\r", "␍", "a carriage return"],
  ["\n", "↵", "the end of a line"],
  ["\u00a0", "␣", "a no-break space"],
  ["\u3000", "□", "a wide space"],
] as const;

const withoutSpacing = (text: string): string =>
  SPACING_MARKS.reduce((rest, [character]) => rest.replaceAll(character, ""), text);

const withSpacingDrawn = (text: string): string =>
  SPACING_MARKS.reduce(
    (rest, [character, mark]) =>
      rest.replaceAll(character, character === "\n" ? `${mark}\n` : mark),
    text,
  );

const differInSpacing = (answer = "", output = ""): boolean =>
  answer !== output && withoutSpacing(answer) === withoutSpacing(output);

function spacingLegend(text: string): string {
  return SPACING_MARKS.filter(([character]) => text.includes(character))
    .map(([, mark, name]) => `${mark} is ${name}`)
    .join(", ");
}

interface ComparisonProps {
  answer: string;
  output: string;
  firstLine?: number;
  /** The line that the checker names. Others may differ and be right, as within a tolerance. */
  rejectedLine: number | null;
}

/**
 * The expected and the actual output side by side, with the rejected line marked. If they differ only
 * in spacing, there or throughout, the spaces and line ends are drawn.
 */
export function Comparison({ answer, output, firstLine = 1, rejectedLine }: ComparisonProps) {
  const rejected = rejectedLine === null ? -1 : rejectedLine - firstLine;
  const drawn =
    differInSpacing(answer, output) ||
    differInSpacing(answer.split("\n")[rejected], output.split("\n")[rejected]);
  const shownLines = (text: string): string[] => linesOf(drawn ? withSpacingDrawn(text) : text);
  const [expected, actual] = [shownLines(answer), shownLines(output)];
  const count = Math.max(expected.length, actual.length);
  const start = rejected < MAX_COMPARED_LINES ? 0 : Math.max(0, Math.min(rejected, count) - 5);
  const shown = Math.min(count - start, MAX_COMPARED_LINES);
  return (
    <div class="listing comparison scroll" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th scope="col">Line</th>
            <th scope="col">Expected</th>
            <th scope="col">Output</th>
          </tr>
        </thead>
        <tbody>
          {Array.from({ length: shown }, (_, row) => {
            const index = start + row;
            const differs =
              rejectedLine === null
                ? drawn && expected[index] !== actual[index]
                : index === rejected;
            return (
              <tr key={index} class={differs ? "differs" : undefined}>
                <td>
                  {firstLine + index}
                  {differs && " ≠"}
                </td>
                <td>{expected[index]}</td>
                <td>{actual[index]}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {drawn && <small>{spacingLegend(answer + output)}</small>}
      {count > MAX_COMPARED_LINES && (
        <small>
          Only {shown} of the {count} lines are shown.
        </small>
      )}
    </div>
  );
}
