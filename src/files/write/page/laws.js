// The laws of dots, lines and outside clues. Each gets the digits of one bond, with NaN for a blank, and its numbers.
// It returns the places of those that break it in plain sight.

const filledPlaces = (digits) => [...digits.keys()].filter((place) => digits[place] > 0);
const allIf = (isBroken, digits) => (isBroken ? filledPlaces(digits) : []);

// Whether `digits` miss their total, or have passed it already.
function missesTotal(digits, total) {
  const least = digits.reduce((sum, digit) => sum + (digit || 1), 0);
  return digits.some(Number.isNaN) ? least > total : least !== total;
}

const LAWS = {
  steps(digits, after) {
    const breaks = (place) => digits[place + 1] > 0 && !((after[digits[place] - 1] >> (digits[place + 1] - 1)) & 1);
    return filledPlaces(digits).filter(breaks).flatMap((place) => [place, place + 1]);
  },
  total: (digits, total) => allIf(missesTotal(digits, total), digits),
  firstIsTotal: (digits) => allIf(digits[0] > 0 && missesTotal(digits.slice(1), digits[0]), digits),
  run(digits) {
    const filled = digits.filter(Boolean);
    const isTooWide = Math.max(...filled) - Math.min(...filled) >= digits.length;
    return allIf(isTooWide || new Set(filled).size < filled.length, digits);
  },
  contains(digits, listed) {
    const lacking = [...listed];
    for (const digit of digits) {
      if (lacking.includes(digit)) lacking.splice(lacking.indexOf(digit), 1);
    }
    return allIf(lacking.length > digits.filter(Number.isNaN).length, digits);
  },
  between(digits, total) {
    const [first, last] = [digits.indexOf(1), digits.indexOf(digits.length)].sort((a, b) => a - b);
    if (first < 0 || !missesTotal(digits.slice(first + 1, last), total)) return [];
    return filledPlaces(digits).filter((place) => first <= place && place <= last);
  },
};
