// @ts-check
// Sorts and filters the table of marks, and names the cell of a heat map under the pointer.
// The page is complete without it.
"use strict";

const marks = /** @type {HTMLTableElement} */ (document.querySelector("#marks table"));
const filter = /** @type {HTMLInputElement} */ (document.querySelector("#marks input"));
const collator = new Intl.Collator(undefined, { numeric: true });

/** @param {HTMLTableCellElement} heading */
function sortBy(heading) {
  const numeric = heading.classList.contains("number");
  const before = heading.getAttribute("aria-sort");
  const ascending = before ? before === "descending" : !numeric;
  marks.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");

  const rows = [...marks.tBodies[0].rows].map((row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, key: cell.dataset.key ?? cell.textContent ?? "" };
  });
  rows.sort((a, b) => {
    if (!a.key || !b.key) return Number(!a.key) - Number(!b.key); // Empty cells go last.
    const order = numeric ? Number(a.key) - Number(b.key) : collator.compare(a.key, b.key);
    return ascending ? order : -order;
  });
  marks.tBodies[0].append(...rows.map(({ row }) => row));
}

/** @param {string} text @returns {string} the text without letter case and accents */
function plain(text) {
  return text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
}

for (const heading of /** @type {HTMLTableSectionElement} */ (marks.tHead).rows[0].cells) {
  heading.addEventListener("click", () => sortBy(heading));
}

filter.addEventListener("input", () => {
  const wanted = plain(filter.value.trim());
  for (const row of marks.tBodies[0].rows) {
    row.hidden = !plain(row.textContent ?? "").includes(wanted);
  }
});

document.addEventListener("mouseover", ({ target: cell }) => {
  if (!(cell instanceof HTMLTableCellElement) || !cell.matches(".heat td")) return;
  const student = cell.parentElement?.firstElementChild?.textContent;
  const test = cell.closest("table")?.rows[0].cells[cell.cellIndex].textContent;
  cell.title = `${student}\n${test}: ${cell.className.replace("missing", "not run")}`;
});
