import katex from "katex";

export function drawMaths(tex: string, element: HTMLElement, display: boolean): void {
  try {
    katex.render(tex, element, {
      displayMode: display,
      strict: false,
      maxSize: 30,
      macros: { "\\mbox": "\\text{#1}", "\\t": "\\texttt{#1}", "\\textsc": "\\text{#1}" },
    });
  } catch {
    element.textContent = tex;
  }
}
