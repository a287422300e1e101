// The next step from the reader's own board, whose digits are all true.
//
// A single comes first. Then comes the first step of the stored solving path that has not had its effect, if its reason
// still fits the board. Otherwise the reader knows more than that step assumed, and a pattern is looked for afresh.

// So many false candidates are tried, for one whose trial is short.
const MOST_TRIALS = 12;

function singleStep(position, { technique, region, cell, symbol }) {
  const spots = technique === "hidden-single" ? position.spots(region, symbol) : [cell];
  const values = { cell: cellName(cell), symbol: shown(symbol), where: within(region), cells: cellNames(spots) };
  const reason = spots.length > 1 ? "why-last-places" : `why-${technique}`;
  const why = hintLabel(reason, { ...values, count: spots.length, sum: position.layout.worth(symbol) });
  // The cell of a naked single is looked for in its box.
  const house = region ?? position.layout.houses.find((it) => it.cells.includes(cell));
  return { technique: hintLabel(technique), why, region: house, area: house.cells, pattern: spots, places: cell, removes: [] };
}

function storedStep(position, { technique, reason, houses, pattern, places, removes }) {
  const regions = houses.map((it) => position.layout.puzzle.regions[it]);
  const blanks = position.blanks(pattern);
  return {
    technique,
    why: reason ?? hintLabel("why-pattern", { cells: cellNames(blanks) }),
    region: regions.length === 1 ? regions[0] : undefined,
    // The many houses of a chain would cover the grid.
    area: regions.length > 0 && regions.length <= 2 * LARGEST_SET ? regions.flatMap((it) => it.cells) : pattern,
    pattern: blanks,
    places,
    removes: removes.filter((it) => position.has(...it)),
  };
}

// The false candidates that `planned` would get rid of, and then those of the cells that have the fewest.
function suspects(position, planned) {
  const falseIn = (cell) => candidatesOf(position, [cell], (it) => it !== position.layout.puzzle.solution[cell]);
  const cells = position.blanks([...position.values.keys()]);
  cells.sort((a, b) => position.candidates[a].length - position.candidates[b].length);
  const wanted = planned?.places === undefined ? (planned?.removes ?? []) : falseIn(planned.places);
  return [...wanted.filter((it) => position.has(...it)), ...cells.flatMap(falseIn)].slice(0, MOST_TRIALS);
}

function nextStep(position) {
  const single = position.singles().next().value;
  if (single) return singleStep(position, single);

  const isOpen = ({ places, removes }) => position.values[places] === BLANK || removes.some((it) => position.has(...it));
  const planned = position.layout.puzzle.hints.find(isOpen);
  const fits = planned?.premises.every(([cell, candidates]) => position.candidates[cell] === candidates);
  if (fits && planned.reason) return storedStep(position, planned);

  const inOrder = [pointings(position), fillings(position, planned), lockedSets(position)];
  for (const steps of inOrder) {
    const step = steps.next().value;
    if (step) return step;
  }
  if (fits) return storedStep(position, planned);
  const candidates = suspects(position, planned);
  for (const candidate of candidates) {
    const step = trial(position, candidate);
    if (step) return step;
  }
  return supposing(candidates[0], hintLabel("dead-end"), []);
}

// The next step that changes what the reader sees, with its position. A step that their notes show already is passed over.
function nextHint(game) {
  for (;;) {
    const position = game.position();
    const step = nextStep(position);
    const isNew = ([cell, symbol]) => game.marks[cell] === "" || game.marks[cell].includes(symbol);
    if (step.places !== undefined || step.removes.some(isNew)) return { ...step, position };
    game.noteRuledOut(step.removes);
  }
}
