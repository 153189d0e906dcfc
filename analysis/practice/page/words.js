// Small turns of phrase.

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(number: number, noun: string, ending?: string) => string} */
export const counted = (number, noun, ending = "s") =>
  `${number} ${noun}${number === 1 ? "" : ending}`;

/** @type {(number: number, decimals?: number) => string} */
export function signed(number, decimals = 0) {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: 4, useGrouping: false };
  return number.toLocaleString("en", { signDisplay: "exceptZero", ...digits }).replace("-", "−");
}

/** @param {string} kind of decision */
export const kindInWords = (kind) => capital(kind.replace("_", " "));

/** @param {(string | false | null | undefined)[]} parts those that are missing are left out */
export const listed = (...parts) => parts.filter(Boolean).join(", ");
