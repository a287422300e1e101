// The grid on the page. All text goes in as text, and never as markup.

const byId = (id) => document.getElementById(id);
const LABELS = JSON.parse(byId("labels").textContent);
const label = (name, values = {}) => LABELS[name].replace(/\{(\w+)\}/g, (_, blank) => values[blank]);
const written = (symbol) => game.puzzle.alphabet[game.puzzle.symbols.indexOf(symbol)] ?? symbol;
const shown = (symbol) => (symbol === STAR ? "★" : written(symbol));
const spoken = (symbol) => (symbol === STAR ? label("star") : written(symbol));

// The sides of a cell, each with its step in rows and columns.
const SIDES = { top: [-1, 0], right: [0, 1], bottom: [1, 0], left: [0, -1] };

function add(parent, tag, className = "", text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

class Board {
  constructor(game, onChoose) {
    const { puzzle } = game;
    Object.assign(this, { game, puzzle, element: byId("board") });
    this.element.replaceChildren();
    document.body.style.setProperty("--side", puzzle.side);
    document.body.style.setProperty("--marks", Math.ceil(Math.sqrt(puzzle.symbols.length)));
    const rows = Array.from({ length: puzzle.side }, () => add(this.element, "div"));
    rows.forEach((row) => row.setAttribute("role", "row"));
    this.cells = puzzle.places.map((_, cell) => this.addCell(rows[this.place(cell).row - 1], cell));
    this.cells.forEach(({ element }, cell) => element.addEventListener("focus", () => onChoose(cell)));

    byId("list").replaceChildren();
    for (const symbol of puzzle.regions.find((it) => it.list)?.list ?? "") add(byId("list"), "span", "", symbol);
  }

  // The row and the column of a cell, from 1.
  place(cell) {
    const { places, side } = this.puzzle;
    return { row: Math.floor(places[cell] / side) + 1, column: (places[cell] % side) + 1 };
  }

  // The cell that lies so many steps toward one side, or -1.
  toward(cell, side, steps = 1) {
    const [{ row, column }, [down, right]] = [this.place(cell), SIDES[side]];
    const [top, left] = [row - 1 + down * steps, column - 1 + right * steps];
    return left < 0 || left >= this.puzzle.side ? -1 : this.puzzle.places.indexOf(top * this.puzzle.side + left);
  }

  addCell(parent, cell) {
    const [element, { row, column }] = [add(parent, "div", "cell"), this.place(cell)];
    element.setAttribute("role", "gridcell");
    element.style.gridArea = `${row} / ${column}`;
    const about = new Set();
    const ofCell = (list = []) => list.filter(([other]) => other === cell).map(([, it]) => it);
    for (const shape of ofCell(this.puzzle.signs)) add(element, "span", `sign ${shape}`);
    for (const symbols of ofCell(this.puzzle.domains)) {
      about.add(label("only", { symbols: [...symbols].map(spoken).join(" ") }));
    }
    for (const region of this.puzzle.regions.filter((it) => it.cells.includes(cell))) {
      const number = this.puzzle.regions.filter((it) => it.look === region.look).indexOf(region) + 1;
      if (region.look === "box") {
        this.outline(add(element, "span", "box"), region, cell, "2px");
        about.add(label("region", { number }));
      } else if (region.look === "cage") {
        this.outline(add(element, "span", "cage"), region, cell, "1px", "9%");
        if (region.cells[0] === cell) add(element, "span", "sum", region.sum);
        about.add(label("cage", { number, count: region.cells.length, sum: region.sum }));
      } else if (region.look !== "line") {
        element.classList.add(element.classList.contains("shaded") ? "crossed" : "shaded");
        about.add(label("shaded"));
      }
    }
    return { element, about, value: add(element, "span", "value"), marks: add(element, "span", "marks") };
  }

  // Draws the sides of a cell where its region ends.
  outline(line, region, cell, width, inset) {
    for (const side of Object.keys(SIDES).filter((it) => !region.cells.includes(this.toward(cell, it)))) {
      line.style.setProperty(`border-${side}-width`, width);
      if (inset) line.style[side] = inset;
    }
  }

  // `wrong` and `pattern` list the cells that a check or a hint marks.
  show(chosen, { wrong = [], pattern = [] }) {
    const [{ values, marks }, clashes] = [this.game, this.game.clashes()];
    this.element.classList.toggle("solved", this.game.isSolved());
    this.cells.forEach((parts, cell) => {
      const [symbol, isBlank] = [values[cell], values[cell] === BLANK];
      const states = { given: this.puzzle.clues[cell] !== BLANK, clash: clashes.has(cell), wrong: wrong.includes(cell) };
      const looks = { ...states, same: !isBlank && symbol === values[chosen], pattern: pattern.includes(cell) };
      for (const [name, holds] of Object.entries(looks)) parts.element.classList.toggle(name, holds);

      parts.value.textContent = isBlank ? "" : shown(symbol);
      parts.marks.replaceChildren();
      const hasMarks = isBlank && marks[cell] !== "";
      for (const mark of hasMarks ? this.puzzle.symbols : "") {
        add(parts.marks, "span", "", marks[cell].includes(mark) ? shown(mark) : "");
      }

      const words = [label("cell", this.place(cell)), isBlank ? label("empty") : spoken(symbol)];
      if (hasMarks) words.push(label("marks", { marks: [...marks[cell]].map(spoken).join(" ") }));
      words.push(...Object.keys(states).filter((name) => states[name]).map((name) => label(name)), ...parts.about);
      parts.element.setAttribute("aria-label", words.join(", "));
      parts.element.setAttribute("aria-selected", cell === chosen);
      parts.element.tabIndex = cell === chosen ? 0 : -1;
    });
  }
}
