/**
 * What a spreadsheet would not leave as text: a formula, a truth value, and whatever may be a number, date or
 * time. Text that starts with an apostrophe is included so that the guard can be told from it.
 */
const NOT_TEXT =
  /^([=+\-@#'＝＋－＠]|(true|false)$|[$€£(.,\s]*\d([\d\W]|e|[ap]m)*$|[\d\s./-]*(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?[\d\s.,/-]*$)/i;

export function guardText(text: string): string {
  return NOT_TEXT.test(text) ? `'${text}` : text;
}

/** Undoes `guardText`. A name such as 'Ring' keeps its apostrophe. */
export function unguardText(cell: string): string {
  return cell.startsWith("'") && NOT_TEXT.test(cell.slice(1)) ? cell.slice(1) : cell;
}
