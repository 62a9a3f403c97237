import katex from "katex";

export function drawMaths(tex: string, element: HTMLElement, display: boolean): void {
  try {
    katex.render(tex, element, {
      displayMode: display,
      strict: false,
      maxSize: 30,
      macros: { "\\mbox": "\\text{#1}", "\\t": "\\texttt{#1}", "\\textsc": "\\text{#1}" },
    });
    // KaTeX sizes the arrow of \vec with a style attribute, which the content security policy
    // ignores until a script sets it.
    for (const svg of element.querySelectorAll<SVGElement>("svg[style]")) {
      svg.style.cssText = svg.getAttribute("style") ?? "";
    }
  } catch {
    element.textContent = tex;
  }
}
