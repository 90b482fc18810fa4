"use strict";

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const compare = heading.classList.contains("n")
    ? (a, b) => a - b
    : new Intl.Collator("en", { numeric: true }).compare;
  const rows = Array.from(body.rows, (row) => [row.cells[heading.cellIndex].textContent, row]);
  // Empty cells come last either way.
  rows.sort(([a], [b]) => (a && b ? sign * compare(a, b) : !a - !b));
  body.replaceChildren();
  for (const [, row] of rows) body.append(row);
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
}

// A word that is some cell's whole text must match a whole cell, so that 75 is not found in 0.750.
function filterBy(input) {
  const rows = Array.from(input.nextElementSibling.querySelector("tbody").rows);
  const texts = rows.map((row) => Array.from(row.cells, (cell) => cell.textContent.toLowerCase()));
  const whole = new Set(texts.flat());
  const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
  const has = (cells, word) =>
    whole.has(word) ? cells.includes(word) : cells.some((cell) => cell.includes(word));
  rows.forEach((row, index) => (row.hidden = !words.every((word) => has(texts[index], word))));
}

const method = document.getElementById("method");
const band = document.getElementById("band");
const cases = Array.from(document.querySelectorAll(".case"));

function showCase() {
  const own = cases.filter((item) => item.dataset.method === method.value);
  const bands = own.map((item) => item.dataset.band);
  const chosen = [band.value, "50", bands[0]].find((value) => bands.includes(value));
  band.replaceChildren(...bands.map((value) => new Option(value, value, false, value === chosen)));
  for (const item of cases) item.hidden = !own.includes(item) || item.dataset.band !== chosen;
}

for (const heading of document.querySelectorAll("th")) {
  heading.addEventListener("click", () => sortBy(heading));
}
for (const input of document.querySelectorAll(".filter")) {
  input.addEventListener("input", () => filterBy(input));
}
for (const image of document.images) {
  image.addEventListener("click", () => image.classList.toggle("full"));
}
method.addEventListener("change", showCase);
band.addEventListener("change", showCase);
if (cases.some((item) => item.dataset.method === "plus")) method.value = "plus";
showCase();
