"use strict";
const collator = new Intl.Collator("en", { numeric: true });

// A number sorts by its estimate, which its cell begins with. Empty cells stay last.
function sortBy(header, body) {
  const numeric = header.classList.contains("n");
  const before = header.getAttribute("aria-sort");
  const descending = before ? before === "ascending" : numeric;
  for (const other of header.parentElement.cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", descending ? "descending" : "ascending");
  const number = (text) => parseFloat(text.replaceAll(",", ""));
  const compare = numeric ? (a, b) => number(a) - number(b) : collator.compare;
  const keyed = Array.from(body.rows, (row) => [row.cells[header.cellIndex].textContent, row]);
  keyed.sort(([a], [b]) => (a && b ? (descending ? -1 : 1) * compare(a, b) : !a - !b));
  body.replaceChildren();
  for (const [, row] of keyed) body.append(row);
}

// A row stays if it holds every word typed.
function filter(input, body, count) {
  const words = input.value.toLowerCase().split(/\s+/);
  const rows = Array.from(body.rows);
  for (const row of rows) {
    const text = Array.from(row.cells, (cell) => cell.textContent).join(" ").toLowerCase();
    row.hidden = !words.every((word) => text.includes(word));
  }
  count.textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length} rows`;
}

for (const table of document.querySelectorAll(".table")) {
  const body = table.querySelector("tbody");
  for (const header of table.querySelectorAll("th")) {
    header.addEventListener("click", () => sortBy(header, body));
  }
  const input = table.querySelector("input");
  if (input) {
    const update = () => filter(input, body, table.querySelector("output"));
    input.addEventListener("input", update);
    update();
  }
}

// A point of a plot says what it is, and stays within the window.
const tip = document.getElementById("tip");
addEventListener("mouseover", ({ target }) => {
  tip.hidden = !target.classList?.contains("spot");
  if (tip.hidden) return;
  const box = target.getBoundingClientRect();
  tip.textContent = target.getAttribute("aria-label");
  tip.style.left = "0";
  tip.style.left = `${Math.max(0, Math.min(box.left, document.documentElement.clientWidth - tip.offsetWidth))}px`;
  tip.style.top = `${box.bottom + 6}px`;
});
