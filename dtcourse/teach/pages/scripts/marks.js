// The state of the marking, and how a change alters it. Nothing here touches the page.
"use strict";

/** @param {Question} question @param {Mark} mark */
function scoreOf(question, mark) {
  if (!Array.isArray(mark)) return mark;
  const ticked = question.items.filter((item) => mark.includes(item.id));
  const earned = ticked.reduce((sum, item) => sum + Math.max(item.points, 0), 0);
  const deducted = ticked.reduce((sum, item) => sum - Math.min(item.points, 0), 0);
  return Math.max(Math.min(earned, question.points) - deducted, 0);
}

/** The mark that a sheet has or, without one, is offered. @param {Sheet} sheet */
function markShown(sheet) {
  return sheet.mark ?? sheet.offer?.mark ?? null;
}

/** @param {Sheet} sheet */
function ticksShown(sheet) {
  const mark = markShown(sheet);
  return Array.isArray(mark) ? mark : [];
}

/** @param {Question} question @param {string[]} answers */
function sheetsWith(question, answers) {
  const wanted = new Set(answers);
  return question.sheets.filter((sheet) => sheet.answers.some((each) => wanted.has(each)));
}

/** @param {Data} data @param {Edit} change */
function apply(data, change) {
  const question = data.questions.find((each) => each.cell === change.cell);
  if (!question) return;
  if (change.field === "item") {
    const [id] = change.answers;
    const at = question.items.findIndex((item) => item.id === id);
    const old = question.items[at];
    const { text, points, place } = change.value ?? { text: "", points: 0, place: 0 };
    const item = { id, text, points, html: old?.text === text ? old.html : undefined };
    question.items.splice(old ? at : place, old ? 1 : 0, ...(change.value ? [item] : []));
    return;
  }
  for (const sheet of sheetsWith(question, change.answers)) {
    if (change.field === "comment") sheet.comment = change.value;
    else Object.assign(sheet, { mark: change.value, marker: data.marker, dissent: [] });
  }
}

/** @param {Edit} change @returns {Edit} */
function reversed(change) {
  return /** @type {Edit} */ ({ ...change, was: change.value, value: change.was });
}

/** The comments on a question's answers, the commonest first. @param {Question} question */
function usedComments(question) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const text of question.sheets.flatMap((sheet) => sheet.comment.split(/\n\n+/))) {
    if (text.trim()) counts.set(text.trim(), (counts.get(text.trim()) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]).map(([text]) => text);
}

/**
 * The first sheet after a given one that passes a test, going round to the start. -1 if none does.
 * @param {Question} question @param {number} after @param {(sheet: Sheet) => boolean} passes
 */
function nextWhere(question, after, passes) {
  const later = question.sheets.findIndex((sheet, i) => i > after && passes(sheet));
  return later >= 0 ? later : question.sheets.findIndex(passes);
}

/** @param {Sheet} sheet */
function isDisputed(sheet) {
  return sheet.dissent.length > 0;
}
