// A table's heading sorts its rows: numbers from the greatest, text from A, and again to reverse.
(() => {
  if (window.sifSortTable) return;
  window.sifSortTable = true;

  addEventListener("click", ({ target }) => {
    const heading = target.closest?.(".sif-table th:has(button)");
    if (!heading) return;
    const isNumber = heading.matches(".number");
    const falling = heading.ariaSort ? heading.ariaSort === "ascending" : isNumber;
    for (const each of heading.parentElement.cells) each.ariaSort = null;
    heading.ariaSort = falling ? "descending" : "ascending";
    const [body] = heading.closest("table").tBodies;
    const order = (...rows) => {
      const [a, b] = rows.map((row) => row.cells[heading.cellIndex]);
      if (!isNumber) return (falling ? -1 : 1) * a.textContent.localeCompare(b.textContent);
      const [x, y] = [+a.dataset.value, +b.dataset.value];
      return isNaN(x) - isNaN(y) || (falling ? y - x : x - y) || 0;
    };
    body.append(...[...body.rows].sort(order));
  });
})();
