// Small turns of phrase.

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(number: number, noun: string, ending?: string) => string} */
export const counted = (number, noun, ending = "s") =>
  `${number} ${noun}${number === 1 ? "" : ending}`;

/** @param {number} number */
export const signed = (number) => (number > 0 ? `+${number}` : `${number}`.replace("-", "−"));

/** @param {(string | false | null | undefined)[]} parts those that are missing are left out */
export const listed = (...parts) => parts.filter(Boolean).join(", ");
