// The grid on the page.

// The sides of a cell, each with its step in rows and columns.
const SIDES = { top: [-1, 0], right: [0, 1], bottom: [1, 0], left: [0, -1] };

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
    this.paint(puzzle.figure);
    this.addAxes();

    byId("list").replaceChildren();
    for (const symbol of puzzle.regions.find((it) => it.list)?.list ?? "") add(byId("list"), "span", "", symbol);
  }

  place(cell) {
    return placeOf(this.puzzle, cell);
  }

  // The numbers of the rows and the columns, by which hints name cells.
  addAxes() {
    for (let number = 1; number <= this.puzzle.side; number++) {
      for (const [axis, area] of [["row", `${number} / 1`], ["column", `1 / ${number}`]]) {
        const element = add(this.element, "div", `axis ${axis}`);
        element.setAttribute("aria-hidden", true);
        element.style.gridArea = area;
        add(element, "span", "", number);
      }
    }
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
    const { figure, regions } = this.puzzle;
    for (const number of ofCell(figure.numbers)) add(element, "span", "sum", number);
    for (const symbols of ofCell(this.puzzle.domains)) {
      about.add(label("only", { symbols: [...symbols].map(spoken).join(" ") }));
    }
    regions.filter((it) => it.bordered).forEach(({ cells }, place) => {
      if (cells.includes(cell)) about.add(label("region", { number: place + 1 }));
    });
    const tint = figure.tints.findLastIndex((cells) => cells.includes(cell));
    if (tint >= 0) {
      element.classList.add(tint === 0 ? "shaded" : "crossed");
      about.add(label("shaded"));
    }
    regions.filter((it) => it.sum).forEach(({ cells, sum }, place) => {
      if (cells.includes(cell)) about.add(label("cage", { number: place + 1, count: cells.length, sum }));
    });
    figure.spoken.filter(([, cells]) => cells.includes(cell)).forEach(([words]) => about.add(words));
    return { element, about, value: add(element, "span", "value"), marks: add(element, "span", "marks") };
  }

  // Lays the shapes of the rules over the cells. A paint is the name of a line, or the ink of a fill.
  paint({ borders, below, layers, numbers, texts, margins }) {
    const addShape = (parent, tag, attributes) => {
      const shape = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
      Object.entries(attributes).forEach(([name, value]) => shape.setAttribute(name, value));
      return shape;
    };
    const { side } = this.puzzle;
    const addSheet = (name, paths) => {
      const sheet = addShape(this.element, "svg", { class: name, viewBox: `0 0 ${side} ${side}`, "aria-hidden": true });
      for (const [paint, d] of paths) {
        const grey = 255 - paint.fill;
        addShape(sheet, "path", "fill" in Object(paint) ? { d, fill: `rgb(${grey} ${grey} ${grey})` } : { d, class: paint });
      }
      return sheet;
    };
    addSheet("below", below);
    const top = addSheet("above", [["heavy", borders], ...layers]);
    for (const { role, text, middle: [x, y] } of texts) {
      addShape(top, "text", { class: role, transform: `translate(${x} ${y}) scale(.01)` }).textContent = text;
    }
    document.body.style.setProperty("--before", margins[0]);
    document.body.style.setProperty("--after", margins[1]);
    this.element.classList.toggle("numbered", numbers.length > 0);
    this.element.classList.toggle("marked", this.puzzle.bonds !== undefined);
  }

  // `wrong` has the cells that a check has marked. A `hint` that is explained shows the candidates that it speaks of.
  show(chosen, wrong, hint) {
    const { values } = this.game;
    const clashes = this.game.clashes();
    const pattern = hint?.isExplained ? hint.pattern : [];
    const removes = hint?.isExplained ? hint.removes : [];
    // At first only the area is shown. A chain has none, and shows its cells.
    const area = hint?.area.length === 0 ? hint.pattern : (hint?.area ?? []);
    this.element.classList.toggle("solved", this.game.isSolved());
    this.cells.forEach((parts, cell) => {
      const symbol = values[cell];
      const isBlank = symbol === BLANK;
      const states = { given: this.puzzle.clues[cell] !== BLANK, clash: clashes.has(cell), wrong: wrong.has(cell) };
      const same = !hint && !isBlank && symbol === values[chosen];
      const looks = { ...states, same, area: area.includes(cell), pattern: pattern.includes(cell) };
      for (const [name, holds] of Object.entries(looks)) parts.element.classList.toggle(name, holds);

      parts.value.textContent = isBlank ? "" : shown(symbol);
      parts.marks.replaceChildren();
      const struck = removes.filter(([other]) => other === cell).map(([, it]) => it);
      const showsCandidates = struck.length > 0 || (looks.pattern && cell !== hint.places);
      const marks = showsCandidates ? hint.position.candidates[cell] : this.game.marks[cell];
      const hasMarks = isBlank && marks !== "";
      for (const mark of hasMarks ? this.puzzle.symbols : "") {
        add(parts.marks, "span", struck.includes(mark) ? "struck" : "", marks.includes(mark) ? shown(mark) : "");
      }

      const words = [label("cell", this.place(cell)), isBlank ? label("empty") : spoken(symbol)];
      if (hasMarks) words.push(label("marks", { marks: [...marks].map(spoken).join(" ") }));
      words.push(...Object.keys(states).filter((name) => states[name]).map((name) => label(name)), ...parts.about);
      parts.element.setAttribute("aria-label", words.join(", "));
      parts.element.setAttribute("aria-selected", cell === chosen);
      parts.element.tabIndex = cell === chosen ? 0 : -1;
    });
  }
}
