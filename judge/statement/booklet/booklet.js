// Maths is set by KaTeX (https://katex.org), copyright Khan Academy and others, under the MIT licence.
for (const element of document.querySelectorAll(".math")) {
  const tex = element.textContent;
  try {
    katex.render(tex, element, {
      displayMode: element.matches(".display"),
      output: "html",
      strict: false,
      maxSize: 30,
      macros: { "\\mbox": "\\text{#1}", "\\t": "\\texttt{#1}", "\\textsc": "\\text{#1}" },
    });
  } catch {
    element.textContent = tex;
  }
}
