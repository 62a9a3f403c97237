import { useState } from "preact/hooks";
import { Icon } from "./icon";

/** Browsers offer `navigator.clipboard` only over HTTPS and on loopback, not in a classroom. */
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

const MAX_COMPARED_LINES = 200;

function linesOf(text: string): string[] {
  return text === "" ? [] : text.trimEnd().split("\n", MAX_COMPARED_LINES + 1);
}

const tokensOf = (line = ""): string => line.trim().split(/\s+/).join(" ");

interface ComparisonProps {
  answer: string;
  output: string;
  firstLine?: number;
}

/** The expected and the actual output side by side, with the lines that differ marked. */
export function Comparison({ answer, output, firstLine = 1 }: ComparisonProps) {
  const [expected, actual] = [linesOf(answer), linesOf(output)];
  const count = Math.max(expected.length, actual.length);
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
          {Array.from({ length: Math.min(count, MAX_COMPARED_LINES) }, (_, index) => {
            const differs = tokensOf(expected[index]) !== tokensOf(actual[index]);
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
      {count > MAX_COMPARED_LINES && (
        <small>Only the first {MAX_COMPARED_LINES} lines are shown.</small>
      )}
    </div>
  );
}
